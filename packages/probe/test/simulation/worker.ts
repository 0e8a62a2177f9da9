import type { ClaimOutcome } from "../../src/core/claim.js";
import type { FarmMessage, LockTable } from "../../src/core/messages.js";
import { Peer } from "../../src/core/peer.js";
import type { Run } from "../../src/core/runs.js";
import type { Mark, Step } from "../../src/core/settle.js";
import type { Holder } from "../../src/types.js";
import type { Delivery } from "./broker.js";
import type { World } from "./world.js";

const SLOTS = 2;

/** The real Peer and the real settle decisions, wired as dedup-worker's consumer wires them, but to a model. */
export class Worker {
  readonly peer: Peer;
  readonly addresses = new Map<Worker, number>();
  readonly lastArrivals = new Map<Worker, number>();
  alive = true;
  connected = false;
  connection = 0;
  freeSlots = SLOTS;
  frozenUntil = 0;
  /** When its last fault ended. */
  wellSince = 0;
  /** It has been out of reach for as long as the probe timeout, so L2 promises nothing of it. */
  partitioned = false;
  draining = false;
  /** What to do about each delivery, should it be lost. */
  readonly #onLost = new Map<Delivery, () => void>();
  #tickAt = Number.POSITIVE_INFINITY;

  constructor(
    private readonly world: World,
    readonly id: string,
    readonly host: Map<string, Holder>,
  ) {
    const { clock, broker } = world;
    const skewMs = clock.between(0, 300);
    const locks: LockTable = {
      inspect: (lock) => host.get(lock),
      take(holder) {
        if (host.has(holder.lock)) return undefined;
        const write = (record: Holder) => void host.set(holder.lock, { ...record });
        write(holder);
        return { path: "", fd: 0, write, release: () => void host.delete(holder.lock) };
      },
    };
    this.peer = new Peer({
      identity: { id, host: "", pid: 0 },
      timeoutMs: world.timeoutMs,
      locks,
      date: () => clock.now + skewMs,
      send: (to, message, reference) => this.connected && broker.carry(this, to, message, reference),
      deaf: () => this.at(broker.publishedAt(), () => this.connected && this.peer.back(clock.now)),
      ended: () => {},
      event: () => {},
    });
  }

  /** Half of the workers stand for ones that joined long ago. */
  connect(): void {
    const { clock } = this.world;
    this.connected = true;
    this.addresses.set(this, ++this.connection);
    this.wellSince = clock.now;
    this.peer.back(clock.now);
    if (this.connection === 1 && clock.chance(50)) this.peer.unsureUntil = 0;
  }

  /** Something that happens in this process: never once it is dead, and not before it thaws. */
  at(time: number, act: () => void): void {
    const { clock } = this.world;
    clock.at(time, () => {
      if (!this.alive) return;
      if (clock.now < this.frozenUntil) return this.at(this.frozenUntil, act);
      act();
      const wakeAt = Math.ceil(this.peer.wakeAt);
      if (wakeAt >= this.#tickAt) return;
      this.#tickAt = wakeAt;
      this.at(wakeAt, () => {
        if (this.#tickAt !== wakeAt) return;
        this.#tickAt = Number.POSITIVE_INFINITY;
        this.peer.tick(clock.now);
      });
    });
  }

  /** Takes no more jobs, and says goodbye once its own have ended and their receipts are read or overdue. */
  drain(leave: () => void): void {
    const { clock, policy, timeoutMs } = this.world;
    this.draining = true;
    if (this.freeSlots < SLOTS || this.peer.runs.owesReceipts(policy.recheckIntervalMs + 2 * timeoutMs)) {
      this.at(clock.now + 20, () => this.drain(leave));
      return;
    }
    this.peer.send(undefined, { type: "goodbye" });
    leave();
  }

  hear(from: string, message: FarmMessage, reference: string): void {
    this.peer.receive(from, this.world.rules.heard(message), reference, this.world.clock.now);
  }

  deliver(delivery: Delivery): void {
    const { clock, broker } = this.world;
    if (delivery.queue === "work") this.freeSlots--;
    this.at(clock.now + broker.delay(), () => {
      if (delivery.queue === "parking") this.#recheck(delivery);
      else if (delivery.open) this.#admit(delivery);
      else this.#freeSlot();
    });
  }

  lose(delivery: Delivery): void {
    this.#onLost.get(delivery)?.();
    this.#onLost.delete(delivery);
  }

  #admit(delivery: Delivery): void {
    const { clock, rules } = this.world;
    const { key, digest, mark } = delivery.message;
    const redelivered = rules.mayBeRunning(delivery.message);
    const request = { key, lock: key, message: { digest, live: true }, redelivered, after: mark?.after };
    let decided = false;
    const claim = this.peer.claim(request, clock.now, (result) => {
      // As with a promise, the first outcome is the only one.
      if (!decided) this.at(clock.now, () => this.#decide(delivery, result));
      decided = true;
    });
    this.#onLost.set(delivery, () => {
      if (decided) return;
      claim.cancel();
      this.#freeSlot();
    });
  }

  #decide(delivery: Delivery, result: ClaimOutcome): void {
    const { clock, rules, policy } = this.world;
    const { message } = delivery;
    if (result.outcome !== "won") {
      let step = rules.postponed(message, policy, clock.now);
      if (result.outcome === "held") step = rules.onHeld(message, result.holder, policy, this.world.newId(), clock.now);
      if (result.outcome === "receipt") step = rules.onReceipt(message.mark as Mark, result.receipt, policy, clock.now);
      this.#apply(delivery, step, () => this.#freeSlot());
      return;
    }
    const { run } = result;
    if (rules.isFirstDelivery(message)) {
      this.#runJob(delivery, run);
      return;
    }
    this.#park(delivery, run, (parked) => {
      if (parked) return this.#runJob(delivery, run);
      this.peer.runs.finish(run);
      this.#freeSlot();
    });
  }

  #park(delivery: Delivery, run: Run, then: (parked: boolean) => void = () => {}): void {
    const { key, mark } = delivery.message;
    const after = { lock: key, run: run.id, member: this.id, copy: this.world.newId() };
    this.#apply(delivery, this.world.rules.parkedWithOwnRun(mark, after), (parked) => {
      this.peer.runs.detach(run, parked ? after.copy : undefined);
      then(parked);
    });
  }

  #runJob(delivery: Delivery, run: Run): void {
    const { clock, rules, policy, parkAfterMs } = this.world;
    this.#onLost.set(delivery, () => this.peer.runs.detach(run));
    const job = this.world.startJob(this, delivery.message);
    if (parkAfterMs < job.lengthMs) {
      this.at(clock.now + parkAfterMs, () => run.holder.message?.live && this.#park(delivery, run));
    }
    this.at(clock.now + job.lengthMs, () => {
      const verdict = job.end();
      this.peer.runs.finish(run, verdict);
      if (!run.holder.message?.live) return this.#freeSlot();
      this.#apply(delivery, rules.onVerdict(delivery.message.mark, verdict, policy, clock.now), () => this.#freeSlot());
    });
  }

  #recheck(delivery: Delivery): void {
    const { clock, rules, policy } = this.world;
    const mark = delivery.message.mark as Mark;
    if (!delivery.open) return;
    if (!mark.after) {
      this.at(mark.notBefore ?? 0, () => this.#apply(delivery, rules.onDue(mark)));
      return;
    }
    const follow = this.peer.follow(mark.after, clock.now, (result) => {
      if (result.outcome === "running")
        return this.at(clock.now + policy.recheckIntervalMs, () => this.#recheck(delivery));
      const gone = result.outcome === "gone";
      this.#apply(delivery, gone ? rules.onDue(mark) : rules.onReceipt(mark, result.receipt, policy, clock.now));
    });
    this.#onLost.set(delivery, () => follow.cancel());
  }

  /** A fault can come between the publish and its confirm, and between the ack and its arrival. */
  #apply(delivery: Delivery, step: Step, then: (settled: boolean) => void = () => {}): void {
    const { clock, broker } = this.world;
    const ack = () => {
      const { open } = delivery;
      clock.at(clock.now + broker.delay(), () => delivery.open && broker.ack(delivery));
      then(open);
    };
    if (step.step !== "park" && step.step !== "return") {
      this.at(clock.now, ack);
      return;
    }
    this.at(broker.publishedAt(), () => {
      const copy = { ...delivery.message, redelivered: false, mark: step.mark };
      if (delivery.open) broker.enqueue(step.step === "park" ? "parking" : "work", copy);
      this.at(clock.now + broker.delay(), ack);
    });
  }

  #freeSlot(): void {
    this.freeSlots++;
    this.world.broker.dispatch();
  }
}

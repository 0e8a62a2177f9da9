import { randomBytes } from "node:crypto";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { lockName } from "@flockwork/flock";
import type { ClaimOutcome, ClaimRequest } from "./core/claim.js";
import type { FollowOutcome } from "./core/follow.js";
import type { Inquiry } from "./core/inquiry.js";
import type { RunRef, TakenLock } from "./core/messages.js";
import { Peer } from "./core/peer.js";
import type { Run } from "./core/runs.js";
import { defaultLockDir, HostLocks } from "./host-locks.js";
import { checkFarmOptions } from "./options.js";
import { type Incoming, Transport } from "./transport.js";
import type { Acquired, AcquireOptions, FarmEvent, HeldLock, MemberInfo, MemberOptions, Verdict } from "./types.js";
import { Watch } from "./watch.js";

const SWEEP_EVERY_MS = 5000;
const WAIT_POLL_MS = 250;

/** A member on the caller's own event loop. It answers for its lock directory until it is closed. */
export class Member {
  readonly info: MemberInfo;
  /** Called when a run that parked copies may be waiting for has ended, here or elsewhere. */
  onRunEnded: (run: string) => void = () => {};
  readonly #peer: Peer;
  readonly #locks: HostLocks;
  readonly #transport: Transport;
  readonly #watch: Watch;
  readonly #emit: (event: FarmEvent) => void;
  readonly #pending = new Set<(reason: unknown) => void>();
  readonly #sweeper: NodeJS.Timeout;
  #timer: { at: number; handle: NodeJS.Timeout } | undefined;
  #closed: Promise<void> | undefined;

  /** Resolves once connected. Rejects with a BrokerError when the first attempt on every URL has failed. */
  static async join(options: MemberOptions): Promise<Member> {
    const member = new Member(options);
    try {
      await member.#transport.link.open();
    } catch (error) {
      await member.close();
      throw error;
    }
    void member.#sweep();
    return member;
  }

  private constructor(options: MemberOptions) {
    const { namespace, timeoutMs } = checkFarmOptions(options);
    const { role = "library", onEvent } = options;
    const id = randomBytes(8).toString("hex");
    this.info = { id, role, host: hostname(), pid: process.pid, since: Date.now() };
    // Later, so that a listener can neither throw into the protocol nor call back into it.
    this.#emit = (event) => onEvent && queueMicrotask(() => onEvent(event));
    this.#locks = new HostLocks(options.lockDir ?? defaultLockDir(), namespace);
    this.#transport = new Transport({
      ...options,
      id,
      timeoutMs,
      onMessage: (incoming) => this.#receive(incoming),
      onEvent: (event) => this.#linkEvent(event),
    });
    this.#peer = new Peer({
      identity: this.info,
      timeoutMs,
      locks: this.#locks,
      date: Date.now,
      send: (to, message, reference) => this.#transport.send(to, message, reference),
      deaf: () => this.#watch.deaf(),
      ended: (run) => queueMicrotask(() => this.onRunEnded(run)),
      event: this.#emit,
    });
    this.#watch = new Watch({
      timeoutMs,
      transport: this.#transport,
      needed: () => role === "responder" || this.#peer.busy,
      stalled: (forMs) => {
        this.#emit({ type: "stalled", forMs });
        this.#peer.stall();
      },
      resume: () => this.#step((now) => this.#peer.resume(now)),
      back: () => this.#step((now) => this.#peer.back(now)),
    });
    this.#sweeper = setInterval(() => void this.#sweep(), SWEEP_EVERY_MS).unref();
  }

  /** In reach of the broker, and not blocked by an alarm. */
  get connected(): boolean {
    return this.#peer.online && !this.#peer.stalled && !this.#transport.link.blocked;
  }

  /** The members that we know of, ourselves included. */
  get members(): number {
    return this.#peer.members.size + 1;
  }

  /** Whether some parked copy may still need the receipt of a run that ended in the last `withinMs`. */
  owesReceipts(withinMs: number): boolean {
    return this.#peer.runs.owesReceipts(withinMs);
  }

  async acquire(key: string, { waitMs = 0, signal }: AcquireOptions = {}): Promise<Acquired<HeldLock>> {
    if (typeof key !== "string" || key === "") throw new TypeError("A key must be a string that is not empty");
    if (typeof waitMs !== "number" || !(waitMs >= 0)) throw new RangeError("waitMs must be a number, 0 or more");
    const deadline = performance.now() + waitMs;
    for (;;) {
      const result = await this.claim({ key, lock: lockName(key) }, signal);
      if (result.outcome === "error") throw result.error;
      if (result.outcome === "won") {
        const { path, fd } = result.run.lock as TakenLock;
        return { acquired: true, lock: { path, fd, release: () => this.finish(result.run) } };
      }
      const holder = result.outcome === "held" ? result.holder : undefined;
      // Ask only the holder while we wait. An outside program has no run to ask about.
      const { lock, run, member } = holder ?? {};
      do {
        const leftMs = deadline - performance.now();
        if (leftMs <= 0) return { acquired: false, holder };
        await sleep(Math.min(leftMs, WAIT_POLL_MS), undefined, { signal }).catch(() => signal?.throwIfAborted());
      } while (lock && run && member && (await this.follow({ lock, run, member }, signal)).outcome === "running");
    }
  }

  /** The lock as a queue consumer needs it. A run that is won must be ended with `finish`. */
  async claim(request: ClaimRequest, signal?: AbortSignal): Promise<ClaimOutcome> {
    const result = await this.#inquire<ClaimOutcome>((now, done) => this.#peer.claim(request, now, done), signal);
    if (result.outcome === "error") this.#emit({ type: "lock-dir-error", reason: (result.error as Error).message });
    return result;
  }

  follow(after: RunRef, signal?: AbortSignal): Promise<FollowOutcome> {
    return this.#inquire((now, done) => this.#peer.follow(after, now, done), signal);
  }

  /** A run that excludes nobody, but that a parked copy can wait for. */
  runUnlocked(): Run {
    const { runs } = this.#peer;
    const ticket = runs.ticket();
    const message = { digest: "", live: true };
    return runs.begin({ key: "", lock: lockName(ticket), message }, ticket, undefined);
  }

  /** The run no longer has a live delivery: it was lost, or exchanged for the parked copy `heir`. */
  detach(run: Run, heir?: string): void {
    this.#peer.runs.detach(run, heir);
  }

  /** Releases the lock, and keeps the verdict as the run's receipt. */
  finish(run: Run, verdict?: Verdict): void {
    this.#step(() => this.#peer.runs.finish(run, verdict));
  }

  /** Rejects waiting calls, releases every lock and says goodbye. */
  close(): Promise<void> {
    this.#closed ??= this.#close();
    return this.#closed;
  }

  async #close(): Promise<void> {
    for (const cancel of this.#pending) cancel(new Error("The member has been closed"));
    for (const run of this.#peer.runs.all) this.finish(run);
    this.#watch.stop();
    clearInterval(this.#sweeper);
    clearTimeout(this.#timer?.handle);
    this.#peer.send(undefined, { type: "goodbye" });
    await this.#transport.close();
    try {
      this.#locks.close();
    } catch (error) {
      this.#emit({ type: "lock-dir-error", reason: (error as Error).message });
    }
  }

  #inquire<T>(open: (now: number, done: (outcome: T) => void) => Inquiry, signal?: AbortSignal): Promise<T> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      if (this.#closed) throw new Error("The member has been closed");
      let inquiry: Inquiry | undefined;
      const onAbort = (): void => cancel(signal?.reason);
      const forget = (): void => {
        this.#pending.delete(cancel);
        signal?.removeEventListener("abort", onAbort);
      };
      const cancel = (reason: unknown): void => {
        forget();
        inquiry?.cancel();
        reject(reason);
      };
      this.#pending.add(cancel);
      signal?.addEventListener("abort", onAbort);
      this.#step((now) => {
        inquiry = open(now, (outcome) => {
          forget();
          resolve(outcome);
        });
      });
    });
  }

  /** Every event reaches the peer through here, which keeps its timer set. */
  #step(act: (now: number) => void): void {
    if (this.#closed) return;
    const now = this.#watch.now();
    act(now);
    const at = this.#peer.wakeAt;
    if (at >= (this.#timer?.at ?? Number.POSITIVE_INFINITY)) return;
    clearTimeout(this.#timer?.handle);
    const tick = (): void => {
      this.#timer = undefined;
      this.#step((later) => this.#peer.tick(later));
    };
    this.#timer = { at, handle: setTimeout(tick, Math.max(0, Math.ceil(at - now))) };
  }

  #linkEvent(event: FarmEvent): void {
    this.#emit(event);
    if (event.type === "connected") this.#watch.connected();
    if (event.type !== "disconnected") return;
    this.#watch.disconnected();
    this.#step((now) => this.#peer.away(now));
  }

  #receive({ from, replyTo, reference, message, isAnswer }: Incoming): void {
    // Our first word must be hello, which tells others whether we are new. Whoever needs our answer asks again on it.
    if (this.#closed || !this.#transport.link.connection) return;
    if (message instanceof Error) {
      this.#emit({ type: "unreadable", member: from, reason: message.message });
      // Neither side may read the other as "free", or as silent. A question's reference is its sender's, not ours.
      if (!isAnswer && replyTo) this.#transport.reply(replyTo, { type: "unknown" }, reference);
      const sender = from ?? (isAnswer ? "unnamed" : undefined);
      if (sender) this.#step((now) => this.#peer.receive(sender, { type: "unknown" }, isAnswer ? reference : "", now));
    } else if (message.type === "status") {
      if (replyTo) this.#report(replyTo, message.lock, reference);
    } else if (from && message.type !== "report") {
      this.#step((now) => this.#peer.receive(from, message, reference, now));
    }
  }

  #report(replyTo: string, lock: string | undefined, reference: string): void {
    try {
      const locks = lock ? [this.#locks.inspect(lock) ?? []].flat() : this.#locks.list();
      this.#transport.reply(replyTo, { type: "report", member: this.info, locks }, reference);
    } catch {
      this.#transport.reply(replyTo, { type: "unknown" }, reference);
    }
  }

  async #sweep(): Promise<void> {
    await this.#locks.sweep().catch((error) => this.#emit({ type: "lock-dir-error", reason: error.message }));
  }
}

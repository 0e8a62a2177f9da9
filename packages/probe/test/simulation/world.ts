import type { FarmMessage } from "../../src/core/messages.js";
import * as settle from "../../src/core/settle.js";
import type { Holder, Verdict } from "../../src/types.js";
import { Broker, type Message } from "./broker.js";
import { Clock } from "./clock.js";
import { Worker } from "./worker.js";

/** The real decisions, and a network that tells no lies. A test takes a rule out by replacing one of these. */
export const realRules = { ...settle, heard: (message: FarmMessage): FarmMessage => message };
export type Rules = typeof realRules;

interface Job {
  worker: Worker;
  key: string;
  digest: string;
  endedAt?: number;
  /** Its verdict was not to try again. */
  final?: boolean;
}

const FAULTS = ["crash", "drain", "drop", "drop", "restart", "partition", "stall", "alarm"] as const;
/** Far beyond what any schedule needs, once its faults are over. */
const HORIZON_MS = 20_000;

/** One schedule: a few workers on a few hosts, copies of two jobs, and some faults. */
export class World {
  readonly timeoutMs = 100;
  readonly clock: Clock;
  readonly broker: Broker;
  readonly policy: settle.Policy;
  readonly parkAfterMs: number;
  readonly #sent: (Message & { at: number })[] = [];
  readonly #jobs: Job[] = [];
  readonly #lengthsMs: Record<string, number>;
  #violation: string | undefined;
  #ids = 0;

  constructor(
    seed: number,
    readonly rules: Rules,
    private readonly trace?: (line: string) => void,
  ) {
    const clock = new Clock(seed);
    this.clock = clock;
    this.broker = new Broker(clock, clock.pick([1, 3, 8]), clock.pick([undefined, 400]));
    const onDuplicate = clock.pick([undefined, undefined, "drop", "defer"] as const);
    this.policy = { onDuplicate, retryDelayMs: 20, maxRetryDelayMs: 100, recheckIntervalMs: 200 };
    this.parkAfterMs = clock.pick([55, 295, Number.POSITIVE_INFINITY]);
    this.#lengthsMs = { a: clock.pick([3, 60, 300, 700]), b: clock.pick([3, 150]) };

    const hosts = Array.from({ length: clock.between(2, 3) }, () => new Map<string, Holder>());
    for (const host of hosts) this.#start(host);
    if (clock.chance(30)) clock.at(clock.between(0, 400), () => this.#start(hosts[0]));
    for (let copies = clock.between(2, 4), at = clock.between(0, 200); copies > 0; copies--) {
      at += clock.chance(50) ? 0 : clock.between(1, 250);
      clock.at(at, () => this.#send(clock.chance(80) ? "a" : "b", clock.chance(85) ? "same" : "other"));
    }
    for (let faults = clock.between(0, 3); faults > 0; faults--) clock.at(clock.between(50, 800), () => this.#fault());
  }

  /** The promise that was broken, if any. */
  run(): string | undefined {
    const settled = this.clock.runUntil(HORIZON_MS) && this.broker.empty;
    return this.#violation ?? (settled ? this.#findLost() : "L1: a job repeats or waits for ever");
  }

  newId(): string {
    return `id${++this.#ids}`;
  }

  startJob(worker: Worker, { key, digest }: Message): { lengthMs: number; end: () => Verdict } {
    this.#log(`${worker.id} starts ${key}/${digest}`);
    const rivals = this.#jobs.filter((job) => job.key === key && job.endedAt === undefined && job.worker.alive);
    const rival = rivals.find((job) => !job.worker.partitioned && !worker.partitioned);
    if (rival) this.#violation ??= `L2: ${key} runs on both ${rival.worker.id} and ${worker.id}`;
    const job: Job = { worker, key, digest };
    this.#jobs.push(job);
    const end = (): Verdict => {
      job.endedAt = this.clock.now;
      job.final = this.clock.chance(88);
      this.#log(`${worker.id} ends ${key}/${digest}, ${job.final ? "done" : "to be retried"}`);
      return job.final ? { action: "ack" } : { action: "nack", requeue: true };
    };
    return { lengthMs: this.#lengthsMs[key], end };
  }

  /** Each message needs a finished run that ended after it was sent, and under "defer" one of its own. */
  #findLost(): string | undefined {
    const { onDuplicate } = this.policy;
    const unused = new Set(this.#jobs.filter((job) => job.final));
    for (const { key, digest, at } of this.#sent.toReversed()) {
      const fits = (job: Job) => job.key === key && (onDuplicate === "drop" || job.digest === digest);
      const job = [...unused].findLast((job) => fits(job) && Number(job.endedAt) >= at);
      if (!job) return `L1: ${key}/${digest}, sent at ${at}, is lost`;
      if (onDuplicate === "defer") unused.delete(job);
    }
    return undefined;
  }

  #send(key: string, digest: string): void {
    this.#log(`${key}/${digest} is sent`);
    const message = { key, digest, redelivered: false, mark: undefined };
    this.#sent.push({ ...message, at: this.clock.now });
    this.broker.enqueue("work", message);
  }

  #start(host: Map<string, Holder>): void {
    const worker = new Worker(this, this.newId(), host);
    this.broker.workers.push(worker);
    this.#connect(worker, this.clock.now);
  }

  #connect(worker: Worker, time: number): void {
    const { clock, broker } = this;
    worker.at(time, () => {
      if (clock.now < broker.downUntil) return this.#connect(worker, broker.downUntil + clock.between(0, 30));
      if (worker.connected) return;
      this.#log(`${worker.id} connects`);
      worker.connect();
      broker.dispatch();
    });
  }

  #disconnect(workers: Worker[], forMs: number): void {
    const { clock, broker } = this;
    for (const worker of workers) worker.connected = false;
    for (const worker of workers) {
      broker.disconnect(worker);
      worker.at(clock.now, () => worker.peer.away(clock.now));
      this.#connect(worker, clock.now + forMs);
    }
  }

  #fault(): void {
    const { clock, broker, timeoutMs } = this;
    const fault = clock.pick(FAULTS);
    const worker = clock.pick(broker.workers.filter((each) => each.alive));
    const forMs = ["crash", "drain", "drop"].includes(fault) ? clock.between(1, 70) : clock.between(1, 400);
    if (!worker) return;
    this.#log(`${fault} for ${forMs} ms${["restart", "alarm"].includes(fault) ? "" : ` on ${worker.id}`}`);
    if (fault === "crash") {
      this.#replace(worker, forMs);
    } else if (fault === "drain") {
      worker.at(clock.now, () => worker.drain(() => this.#replace(worker, forMs)));
    } else if (fault === "restart") {
      broker.downUntil = Math.max(broker.downUntil, clock.now + forMs);
      this.#disconnect(
        broker.workers.filter((each) => each.connected),
        0,
      );
    } else if (fault === "alarm") {
      broker.alarmUntil = Math.max(broker.alarmUntil, clock.now + forMs);
      for (const each of broker.workers) this.#watch(each, forMs);
    } else if (worker.connected && clock.now >= worker.frozenUntil) {
      // One absence hard on the heels of another is one long absence.
      const justBack = clock.now - Math.max(worker.wellSince, broker.alarmUntil) < 4 * broker.maxDelayMs;
      worker.partitioned ||= justBack || forMs + 3 * broker.maxDelayMs >= timeoutMs;
      if (fault === "stall") this.#stall(worker, forMs);
      else this.#disconnect([worker], forMs);
    }
  }

  /** The worker's process ends, and another starts on its host. */
  #replace(worker: Worker, afterMs: number): void {
    for (const [lock, holder] of worker.host) if (holder.member === worker.id) worker.host.delete(lock);
    worker.alive = false;
    this.#disconnect([worker], 0);
    this.clock.at(this.clock.now + afterMs, () => this.#start(worker.host));
  }

  #stall(worker: Worker, forMs: number): void {
    worker.frozenUntil = this.clock.now + forMs;
    worker.wellSince = worker.frozenUntil;
    this.#watch(worker, forMs);
  }

  /** As a member's Watch does, notices a long absence during which the connection held. */
  #watch(worker: Worker, forMs: number): void {
    const { clock, timeoutMs } = this;
    if (forMs <= 0.75 * timeoutMs) return;
    worker.at(Math.max(clock.now + 0.75 * timeoutMs, worker.frozenUntil), () => {
      worker.peer.stall();
      worker.at(this.broker.publishedAt(), () => worker.peer.resume(clock.now));
    });
  }

  #log(line: string): void {
    this.trace?.(`${String(this.clock.now).padStart(6)}  ${line}`);
  }
}

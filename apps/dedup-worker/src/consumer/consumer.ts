import { setMaxListeners } from "node:events";
import { BrokerError, type FarmEvent, Member } from "@flockwork/probe";
import { Link, replyCode } from "@flockwork/probe/consuming";
import type { Context } from "./context.js";
import { reportFarm } from "./farm-report.js";
import { jobMetrics } from "./metrics.js";
import { Outbox } from "./outbox.js";
import { PARKING_PREFETCH, Parking } from "./parking.js";
import { Report } from "./report.js";
import { Search } from "./search.js";
import { Settler } from "./settler.js";
import { Slot } from "./slot.js";
import { Subscription, type SubscriptionOptions } from "./subscription.js";
import { Topology } from "./topology.js";
import type { ConsumerOptions } from "./types.js";
import { pause, unlessAborted } from "./waiting.js";

const CONNECT_RETRY_MS = 500;
/** How long a queue that has been deleted, and that we may not declare, gets to come back. */
const MISSING_QUEUE_GRACE_MS = 10_000;
/** How long the last acks and confirms may take. */
const FAREWELL_MS = 2000;

/** Consumes a queue under the farm-wide lock. It starts and stops the parts, which do the work. */
export class Consumer {
  readonly #draining = new AbortController();
  readonly #aborting = new AbortController();
  readonly #leaving = new AbortController();
  readonly #closing = new AbortController();
  readonly #report: Report;
  readonly #onFarmEvent: (event: FarmEvent) => void;
  readonly #receiving: Link;
  readonly #publishing: Link;
  #member: Member | undefined;
  #search: Search | undefined;
  #subscribed = false;
  #fault: { text: string; since: number } | undefined;
  #fatal: Error | undefined;

  constructor(private readonly options: ConsumerOptions) {
    this.#report = new Report(options.log, jobMetrics(options.registry));
    this.#onFarmEvent = reportFarm(options.log, options.registry, () => this.#member);
    const link = { ...options.broker, retryMs: Math.min(options.probeTimeoutMs / 10, 500) };
    const onEvent = (event: FarmEvent): void => {
      if (event.type === "connected") this.#search?.wake();
      // When the broker is away altogether, the member's connection says so for all three.
      if (event.type === "disconnected" && this.#member?.connected) this.#onFarmEvent(event);
    };
    this.#receiving = new Link({ ...link, name: `dedup-worker ${options.queue}`, onEvent });
    this.#publishing = new Link({ ...link, name: `dedup-worker ${options.queue} parking`, onEvent });
    setMaxListeners(0, this.#draining.signal, this.#aborting.signal, this.#leaving.signal, this.#closing.signal);
  }

  /** Connected, not blocked, consuming and not draining. */
  get ready(): boolean {
    const connected = this.#member?.connected === true && this.#receiving.connection !== undefined;
    return connected && this.#subscribed && !this.#fault && !this.#draining.signal.aborted;
  }

  /** Takes no more jobs, and lets running ones end. */
  drain(): void {
    this.#draining.abort();
  }

  /** Drains, and stops running jobs through their signals. */
  abort(): void {
    this.drain();
    this.#aborting.abort();
  }

  /** Consumes until drained. Rejects, after running jobs have ended, on a fault that a retry cannot mend. */
  async run(): Promise<void> {
    const { broker, namespace, lockDir, probeTimeoutMs } = this.options;
    const membership = { ...broker, namespace, lockDir, probeTimeoutMs, role: "worker" } as const;
    try {
      this.#member = await this.#persist(() => Member.join({ ...membership, onEvent: this.#onFarmEvent }));
      await this.#persist(() => this.#receiving.open());
      await this.#persist(() => this.#publishing.open());
      if (this.#member && !this.#draining.signal.aborted) await this.#consume(this.#member);
    } finally {
      this.#closing.abort();
      await Promise.all([this.#member?.close(), this.#receiving.close(), this.#publishing.close()]);
    }
    if (this.#fatal) throw this.#fatal;
  }

  /** Waits for a broker that is not up yet, but not for one that refuses us. */
  async #persist<T>(connect: () => Promise<T>): Promise<T | undefined> {
    for (let first = true; !this.#draining.signal.aborted; first = false) {
      try {
        return await connect();
      } catch (error) {
        if (!(error instanceof BrokerError) || error.code === "BROKER_REFUSED") throw error;
        if (first) this.#report.say("warn", "broker-unreachable", `${error.message}. Waiting for it`);
        await pause(CONNECT_RETRY_MS, this.#draining.signal);
      }
    }
    return undefined;
  }

  async #consume(member: Member): Promise<void> {
    const { options } = this;
    const report = this.#report;
    const closing = this.#closing.signal;
    const topology = new Topology(this.#receiving, options);
    const settler = new Settler(topology, new Outbox(this.#publishing), report, (error) => this.#fail(error));
    const signals = { draining: this.#draining.signal, aborting: this.#aborting.signal };
    const context: Context = { options, member, topology, settler, report, ...signals };

    const work: SubscriptionOptions = {
      topology,
      queue: topology.queue,
      prefetch: 1,
      onSubscribed: () => this.#onSubscribed(),
      onCancelled: (queue) => report.say("warn", "consumer-cancelled", `The broker cancelled a consumer of "${queue}"`),
      onFault: (error) => this.#onFault(error),
    };
    const slots = Array.from({ length: options.concurrency }, () => new Subscription(work));
    const parked = new Subscription({ ...work, queue: topology.parkingQueue, prefetch: PARKING_PREFETCH });
    const search = new Search(context, () => slots.some((slot) => slot.idle), closing);
    this.#search = search;

    const guarded = (part: Promise<void>): Promise<void> => part.catch((error) => this.#fail(error));
    void guarded(search.work());
    const parking = guarded(new Parking(context, parked, this.#leaving.signal, closing).work());
    await Promise.all(slots.map((slot) => guarded(new Slot(context, slot, search).work())));

    // A parked copy that finds no receipt runs again, so stay for a while.
    const patienceMs = options.recheckIntervalMs + 2 * options.probeTimeoutMs;
    while (member.owesReceipts(patienceMs) && !signals.aborting.aborted) await pause(20);
    this.#leaving.abort();
    const farewell = parking.then(() => Promise.all([parked, ...slots].map((each) => each.close())));
    await unlessAborted(farewell, AbortSignal.timeout(FAREWELL_MS));
  }

  #onSubscribed(): void {
    if (!this.#subscribed || this.#fault) this.#report.say("info", "consuming", `Consuming "${this.options.queue}"`);
    this.#subscribed = true;
    this.#fault = undefined;
  }

  #onFault(error: Error): void {
    if (!this.#receiving.connection || this.#draining.signal.aborted) return;
    const text = error.message;
    const isNew = this.#fault?.text !== text;
    if (!this.#fault || isNew) this.#fault = { text, since: performance.now() };
    const code = replyCode(error);
    // A 404 also stands for a queue whose broker node is down, which is worth waiting for.
    const missing = code === 404 && /no queue|no exchange/.test(text);
    const overdue = performance.now() - this.#fault.since > MISSING_QUEUE_GRACE_MS;
    const refused = code === 403 || code === 406 || (!this.#subscribed && (missing || code === 405));
    if (refused || (missing && overdue)) this.#fail(error);
    else if (isNew) this.#report.say("warn", "cannot-consume", `Cannot consume, trying again: ${text}`);
  }

  #fail(cause: Error): void {
    this.#fatal ??= new Error(`Cannot consume "${this.options.queue}": ${cause.message}`, { cause });
    this.drain();
  }
}

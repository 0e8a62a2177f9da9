import { BatchReader, LANES, messageOfType, TransportError } from "@flockwork/wire";
import { Counter, Gauge, Histogram, type Registry } from "prom-client";
import type { Dispatcher } from "./dispatcher.js";

const reasons = new Map<number, string>();
for (const [name, code] of Object.entries(TransportError)) {
  if (code !== TransportError.ok) reasons.set(code, name.replace(/[A-Z]/g, "_$&").toLowerCase());
}

const buckets = [0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10];

/** Calls are tallied in a plain array, and reach the registry only when it is scraped. */
export class BrokerMetrics {
  private readonly callsByType = new Float64Array(256);
  private readonly refusals: Counter<"reason">;
  private readonly duration: Histogram<"type">;
  readonly droppedReplies: Counter;
  readonly rejectedKeys: Counter;

  constructor(private readonly registry: Registry) {
    const registers = [registry];
    const { callsByType } = this;
    new Counter({
      name: "cache_requests_total",
      help: "Calls that a handler answered, by message type.",
      labelNames: ["type"],
      registers,
      collect() {
        callsByType.forEach((calls, type) => {
          const message = messageOfType(type);
          if (message) this.inc({ type: message.name }, calls);
        });
        callsByType.fill(0);
      },
    });
    this.duration = new Histogram({
      name: "cache_request_duration_seconds",
      help: "Time from arrival to answer, by message type. Calls of one type that are answered together count once.",
      labelNames: ["type"],
      buckets,
      registers,
    });
    this.refusals = new Counter({
      name: "cache_refusals_total",
      help: "Calls that ended in a transport error, by reason.",
      labelNames: ["reason"],
      registers,
    });
    for (const reason of reasons.values()) this.refusals.inc({ reason }, 0);
    this.droppedReplies = new Counter({
      name: "cache_dropped_replies_total",
      help: "Reply messages whose client had gone or did not read them.",
      registers,
    });
    this.rejectedKeys = new Counter({
      name: "cache_rejected_keys_total",
      help: "Connections that were turned away for a key that is not listed.",
      registers,
    });
  }

  /** Takes items framed as a batch, and returns their number. */
  answered(items: Buffer, arrivedAt: number): number {
    const types: number[] = [];
    let count = 0;
    for (const item = new BatchReader(items); item.next(); count++) {
      const { type, error } = item;
      if (error) this.refused(error, 1);
      else {
        (this.callsByType[type] as number)++;
        if (!types.includes(type)) types.push(type);
      }
    }
    const seconds = (performance.now() - arrivedAt) / 1000;
    for (const type of types) this.duration.observe({ type: messageOfType(type)?.name }, seconds);
    return count;
  }

  refused(error: number, calls: number): void {
    this.refusals.inc({ reason: reasons.get(error) }, calls);
  }

  watch(dispatcher: Dispatcher): void {
    const registers = [this.registry];
    const gauge = (name: string, help: string, read: () => number): Gauge =>
      new Gauge({
        name,
        help,
        registers,
        collect() {
          this.set(read());
        },
      });
    const { queue } = dispatcher;
    gauge("cache_queue_size", "Messages that the queue can hold.", () => queue.limits.count);
    gauge("cache_queue_bytes", "Bytes that wait for a worker.", () => queue.bytes);
    gauge("cache_workers", "Workers that take work, in all processes.", () => dispatcher.stats().workers);
    gauge("cache_workers_busy", "Workers that have a message.", () => dispatcher.stats().busyWorkers);
    new Gauge({
      name: "cache_queue_depth",
      help: "Messages that wait for a worker, by lane.",
      labelNames: ["lane"],
      registers,
      collect() {
        for (const lane of LANES) this.set({ lane }, queue.depth(lane));
      },
    });
  }
}

import { BatchReader, BatchWriter, type Lane, System, type TransportError } from "@flockwork/wire";
import type { Request } from "../worker/handler.js";
import type { ReplySink } from "../worker/replies.js";
import type { Caller } from "./caller.js";
import type { BrokerMetrics } from "./metrics.js";

/** An open message costs this much in objects, however short it is. */
const OVERHEAD_BYTES = 2048;

/** One message from its arrival to its last answer. It sees to it that each item is answered once. */
export class Job implements ReplySink {
  readonly bytes: number;
  readonly deadline: number;
  /** Called once, when every item has its answer. */
  onEnd: (() => void) | undefined;
  private open: number;
  private answeredTags: Set<number> | undefined;

  constructor(
    readonly lane: Lane,
    readonly request: Request,
    private readonly caller: Caller,
    private readonly metrics: BrokerMetrics,
    private readonly arrivedAt: number,
  ) {
    this.bytes = request.items.length + OVERHEAD_BYTES;
    this.deadline = request.deadline;
    this.open = request.count;
  }

  get ended(): boolean {
    return this.open <= 0;
  }

  get backlogged(): boolean {
    return !this.ended && this.caller.backlogged;
  }

  answer(items: Buffer): void {
    if (this.ended) return;
    this.caller.answer(items);
    this.open -= this.metrics.answered(items, this.arrivedAt);
    if (this.ended) {
      this.onEnd?.();
      return;
    }
    this.answeredTags ??= new Set();
    for (const item = new BatchReader(items); item.next(); ) this.answeredTags.add(item.tag);
  }

  fail(error: TransportError, reason: string): void {
    if (this.ended) return;
    this.metrics.refused(error, this.open);
    if (this.lane !== "warmUp") this.refuseOpenItems(error, Buffer.from(reason));
    this.open = 0;
    this.onEnd?.();
  }

  /** The worker is free again. That ends a warm-up, which has no answers to wait for. */
  handled(): void {
    if (this.ended || this.lane !== "warmUp") return;
    this.metrics.answered(this.request.items, this.arrivedAt);
    this.open = 0;
    this.onEnd?.();
  }

  private refuseOpenItems(error: TransportError, reason: Buffer): void {
    if (!this.answeredTags) {
      this.caller.reply(error, reason);
      return;
    }
    const replies = new BatchWriter();
    for (const item = new BatchReader(this.request.items); item.next(); ) {
      const { type, tag } = item;
      if (!this.answeredTags.has(tag)) replies.add({ system: System.cache, type, tag, error }, reason);
    }
    this.caller.answer(replies.finish());
  }
}

import { BatchReader, BatchWriter, type Lane, type Reader, WireError } from "@flockwork/wire";
import { CacheError, type Fault, readDataError } from "./errors.js";

/**
 * A class, and not a literal: V8 sees a literal's objects outlive a collection under load, and from then on makes them
 * in the old generation, where they keep each call's promise and result alive. That nearly doubles the cost of a call.
 */
export class Call {
  constructor(
    readonly writes: boolean,
    readonly read: (body: Reader) => unknown,
    readonly resolve: (result: unknown) => void,
    readonly reject: (error: CacheError) => void,
  ) {}
}

/** Calls of one lane and one timeout that travel, are retried and run out of time together. An item's tag is its index. */
export class Batch {
  readonly writer: BatchWriter;
  /** A call leaves its place when it is settled, which is what makes its first answer the only one. */
  readonly calls: (Call | undefined)[] = [];
  open = 0;
  writes = false;
  /** Whether an attempt that is over may have been applied. */
  mayHaveApplied = false;
  /** Whether an attempt is out now. */
  inFlight = false;
  private sentBody: Buffer | undefined;

  constructor(
    readonly lane: Lane,
    readonly timeoutMs: number,
    capacity: number,
  ) {
    this.writer = new BatchWriter(capacity);
  }

  /** With every call aborted it is still wanted while a write in it may land, to keep later ones behind it. */
  get wanted(): boolean {
    return this.lane === "warmUp" ? this.writer.count > 0 : this.open > 0 || (this.writes && this.mayHaveApplied);
  }

  /**
   * Leaves out the calls that have ended: an aborted write was reported as not applied. But once a write may have been,
   * every attempt has the same bytes, since the store answers it item by item from what it did the first time.
   */
  body(): Buffer {
    if (this.sentBody && this.writes && this.mayHaveApplied) return this.sentBody;
    this.sentBody = this.open === this.calls.length ? this.writer.finish() : this.openItems();
    return this.sentBody;
  }

  /** Settles the calls that these replies answer. A fault that `retries` takes leaves its call open. */
  answer(replies: Buffer, retries: (error: number, reason: string) => Fault | undefined): void {
    for (const item = new BatchReader(replies); item.next(); ) {
      const { tag, error } = item;
      const call = this.calls[tag];
      if (!call) continue;
      if (error) {
        const fault = retries(error, item.utf8());
        if (fault) this.reject(tag, fault);
        continue;
      }
      this.calls[tag] = undefined;
      this.open--;
      try {
        if (item.dataError) call.reject(readDataError(item, call.writes && this.mayHaveApplied));
        else call.resolve(call.read(item));
      } catch (cause) {
        const outcome = call.writes ? "unknown" : "not-applied";
        const reason = cause instanceof WireError ? `: ${cause.message}` : "";
        call.reject(new CacheError("PROTOCOL", `the reply could not be read${reason}`, { cause, outcome }));
      }
    }
  }

  reject(index: number, fault: Fault, cause?: unknown): void {
    const call = this.calls[index];
    if (!call) return;
    this.calls[index] = undefined;
    this.open--;
    const outcome = call.writes && (this.mayHaveApplied || fault.mayHaveApplied) ? "unknown" : "not-applied";
    call.reject(new CacheError(fault.code, fault.reason, cause === undefined ? { outcome } : { outcome, cause }));
  }

  private openItems(): Buffer {
    const kept = new BatchWriter(this.writer.length);
    for (const item = new BatchReader(this.writer.finish()); item.next(); ) {
      if (this.calls[item.tag]) kept.bytes(item.item());
    }
    return kept.finish();
  }
}

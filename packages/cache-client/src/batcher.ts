import { type Lane, MAX_TIMEOUT_MS, type MessageSpec, type Reader, System, type Writer } from "@flockwork/wire";
import { abortable } from "./abort.js";
import { Batch, type Call } from "./batch.js";
import { Courier } from "./courier.js";
import { badArgument, CacheError } from "./errors.js";
import { optionalText, positive, text } from "./fields.js";
import type { CallOptions, CheckedOptions } from "./options.js";
import { Ordering, Turn } from "./ordering.js";

/** A full batch leaves at once. Several small ones in flight keep client, service and store all at work. */
const BATCH_CALLS = 128;
const BATCH_BYTES = 256 * 1024;

export interface Request<Result> {
  readonly message: MessageSpec;
  readonly sessionId?: string;
  /** Calls with the same key take effect in the order in which they were made. The session id, unless given. */
  readonly key?: string;
  readonly options: CallOptions | undefined;
  /** Writes the body, and throws if an argument is wrong. */
  readonly write?: (body: Writer) => unknown;
  readonly read: (body: Reader) => Result;
}

interface Filling {
  readonly batch: Batch;
  readonly turn: Turn;
}

/** Gathers the calls of one turn of the event loop into batches. It sets no timer, so a lone call does not wait. */
export class Batcher {
  private readonly courier: Courier;
  private readonly ordering = new Ordering();
  private filling: Filling[] = [];
  private flushScheduled = false;
  private lastBatchBytes = 0;
  private pendingCalls = 0;
  private pendingBytes = 0;
  private closing: Promise<void> | undefined;
  private onIdle: (() => void) | undefined;

  constructor(private readonly options: CheckedOptions) {
    this.courier = new Courier(options.endpoints, options.curve);
  }

  call<Result>(request: Request<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      const { message, read } = request;
      this.add(request, {
        writes: message.retry === "sameOperation" || message.lane === "invalidate",
        read,
        resolve,
        reject,
      });
    });
  }

  /** Throws when the request cannot be taken. Without a `call`, no reply is expected. */
  add(request: Omit<Request<unknown>, "read">, call?: Call): void {
    const { message, options } = request;
    this.checkOpen(options?.signal);
    const timeoutMs = positive("timeoutMs", options?.timeoutMs ?? this.options.timeoutMs, MAX_TIMEOUT_MS);
    const filling = this.fillingFor(message.lane, timeoutMs);
    const { batch, turn } = filling;
    this.pendingBytes += writeItem(batch, request);
    this.pendingCalls++;
    if (call) {
      batch.calls.push(options?.signal ? abortable(call, batch, options.signal) : call);
      batch.open++;
      batch.writes ||= call.writes;
      const key = request.key ?? request.sessionId;
      const earlier = key === undefined ? undefined : this.ordering.touch(turn, key, call.writes);
      // Once sealed, the earlier batch cannot come to wait for this one in turn.
      if (earlier) this.seal(this.filling.find((other) => other.turn === earlier));
    }
    if (batch.writer.count === BATCH_CALLS || batch.writer.length >= BATCH_BYTES) this.seal(filling);
  }

  /** Lets the calls that were made end, each by its deadline, and then disconnects. */
  close(): Promise<void> {
    this.closing ??= new Promise<void>((resolve) => {
      this.onIdle = resolve;
      if (this.pendingCalls === 0) resolve();
    }).then(() => this.courier.close());
    return this.closing;
  }

  private checkOpen(signal: AbortSignal | undefined): void {
    if (this.closing) throw new CacheError("CLOSED", "the client is closed");
    if (signal !== undefined && typeof signal?.addEventListener !== "function")
      throw badArgument("signal must be an AbortSignal");
    if (signal?.aborted) throw new CacheError("ABORTED", "the call was aborted", { cause: signal.reason });
    if (this.pendingCalls >= this.options.maxPendingCalls || this.pendingBytes >= this.options.maxPendingBytes) {
      throw new CacheError(
        "OVERLOADED",
        `this client already holds ${this.pendingCalls} calls of ${this.pendingBytes} bytes`,
      );
    }
  }

  private fillingFor(lane: Lane, timeoutMs: number): Filling {
    for (const filling of this.filling) {
      if (filling.batch.lane === lane && filling.batch.timeoutMs === timeoutMs) return filling;
    }
    // Callers that work out a timeout for each call would otherwise make this search long.
    if (this.filling.length === 16) this.seal(this.filling[0]);
    const filling = {
      batch: new Batch(lane, timeoutMs, Math.min(this.lastBatchBytes, 32_768) + 256),
      turn: new Turn(),
    };
    this.filling.push(filling);
    if (!this.flushScheduled) setImmediate(() => this.flush());
    this.flushScheduled = true;
    return filling;
  }

  private flush(): void {
    this.flushScheduled = false;
    for (const filling of this.filling) this.seal(filling);
  }

  private seal(filling: Filling | undefined): void {
    if (!filling) return;
    this.filling = this.filling.filter((other) => other !== filling);
    const { batch, turn } = filling;
    const { count, length } = batch.writer;
    if (count === 0) return;
    this.lastBatchBytes = length;
    const delivery = this.courier.accept(batch, () => {
      this.pendingCalls -= count;
      this.pendingBytes -= length;
      this.ordering.finish(turn);
      if (this.pendingCalls === 0) this.onIdle?.();
    });
    if (turn.earlier.size === 0) this.courier.dispatch(delivery);
    else turn.onStart = () => this.courier.dispatch(delivery);
  }
}

/** Returns the item's size. When an argument is wrong it throws, and leaves the batch as it was. */
function writeItem({ writer }: Batch, request: Omit<Request<unknown>, "read">): number {
  const { message, sessionId, options } = request;
  const start = writer.length;
  try {
    writer.begin({
      system: System.cache,
      type: message.type,
      tag: writer.count,
      sessionId:
        message.session === "required" ? text("the session id", sessionId) : optionalText("the session id", sessionId),
      requestId: optionalText("requestId", options?.requestId),
    });
    request.write?.(writer);
    return writer.end().length - start;
  } catch (error) {
    writer.length = start;
    throw error instanceof CacheError ? error : badArgument((error as Error).message);
  }
}

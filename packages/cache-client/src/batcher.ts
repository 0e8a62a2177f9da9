import {
  type Lane,
  MAX_BATCH_ITEMS,
  MAX_TIMEOUT_MS,
  type MessageSpec,
  type Reader,
  System,
  type Writer,
} from "@flockwork/wire";
import { abortable } from "./abort.js";
import { Batch, Call } from "./batch.js";
import { Courier, type Delivery } from "./courier.js";
import { badArgument, CacheError } from "./errors.js";
import { optionalText, positive, text } from "./fields.js";
import { type CallOptions, type CheckedOptions, checkCallOptions } from "./options.js";
import { Ordering, Turn } from "./ordering.js";

/** A full batch leaves at once. Several in flight keep client, service and store all at work; more only cost more. */
const BATCHES_IN_FLIGHT = 4;
const LEAST_BATCH_CALLS = 128;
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

/** A call may join a waiting batch that leaves it this share of its time. */
const LEAST_TIME_SHARE = 0.9;

interface Parcel {
  readonly batch: Batch;
  /** Takes no more calls. */
  sealed: boolean;
  /** Set when its time starts: at once if it waits for an earlier write, and otherwise when it is sent. */
  delivery: Delivery | undefined;
}

/** Gathers the calls of one turn of the event loop into batches. It sets no timer, so a lone call does not wait. */
export class Batcher {
  private readonly courier: Courier;
  private readonly ordering = new Ordering<Parcel>((turn) => this.send(turn));
  /** Batches that wait for nothing but the end of this turn of the event loop. */
  private filling: Turn<Parcel>[] = [];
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
      const writes = message.retry === "sameOperation" || message.lane === "invalidate";
      this.add(request, new Call(writes, read, resolve as (result: unknown) => void, reject));
    });
  }

  /** Throws when the request cannot be taken. Without a `call`, no reply is expected. */
  add(request: Omit<Request<unknown>, "read">, call?: Call): void {
    const { message, options } = request;
    checkCallOptions(message, options);
    this.checkOpen(options?.signal);
    const ownMs = options?.timeoutMs;
    const timeoutMs = ownMs === undefined ? this.options.timeoutMs : positive("timeoutMs", ownMs, MAX_TIMEOUT_MS);
    const key = request.key ?? request.sessionId;
    const writer = key === undefined ? undefined : this.ordering.writerOf(key);
    const turn = writer ? this.turnAfter(writer, message.lane, timeoutMs) : this.freeTurn(message.lane, timeoutMs);
    const { batch } = turn.item;
    this.pendingBytes += writeItem(batch, request);
    this.pendingCalls++;
    if (call) {
      batch.calls.push(options?.signal ? abortable(call, batch, options.signal) : call);
      batch.open++;
      batch.writes ||= call.writes;
      if (call.writes && key !== undefined && turn !== writer) this.ordering.wrote(turn, key);
    }
    const mostCalls = turn.earlier
      ? MAX_BATCH_ITEMS
      : Math.max(LEAST_BATCH_CALLS, this.pendingCalls / BATCHES_IN_FLIGHT);
    if (batch.writer.count < Math.min(mostCalls, MAX_BATCH_ITEMS) && batch.writer.length < BATCH_BYTES) return;
    turn.item.sealed = true;
    if (!turn.earlier) this.send(turn);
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

  private freeTurn(lane: Lane, timeoutMs: number): Turn<Parcel> {
    for (const turn of this.filling) {
      if (turn.item.batch.lane === lane && turn.item.batch.timeoutMs === timeoutMs) return turn;
    }
    // Callers that work out a timeout for each call would otherwise make this search long.
    if (this.filling.length === 16) this.send(this.filling[0] as Turn<Parcel>);
    const batch = new Batch(lane, timeoutMs, Math.min(this.lastBatchBytes, 32_768) + 256);
    const turn = new Turn<Parcel>({ batch, sealed: false, delivery: undefined });
    this.filling.push(turn);
    if (!this.flushScheduled) setImmediate(() => this.flush());
    this.flushScheduled = true;
    return turn;
  }

  /** A waiting batch goes on filling. Were each call on a busy key to wait for the last, one would pass a round trip. */
  private turnAfter(writer: Turn<Parcel>, lane: Lane, timeoutMs: number): Turn<Parcel> {
    const suits = ({ item: { batch, sealed, delivery }, finished }: Turn<Parcel>): boolean => {
      if (sealed || finished || batch.lane !== lane) return false;
      const leftMs = delivery ? delivery.deadline - performance.now() : batch.timeoutMs;
      return leftMs <= timeoutMs && leftMs >= timeoutMs * LEAST_TIME_SHARE;
    };
    const found = suits(writer) ? writer : writer.later.slice(-16).findLast(suits);
    if (found) return found;
    const turn = new Turn<Parcel>(
      { batch: new Batch(lane, timeoutMs, 256), sealed: false, delivery: undefined },
      writer,
    );
    this.startTime(turn);
    return turn;
  }

  private flush(): void {
    this.flushScheduled = false;
    for (const turn of this.filling) this.send(turn);
  }

  private send(turn: Turn<Parcel>): void {
    this.filling = this.filling.filter((other) => other !== turn);
    turn.item.sealed = true;
    this.lastBatchBytes = turn.item.batch.writer.length;
    this.courier.dispatch(turn.item.delivery ?? this.startTime(turn));
  }

  private startTime(turn: Turn<Parcel>): Delivery {
    const { batch } = turn.item;
    turn.item.delivery = this.courier.accept(batch, () => {
      this.pendingCalls -= batch.writer.count;
      this.pendingBytes -= batch.writer.length;
      this.ordering.finish(turn);
      if (this.pendingCalls === 0) this.onIdle?.();
    });
    return turn.item.delivery;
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

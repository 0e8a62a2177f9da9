import { setTimeout as sleep } from "node:timers/promises";
import { BatchWriter, EMPTY, type HeaderFields, System, type TransportError } from "@flockwork/wire";

/** Where the answers to one message go: to its caller, or back to a broker in another process. */
export interface ReplySink {
  /** Whether the caller has yet to take earlier replies. Never true once the message has ended. */
  readonly backlogged: boolean;
  /** Takes finished items, framed as the body of a batch. */
  answer(items: Buffer): void;
  /** Ends every item that is still open. */
  fail(error: TransportError, reason: string): void;
}

/** ZeroMQ does not say when one peer has room again, so this looks. */
export async function untilRoom(sink: ReplySink): Promise<void> {
  for (let waitMs = 2; sink.backlogged; waitMs = Math.min(waitMs + 2, 100)) await sleep(waitMs);
}

/** What a reply echoes of its request. A Header will do, and so will a BatchReader until its next step. */
export interface ItemRef {
  readonly type: number;
  readonly tag: number;
}

/** A handler answers each item once, through this. Answers given in the same turn leave as one message. */
export class Replies {
  private pending: BatchWriter | undefined;

  constructor(
    private readonly sink: ReplySink,
    private readonly freeWorker: () => void,
  ) {}

  get backlogged(): boolean {
    return this.sink.backlogged;
  }

  /** Await it between large answers, so that they are not made faster than the caller reads. Waiting holds no worker. */
  room(): Promise<void> {
    if (this.backlogged) this.freeWorker();
    return untilRoom(this.sink);
  }

  /** The body may come in parts, which are copied at once. */
  result(item: ItemRef, ...body: Uint8Array[]): void {
    const writer = this.begin({ system: System.cache, type: item.type, tag: item.tag });
    for (const part of body) writer.bytes(part);
    writer.end();
  }

  dataError(item: ItemRef, body: Uint8Array = EMPTY): void {
    this.begin({ system: System.cache, type: item.type, tag: item.tag, dataError: true }).bytes(body).end();
  }

  error(item: ItemRef, error: TransportError, reason: string): void {
    const writer = this.begin({ system: System.cache, type: item.type, tag: item.tag, error });
    writer.utf8(reason);
    writer.end();
  }

  /** Sends items that are already framed as a batch, without a copy. The bytes must not change afterwards. */
  framed(items: Buffer): void {
    this.sink.answer(items);
  }

  /** Ends all open items with one error. When that is every item, the client may retry the message elsewhere. */
  fail(error: TransportError, reason: string): void {
    this.flush();
    this.sink.fail(error, reason);
  }

  private begin(header: HeaderFields): BatchWriter {
    if (!this.pending) {
      this.pending = new BatchWriter();
      process.nextTick(() => this.flush());
    }
    return this.pending.begin(header);
  }

  private flush(): void {
    const { pending } = this;
    this.pending = undefined;
    if (pending) this.sink.answer(pending.finish());
  }
}

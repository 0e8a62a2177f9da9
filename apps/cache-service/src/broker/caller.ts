import { BatchReader, Envelope, encodeHeader, System, type TransportError } from "@flockwork/wire";
import type { Outbox } from "./outbox.js";

/** The way back to whoever sent one message, in the form in which they sent it. */
export class Caller {
  constructor(
    private readonly outbox: Outbox,
    private readonly peer: Buffer,
    readonly type: number,
    private readonly tag: number,
  ) {}

  get backlogged(): boolean {
    return this.outbox.holdsFor(this.peer);
  }

  /** Takes replies framed as a batch, and unwraps the one reply to a plain message. */
  answer(items: Buffer): void {
    if (this.type === Envelope.batch) {
      this.reply(0, items);
      return;
    }
    const item = new BatchReader(items);
    item.next();
    this.outbox.send([this.peer, items.subarray(item.headerAt, item.bodyAt), item.bytes()]);
  }

  reply(error: TransportError, body: Buffer): void {
    this.outbox.send([this.peer, encodeHeader({ system: System.cache, type: this.type, tag: this.tag, error }), body]);
  }
}

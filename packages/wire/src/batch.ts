import { EMPTY, getU32, putU32, Reader, WireError, Writer } from "./bytes.js";
import {
  checkHeader,
  DATA_ERROR_FLAG,
  decodeHeader,
  type Header,
  type HeaderFields,
  HeaderOffset,
  peekTag,
  type TransportError,
  writeHeader,
} from "./header.js";

/** Message types that the transport itself understands. The catalogue's begin at 16. */
export const Envelope = { batch: 1, ping: 2 } as const;

export const MAX_BATCH_ITEMS = 1024;
export const MAX_BATCH_BYTES = 4 * 1024 * 1024;

/** Before each item of a batch: the length of its header in two bytes, and of its body in four. */
export const ITEM_PREFIX_BYTES = 6;

/** Builds the body of a batch: `begin`, write the item's body with the Writer's methods, `end`. */
export class BatchWriter extends Writer {
  count = 0;
  private itemAt = 0;
  private bodyAt = 0;

  begin(header: HeaderFields): this {
    this.itemAt = this.claim(ITEM_PREFIX_BYTES);
    writeHeader(this, header);
    this.bodyAt = this.length;
    return this;
  }

  end(): this {
    const { buffer, itemAt, bodyAt } = this;
    const headerLength = bodyAt - itemAt - ITEM_PREFIX_BYTES;
    buffer[itemAt] = headerLength >>> 8;
    buffer[itemAt + 1] = headerLength;
    putU32(buffer, itemAt + 2, this.length - bodyAt);
    this.count++;
    return this;
  }

  add(header: HeaderFields, body: Uint8Array = EMPTY): this {
    return this.begin(header).bytes(body).end();
  }

  /** Adds an item whose header is already encoded. */
  addFrames(header: Uint8Array, body: Uint8Array): this {
    this.itemAt = this.claim(ITEM_PREFIX_BYTES);
    this.bodyAt = this.bytes(header).length;
    return this.bytes(body).end();
  }
}

/**
 * Walks the body of a batch without allocating. After `next()` the Reader's methods read that item's body.
 * The header's fields mean something only while `fault` is 0.
 */
export class BatchReader extends Reader {
  headerAt = 0;
  bodyAt = 0;

  constructor(batch: Buffer) {
    super(batch, 0, 0);
  }

  /** Moves to the next item, if there is one. Throws a WireError when the batch ends inside an item. */
  next(): boolean {
    const { buffer, end: itemAt } = this;
    if (itemAt === buffer.length) return false;
    this.headerAt = itemAt + ITEM_PREFIX_BYTES;
    this.bodyAt = this.headerAt + (((buffer[itemAt] as number) << 8) | (buffer[itemAt + 1] as number));
    this.at = this.bodyAt;
    this.end = this.bodyAt + getU32(buffer, itemAt + 2);
    if (this.end > buffer.length) throw new WireError("the batch ends inside an item");
    return true;
  }

  get fault(): TransportError {
    return checkHeader(this.buffer, this.headerAt, this.bodyAt);
  }

  get system(): number {
    return this.buffer[this.headerAt + HeaderOffset.system] as number;
  }

  get type(): number {
    return this.buffer[this.headerAt + HeaderOffset.type] as number;
  }

  get error(): number {
    return this.buffer[this.headerAt + HeaderOffset.error] as number;
  }

  get dataError(): boolean {
    return ((this.buffer[this.headerAt + HeaderOffset.flags] as number) & DATA_ERROR_FLAG) !== 0;
  }

  get tag(): number {
    return peekTag(this.buffer, this.headerAt, this.bodyAt);
  }

  header(): Header {
    return decodeHeader(this.buffer, this.headerAt, this.bodyAt);
  }

  /** The whole item as it lies in the batch, prefix included. */
  item(): Buffer {
    return this.buffer.subarray(this.headerAt - ITEM_PREFIX_BYTES, this.end);
  }
}

/** Bytes that do not follow the protocol, or a field that does not fit it. */
export class WireError extends Error {
  override readonly name = "WireError";
}

export const EMPTY: Buffer = Buffer.alloc(0);

/** Below this many characters a loop is faster than a call into the runtime. */
const SHORT_TEXT = 48;

/** Appends big-endian fields to a buffer that grows as needed. */
export class Writer {
  buffer: Buffer;
  /** Bytes written so far. Setting it back undoes the writes since. */
  length = 0;

  constructor(capacity = 256) {
    this.buffer = Buffer.allocUnsafe(capacity);
  }

  /** Claims the next `size` bytes and returns their offset. May replace `buffer`. */
  claim(size: number): number {
    const at = this.length;
    if (at + size > this.buffer.length) {
      const larger = Buffer.allocUnsafe(Math.max(at + size, this.buffer.length * 2));
      this.buffer.copy(larger, 0, 0, at);
      this.buffer = larger;
    }
    this.length = at + size;
    return at;
  }

  u8(value: number): this {
    const at = this.claim(1);
    this.buffer[at] = value;
    return this;
  }

  u32(value: number): this {
    const at = this.claim(4);
    putU32(this.buffer, at, value);
    return this;
  }

  f64(value: number): this {
    const at = this.claim(8);
    this.buffer.writeDoubleBE(value, at);
    return this;
  }

  /** Bytes with no length before them. */
  bytes(source: Uint8Array): this {
    const at = this.claim(source.length);
    this.buffer.set(source, at);
    return this;
  }

  /** UTF-8 with no length before it. Returns the number of bytes. */
  utf8(text: string): number {
    const count = text.length;
    if (count > SHORT_TEXT) return this.encode(text);
    const at = this.claim(count);
    const { buffer } = this;
    for (let i = 0; i < count; i++) {
      const code = text.charCodeAt(i);
      if (code > 0x7f) {
        this.length = at;
        return this.encode(text);
      }
      buffer[at + i] = code;
    }
    return count;
  }

  /** A length of one byte, then UTF-8. */
  text8(text: string): this {
    const at = this.claim(1);
    const size = this.utf8(text);
    if (size > 0xff) throw new WireError(`a text of ${size} bytes is longer than 255`);
    this.buffer[at] = size;
    return this;
  }

  /** A length of two bytes, then UTF-8. */
  text16(text: string): this {
    const at = this.claim(2);
    const size = this.utf8(text);
    if (size > 0xffff) throw new WireError(`a text of ${size} bytes is longer than 65535`);
    this.buffer[at] = size >>> 8;
    this.buffer[at + 1] = size;
    return this;
  }

  /** What was written, without a copy. */
  finish(): Buffer {
    return this.buffer.subarray(0, this.length);
  }

  private encode(text: string): number {
    // Three bytes a character always suffice. For a long text, counting beats tripling the buffer.
    const at = this.claim(text.length < 1024 ? text.length * 3 : Buffer.byteLength(text));
    const size = this.buffer.write(text, at);
    this.length = at + size;
    return size;
  }
}

/** Reads big-endian fields from `at` up to `end`, and throws a WireError rather than pass it. */
export class Reader {
  constructor(
    readonly buffer: Buffer,
    public at = 0,
    public end = buffer.length,
  ) {}

  get remaining(): number {
    return this.end - this.at;
  }

  /** Steps over `size` bytes and returns their offset. */
  skip(size: number): number {
    const { at } = this;
    if (at + size > this.end) throw new WireError("the body ends too soon");
    this.at = at + size;
    return at;
  }

  u8(): number {
    return this.buffer[this.skip(1)] as number;
  }

  u32(): number {
    return getU32(this.buffer, this.skip(4));
  }

  f64(): number {
    return this.buffer.readDoubleBE(this.skip(8));
  }

  /** A view, not a copy; by default of all that is left. */
  bytes(size = this.remaining): Buffer {
    return this.buffer.subarray(this.skip(size), this.at);
  }

  utf8(size = this.remaining): string {
    return size === 0 ? "" : this.buffer.toString(undefined, this.skip(size), this.at);
  }

  text8(): string {
    return this.utf8(this.u8());
  }

  text16(): string {
    return this.utf8((this.u8() << 8) | this.u8());
  }
}

/** Unchecked, unlike Buffer's own methods: these run several times for every call. */
export function putU32(buffer: Buffer, at: number, value: number): void {
  buffer[at] = value >>> 24;
  buffer[at + 1] = value >>> 16;
  buffer[at + 2] = value >>> 8;
  buffer[at + 3] = value;
}

export function getU32(buffer: Buffer, at: number): number {
  const high = ((buffer[at] as number) << 24) | ((buffer[at + 1] as number) << 16);
  return (high | ((buffer[at + 2] as number) << 8) | (buffer[at + 3] as number)) >>> 0;
}

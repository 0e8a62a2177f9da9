import { Writer } from "@flockwork/wire";

const GREETING_BYTES = 128;
const UINT32 = 0xce;
const BIN32 = 0xc6;
const EMPTY_BIN8_BYTES = 2;
export const LENGTH_PREFIX_BYTES = 5;
/** Far above any reply that the procedures give, so a length past it means that the peer is not our store. */
const MAX_PACKET_BYTES = 256 * 1024 * 1024;

/** Takes a call whose last argument is an empty Buffer, and gives the parts of the same call with `bytes` in its place. */
export function withLastArgument(call: Buffer, bytes: Buffer): Buffer[] {
  const head = new Writer(call.length + 3)
    .bytes(call.subarray(0, -EMPTY_BIN8_BYTES))
    .u8(BIN32)
    .u32(bytes.length)
    .finish();
  head.writeUInt32BE(head.length + bytes.length - LENGTH_PREFIX_BYTES, 1);
  return [head, bytes];
}

/** Cuts what Tarantool sends into its greeting and then whole packets, however TCP split them. Keeps no spare room. */
export class PacketSplitter {
  private chunks: Buffer[] = [];
  private held = 0;
  private needed = GREETING_BYTES;
  private greeted = false;

  /** Throws when the bytes are not Tarantool's. A packet includes its length prefix. */
  push(chunk: Buffer): Buffer[] {
    this.chunks.push(chunk);
    this.held += chunk.length;
    if (this.held < this.needed) return [];

    let rest = this.chunks.length === 1 ? chunk : Buffer.concat(this.chunks, this.held);
    const packets: Buffer[] = [];
    for (this.needed = this.sizeOf(rest); rest.length >= this.needed; this.needed = this.sizeOf(rest)) {
      packets.push(rest.subarray(0, this.needed));
      rest = rest.subarray(this.needed);
      this.greeted = true;
    }
    this.chunks = rest.length > 0 ? [rest] : [];
    this.held = rest.length;
    return packets;
  }

  /** The size of the packet that begins here, or the least that it can be. */
  private sizeOf(bytes: Buffer): number {
    if (!this.greeted) {
      if (bytes.toString("latin1", 0, 9) !== "Tarantool") throw new Error("this is not a Tarantool server");
      return GREETING_BYTES;
    }
    if (bytes.length < LENGTH_PREFIX_BYTES) return LENGTH_PREFIX_BYTES;
    const size = bytes.readUInt32BE(1);
    if (bytes[0] !== UINT32 || size > MAX_PACKET_BYTES) throw new Error("a reply has an impossible length");
    return LENGTH_PREFIX_BYTES + size;
  }
}

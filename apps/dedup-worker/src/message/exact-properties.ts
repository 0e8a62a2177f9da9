import { isUtf8 } from "node:buffer";
import type { Channel, MessageProperties } from "amqplib";

/** Holds the bytes of a message id that is not UTF-8. As a header, it stays with a copy that is parked or retried. */
export const rawMessageIdHeader = "x-dedup-message-id-bytes";

const contentHeaderFrame = 2;
/** Frame type, channel and size; then class, weight and body size. */
const flagsOffset = 7 + 12;
const flag = { contentType: 0x8000, contentEncoding: 0x4000, headers: 0x2000, messageId: 0x0080 };
const oneByteFlags = [0x1000, 0x0800];
const shortStringFlagsBeforeId = [0x0400, 0x0200, 0x0100];
/** The sizes of the field types that do not start with their length. */
const fixedBytes: Readonly<Record<string, number>> = Object.fromEntries(
  Object.entries({ V: 0, tbB: 1, su: 2, Iif: 4, D: 5, lLdT: 8 }).flatMap(([types, size]) =>
    [...types].map((type) => [type, size]),
  ),
);

/** The part of amqplib's connection that reads frames. It is not public, so a test holds it in place. */
interface FrameReader {
  readonly unparsed: { readonly bytes: Buffer };
  recvFrame(): false | { fields: MessageProperties };
}

type Container = Record<string | number, unknown>;

const mended = new WeakSet<object>();

/**
 * amqplib rounds 64-bit integers and replaces bytes that are not UTF-8, so two ids can arrive as one. After this call
 * the connection delivers such a header as `{ "!": "int64", value: bigint }` or a Buffer, which both publish unchanged.
 */
export function keepPropertiesExact(connection: Channel["connection"]): void {
  if (mended.has(connection)) return;
  mended.add(connection);
  const reader = connection as unknown as FrameReader;
  if (!Buffer.isBuffer(reader.unparsed?.bytes)) throw new Error("this version of amqplib is not supported");
  const recvFrame = reader.recvFrame.bind(reader);
  reader.recvFrame = () => {
    const { bytes } = reader.unparsed;
    // When the frame is not all here yet, amqplib reads more and comes back through this function.
    const isWholeHeader =
      bytes[0] === contentHeaderFrame && bytes.length > 7 && bytes.length > 7 + bytes.readUInt32BE(3);
    const frame = recvFrame();
    if (isWholeHeader && frame !== false) mendProperties(frame.fields, bytes.subarray(flagsOffset));
    return frame;
  };
}

/** `bytes` starts at the property flags, and amqplib has already found it well formed. */
function mendProperties(properties: MessageProperties, bytes: Buffer): void {
  const flags = bytes.readUInt16BE(0);
  let offset = 2;
  const take = (size: number): Buffer => {
    offset += size;
    return bytes.subarray(offset - size, offset);
  };
  const shortString = (): Buffer => take(take(1).readUInt8());
  for (const bit of [flag.contentType, flag.contentEncoding]) if (flags & bit) shortString();
  if (flags & flag.headers) mendHeaders(properties.headers as Container, take(take(4).readUInt32BE()));
  for (const bit of oneByteFlags) if (flags & bit) take(1);
  for (const bit of shortStringFlagsBeforeId) if (flags & bit) shortString();
  const id = flags & flag.messageId ? shortString() : undefined;
  if (id && !isUtf8(id)) properties.headers = { ...properties.headers, [rawMessageIdHeader]: Buffer.from(id) };
}

function mendHeaders(headers: Container, table: Buffer): void {
  // A list that grows, and no recursion: the nesting is the publisher's choice.
  const containers: [unknown, Buffer][] = [[headers, table]];
  for (const [decoded, bytes] of containers) {
    const tagged = decoded as Container;
    const container = (tagged["!"] === "table" ? tagged.value : decoded) as Container;
    for (const [name, [type, value]] of entriesOf(bytes, Array.isArray(container))) {
      if (type === "F" || type === "A") containers.push([container[name], value]);
      else if (type === "S" && !isUtf8(value)) container[name] = Buffer.from(value);
      else if ((type === "l" || type === "L") && !Number.isSafeInteger(container[name])) {
        container[name] = { "!": "int64", value: value.readBigInt64BE() };
      } else if (type === "T" && value.readBigUInt64BE() > Number.MAX_SAFE_INTEGER) {
        container[name] = { "!": "timestamp", value: value.readBigUInt64BE() };
      }
    }
  }
}

function entriesOf(bytes: Buffer, isArray: boolean): Map<string | number, [type: string, value: Buffer]> {
  const entries = new Map<string | number, [string, Buffer]>();
  for (let offset = 0; offset < bytes.length; ) {
    const typeAt = isArray ? offset : offset + 1 + bytes.readUInt8(offset);
    const name = isArray ? entries.size : bytes.toString("utf8", offset + 1, typeAt);
    const type = bytes.toString("latin1", typeAt, typeAt + 1);
    const start = typeAt + (type in fixedBytes ? 1 : 5);
    offset = start + (fixedBytes[type] ?? bytes.readUInt32BE(typeAt + 1));
    entries.set(name, [type, bytes.subarray(start, offset)]);
  }
  return entries;
}

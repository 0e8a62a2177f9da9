import { getU32, putU32, WireError, Writer } from "./bytes.js";

export const PROTOCOL_VERSION = 1;

/** Which part of Flockwork a message belongs to. Each system numbers its own message types. */
export const System = { cache: 1, lock: 2, worker: 3 } as const;

/** Why a request got no answer from its handler. With any but `ok`, the body is a line of UTF-8 for people. */
export const TransportError = {
  ok: 0,
  badRequest: 1,
  unsupportedVersion: 2,
  unknownType: 3,
  tooLarge: 4,
  overloaded: 5,
  /** The deadline passed before the request ran. */
  expired: 6,
  draining: 7,
  /** The store is out of reach, and nothing was applied. */
  storeUnavailable: 8,
  /** The store or a worker was lost while it had the request, which may have been applied. */
  outcomeUnknown: 9,
  internal: 10,
  noWorkers: 11,
  /** The deadline passed while a worker had the request, which may have been applied. */
  timedOut: 12,
} as const;
export type TransportError = (typeof TransportError)[keyof typeof TransportError];

/** Where each fixed field lies. The three texts follow in the order of their lengths. Numbers are big-endian. */
export const HeaderOffset = {
  version: 0,
  system: 1,
  type: 2,
  error: 3,
  flags: 4,
  sessionIdLength: 5,
  requestIdLength: 6,
  operationIdLength: 7,
  tag: 8,
  timeoutMs: 12,
} as const;
export const FIXED_HEADER_BYTES = 16;
export const DATA_ERROR_FLAG = 1;
const ABSOLUTE_FLAG = 2;

/** One header serves both directions. An empty text is an absent one. */
export interface Header {
  system: number;
  type: number;
  /** A TransportError; 0 in a request. */
  error: number;
  /** The request was handled, and the body says why it has no result. */
  dataError: boolean;
  /** Chosen by the caller and echoed in the reply, to match the two. */
  tag: number;
  /** How long the caller will still wait; 0 leaves it to the receiver. */
  timeoutMs: number;
  /** `timeoutMs` is not a span, but the moment at which it ends on the receiver's clock. See PeerClock. */
  absolute: boolean;
  sessionId: string;
  /** Passed through to logs and to the backend. */
  requestId: string;
  /** Unique to a message that writes, and the same in each retry of it, so that it applies once. */
  operationId: string;
}

export type HeaderFields = Pick<Header, "system" | "type"> & Partial<Header>;

export function writeHeader(writer: Writer, header: HeaderFields): void {
  const at = writer.claim(FIXED_HEADER_BYTES);
  const sessionIdLength = writeText(writer, "session id", header.sessionId);
  const requestIdLength = writeText(writer, "request id", header.requestId);
  const operationIdLength = writeText(writer, "operation id", header.operationId);
  const { buffer } = writer;
  buffer[at + HeaderOffset.version] = PROTOCOL_VERSION;
  buffer[at + HeaderOffset.system] = header.system;
  buffer[at + HeaderOffset.type] = header.type;
  buffer[at + HeaderOffset.error] = header.error ?? 0;
  buffer[at + HeaderOffset.flags] = (header.dataError ? DATA_ERROR_FLAG : 0) | (header.absolute ? ABSOLUTE_FLAG : 0);
  buffer[at + HeaderOffset.sessionIdLength] = sessionIdLength;
  buffer[at + HeaderOffset.requestIdLength] = requestIdLength;
  buffer[at + HeaderOffset.operationIdLength] = operationIdLength;
  putU32(buffer, at + HeaderOffset.tag, header.tag ?? 0);
  putU32(buffer, at + HeaderOffset.timeoutMs, header.timeoutMs ?? 0);
}

function writeText(writer: Writer, name: string, text: string | undefined): number {
  if (!text) return 0;
  const size = writer.utf8(text);
  if (size > 0xff) throw new WireError(`the ${name} is ${size} bytes long, and the limit is 255`);
  return size;
}

export function encodeHeader(header: HeaderFields): Buffer {
  const writer = new Writer(64);
  writeHeader(writer, header);
  return writer.finish();
}

/** Says, without allocating, whether these bytes are exactly one header of this version, and if not why. */
export function checkHeader(bytes: Buffer, start = 0, end = bytes.length): TransportError {
  if (end - start < FIXED_HEADER_BYTES) return TransportError.badRequest;
  if (bytes[start + HeaderOffset.version] !== PROTOCOL_VERSION) return TransportError.unsupportedVersion;
  const texts =
    (bytes[start + HeaderOffset.sessionIdLength] as number) +
    (bytes[start + HeaderOffset.requestIdLength] as number) +
    (bytes[start + HeaderOffset.operationIdLength] as number);
  return start + FIXED_HEADER_BYTES + texts === end ? TransportError.ok : TransportError.badRequest;
}

/** Throws a WireError unless the bytes are exactly one header of this version. */
export function decodeHeader(bytes: Buffer, start = 0, end = bytes.length): Header {
  const fault = checkHeader(bytes, start, end);
  if (fault === TransportError.unsupportedVersion) {
    throw new WireError(`protocol version ${bytes[start]} is not supported; this side speaks ${PROTOCOL_VERSION}`);
  }
  if (fault) throw new WireError("the header's length does not match its fields");
  const flags = bytes[start + HeaderOffset.flags] as number;
  const sessionIdAt = start + FIXED_HEADER_BYTES;
  const requestIdAt = sessionIdAt + (bytes[start + HeaderOffset.sessionIdLength] as number);
  const operationIdAt = requestIdAt + (bytes[start + HeaderOffset.requestIdLength] as number);
  return {
    system: bytes[start + HeaderOffset.system] as number,
    type: bytes[start + HeaderOffset.type] as number,
    error: bytes[start + HeaderOffset.error] as number,
    dataError: (flags & DATA_ERROR_FLAG) !== 0,
    absolute: (flags & ABSOLUTE_FLAG) !== 0,
    tag: getU32(bytes, start + HeaderOffset.tag),
    timeoutMs: getU32(bytes, start + HeaderOffset.timeoutMs),
    sessionId: bytes.toString(undefined, sessionIdAt, requestIdAt),
    requestId: bytes.toString(undefined, requestIdAt, operationIdAt),
    operationId: bytes.toString(undefined, operationIdAt, end),
  };
}

/** The tag of a header that may be damaged or of another version, so that a refusal can still be matched. */
export function peekTag(bytes: Buffer, start = 0, end = bytes.length): number {
  return end - start < HeaderOffset.tag + 4 ? 0 : getU32(bytes, start + HeaderOffset.tag);
}

import { type Reader, WireError, type Writer } from "./bytes.js";

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json | undefined };
export type Value = Json | Uint8Array;

/** The first byte of a value. Its content runs from there to the end of the body. `buffer` is bytes too. */
export const ValueKind = { bytes: 0, json: 1, buffer: 2 } as const;

const MAX_DEPTH = 256;

/** Throws a WireError for anything that would not come back as it went in, such as a Date, a Map or NaN. */
export function writeValue(writer: Writer, value: unknown): void {
  if (value instanceof Uint8Array) {
    writer.u8(Buffer.isBuffer(value) ? ValueKind.buffer : ValueKind.bytes).bytes(value);
    return;
  }
  checkJson(value, 0);
  writer.u8(ValueKind.json).utf8(JSON.stringify(value));
}

/** Reads to the end of the body. Bytes are copied, so that a small value does not keep a whole batch alive. */
export function readValue(reader: Reader): Value {
  const kind = reader.u8();
  if (kind === ValueKind.bytes) return new Uint8Array(reader.bytes());
  if (kind === ValueKind.buffer) return Buffer.from(reader.bytes());
  if (kind !== ValueKind.json) throw new WireError(`unknown kind of value ${kind}`);
  try {
    return JSON.parse(reader.utf8());
  } catch {
    // The parser's own message quotes the value, which must not reach a log.
    throw new WireError("the value is not valid JSON");
  }
}

function checkJson(value: unknown, depth: number): void {
  if (typeof value === "string" || typeof value === "boolean" || value === null || Number.isFinite(value)) return;
  if (typeof value !== "object") throw notJson(typeof value === "number" ? String(value) : typeof value);
  if (depth === MAX_DEPTH) throw new WireError(`the value is circular, or nested deeper than ${MAX_DEPTH} levels`);
  if (Array.isArray(value)) {
    for (const member of value) checkJson(member, depth + 1);
    return;
  }
  // Object.prototype is recognised by having no prototype itself, since each vm context has its own.
  const prototype = Object.getPrototypeOf(value);
  if (prototype !== Object.prototype && prototype !== null && Object.getPrototypeOf(prototype) !== null) {
    throw notJson(value.constructor.name);
  }
  for (const key in value) {
    const member = (value as Record<string, unknown>)[key];
    if (member !== undefined) checkJson(member, depth + 1);
  }
}

function notJson(what: string): WireError {
  return new WireError(`a value must be JSON or one Uint8Array, and this one contains ${what}`);
}

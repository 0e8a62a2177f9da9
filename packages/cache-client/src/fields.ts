/// <reference lib="es2024.string" />
import { limits, type Writer, writeValue } from "@flockwork/wire";
import { badArgument, CacheError } from "./errors.js";

// On the wire an empty text or a 0 means "absent". These checks keep a caller's slip, such as an empty session id or a
// revision of NaN, from silently dropping the scope or the condition that they asked for.

export function text(name: string, value: unknown, maxBytes = 255): string {
  if (typeof value !== "string" || value === "") throw badArgument(`${name} must be a string that is not empty`);
  // UTF-8 cannot hold half of a surrogate pair, so two such texts would become one.
  if (!value.isWellFormed()) throw badArgument(`${name} must be well-formed Unicode`);
  if (value.length * 3 > maxBytes && Buffer.byteLength(value) > maxBytes) {
    throw badArgument(`${name} must be at most ${maxBytes} bytes long`);
  }
  return value;
}

export function optionalText(name: string, value: unknown): string {
  return value === undefined ? "" : text(name, value);
}

export function positive(name: string, value: unknown, max: number = limits.durationMs): number {
  if (typeof value === "number" && value > 0 && value <= max) return value;
  throw badArgument(`${name} must be a number above 0 and at most ${max}`);
}

export function optionalPositive(name: string, value: unknown, max?: number): number {
  return value === undefined ? 0 : positive(name, value, max);
}

export function putValue(writer: Writer, value: unknown): void {
  const start = writer.length + 1;
  writeValue(writer, value);
  const size = writer.length - start;
  if (size <= limits.valueBytes) return;
  const message = `the value takes ${size} bytes, and the limit is ${limits.valueBytes}`;
  throw new CacheError("VALUE_TOO_LARGE", message, { kind: "data" });
}

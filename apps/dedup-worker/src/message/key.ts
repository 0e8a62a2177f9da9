import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { SettingsError } from "@flockwork/service-kit/settings";
import type { Message } from "amqplib";
import { isLosslessNumber, parse, stringify } from "lossless-json";
import { rawMessageIdHeader } from "./exact-properties.js";

const digestPrefix = "sha256:";
/** A key travels in probes, logs and the job's environment. */
const longestPlainKeyBytes = 512;

/** A message's key, or undefined when it has none. */
export type KeyOf = (message: Pick<Message, "content" | "properties">) => string | undefined;

/** Reads the value of `--key`, and throws when it is not one of the known forms. Undefined is for `none`. */
export function keyReader(source: string): KeyOf | undefined {
  const read = readerFor(source);
  if (!read) return undefined;
  return (message) => {
    try {
      return read(message);
    } catch {
      // It is not JSON, or is nested too deeply. A throw would stop each worker in turn that was handed the message.
      return undefined;
    }
  };
}

function readerFor(source: string): KeyOf | undefined {
  const [, name] = /^header:(.+)$/is.exec(source) ?? [];
  if (name) return ({ properties }) => headerKey(own(properties.headers, name));
  if (/^json:\//i.test(source)) return jsonKeyReader(source.slice("json:".length));
  switch (source.toLowerCase()) {
    case "none":
      return undefined;
    case "body":
      return ({ content }) => digest(content);
    case "message-id":
      return ({ properties: { messageId, headers } }) =>
        headerKey((messageId?.includes("\ufffd") && headers?.[rawMessageIdHeader]) || messageId);
    default:
      throw new Error("expected message-id, header:NAME, json:/POINTER, body or none");
  }
}

/**
 * Ordinary text is its own key, so that `run`, `status` and PHP can name it. Any other id becomes a digest, and so
 * does text that looks like one: two ids never share a key.
 */
function idKey(id: Buffer): string | undefined {
  if (id.length === 0) return undefined;
  const text = id.length <= longestPlainKeyBytes && isUtf8(id) && !id.includes(0) ? id.toString() : undefined;
  return text === undefined || text.startsWith(digestPrefix) ? digest(id) : text;
}

/** The key that a user names, by a job's id or by the digest that `status` shows for it. */
export function namedKey(text: string): string {
  // Node has replaced the bytes that were not UTF-8, so two keys could have become one.
  if (text.includes("\ufffd")) throw new SettingsError("KEY: is not UTF-8");
  const key = /^sha256:[0-9a-f]{64}$/.test(text) ? text : idKey(Buffer.from(text));
  if (key === undefined) throw new SettingsError("KEY: is empty");
  return key;
}

function digest(bytes: Buffer): string {
  return digestPrefix + createHash("sha256").update(bytes).digest("hex");
}

function headerKey(value: unknown): string | undefined {
  if (Buffer.isBuffer(value)) return idKey(value);
  return valueKey(own(value, "!") === "int64" ? own(value, "value") : value);
}

function valueKey(value: unknown): string | undefined {
  if (value === undefined || value === null) return undefined;
  const text = typeof value === "string" ? value : (stringify(value) as string);
  // UTF-8 has no bytes for half a surrogate pair, which JSON can spell. 0xff keeps these apart from all real text.
  return idKey(/\p{Surrogate}/u.test(text) ? Buffer.from(`\uffff${text}`, "utf16le") : Buffer.from(text));
}

/** `pointer` is an RFC 6901 JSON pointer. */
function jsonKeyReader(pointer: string): KeyOf {
  const [, ...path] = pointer.split("/").map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
  const decoder = new TextDecoder("utf-8", { fatal: true });
  const find = (document: unknown): unknown => path.reduce(own, document);
  return ({ content }) => {
    const text = decoder.decode(content);
    const value = find(JSON.parse(text));
    if (value === undefined || typeof value === "string") return valueKey(value);
    // JSON.parse is far quicker, but rounds numbers.
    return valueKey(find(parse(text, null, { onDuplicateKey: ({ newValue }) => newValue })));
  };
}

function own(parent: unknown, name: string): unknown {
  const isContainer = typeof parent === "object" && parent !== null && !isLosslessNumber(parent);
  return isContainer && Object.prototype.propertyIsEnumerable.call(parent, name)
    ? Reflect.get(parent, name)
    : undefined;
}

import { randomUUID } from "node:crypto";

/** Every whole number of up to fifteen digits is exact. Digits that follow a quote or a letter are inside a string. */
const maybeInexact = /(?:^|[\s:,[])-?\d{16}/;
const stringOrNumber = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** JSON.parse, except that a whole number which a double would round becomes a bigint. */
export function parseExactJson(json: string): unknown {
  if (!maybeInexact.test(json)) return JSON.parse(json);
  // Node.js 20 does not show a reviver the source text, so such numbers pass through it as marked strings.
  const mark = randomUUID();
  const marked = json.replace(stringOrNumber, (token) =>
    /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${mark}${token}"` : token,
  );
  if (marked.length === json.length) return JSON.parse(json);
  return JSON.parse(marked, (_, value) =>
    typeof value === "string" && value.startsWith(mark) ? BigInt(value.slice(mark.length)) : value,
  );
}

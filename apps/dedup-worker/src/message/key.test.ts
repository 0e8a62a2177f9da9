import fc from "fast-check";
import { expect, test } from "vitest";
import { keyReader, namedKey } from "./key.js";

const keyOf = (source: string, body: string | Buffer, properties = {}) =>
  keyReader(source)?.({ content: Buffer.from(body), properties: properties as never });
const headerKey = (id: unknown) => keyOf("header:id", "", { headers: { id } });

test.each([
  ["json:/id", '{"id":"заказ/../42"}', "заказ/../42"],
  ["json:/id", '\ufeff{"id":42}\r\n', "42"],
  ["json:/id", '{"id":9007199254740993}', "9007199254740993"],
  ["json:/id", '{"id":1.0000000000000000001}', "1.0000000000000000001"],
  ["json:/id", '{"id":1,"id":2}', "2"],
  ["json:/id", '{"id":[7, {"a":9007199254740993}]}', '[7,{"a":9007199254740993}]'],
  ["json:/a~1b/1/~0", '{"a/b":[0,{"~":"x"}]}', "x"],
  ["json:/id", '{"id":0}', "0"],
])("%s of %s", (source, body, key) => expect(keyOf(source, body)).toBe(key));

test.each([
  ["json:/id", '{"id":null}'],
  ["json:/id", '{"id":""}'],
  ["json:/id", "not JSON"],
  ["json:/id", Buffer.from('{"id":"\xff"}', "latin1")],
  ["json:/constructor", "{}"],
  ["json:/length", "[1]"],
  ["json:/id/value", '{"id":1}'],
  ["json:/id", `{"id":1,"deep":${"[".repeat(1e5)}`],
  ["header:toString", ""],
  ["message-id", ""],
])("no key by %s, case %#", (source, body) => expect(keyOf(source, body, { headers: {} })).toBeUndefined());

test("an id is the same key as text, as a number and as bytes", () => {
  expect([42, "42", Buffer.from("42"), { "!": "int64", value: 42n }].map(headerKey)).toEqual(Array(4).fill("42"));
});

test("distinct ids never become one key, and each key fits in an environment", () => {
  const bytes = fc.uint8Array({ maxLength: 3 }).map((id) => Buffer.from([...id].map((byte) => byte & 0xc1)));
  const long = fc.nat(9).map((last) => Buffer.from("x".repeat(200_000) + last));
  fc.assert(
    fc.property(fc.uniqueArray(fc.oneof(bytes, long), { selector: (id) => id.toString("hex") }), (ids) => {
      const keys = ids.flatMap((id) => headerKey(id) ?? []);
      expect(new Set(keys).size).toBe(ids.filter((id) => id.length > 0).length);
      for (const key of keys) expect(key).toMatch(/^[^\0\ufffd]{1,512}$/);
    }),
    { seed: 1, numRuns: 50 },
  );
});

test("text that spells another id's key has a key of its own", () => {
  const key = headerKey(Buffer.of(0xff));
  expect(headerKey(key)).not.toBe(key);
});

test("halves of surrogate pairs stay apart", () => {
  const keys = ["\\ud800", "\\ud801", "\\ufffd"].map((id) => keyOf("json:/id", `{"id":"${id}"}`));
  expect(new Set(keys.map((key) => Buffer.from(key as string).toString("hex"))).size).toBe(3);
});

test("a header that is nested too deeply to write out is no key, and no crash", () => {
  const nested = Array.from({ length: 20_000 }).reduce((inner) => [inner], []);
  expect(headerKey(nested)).toBeUndefined();
});

test.each(["report-42", "x".repeat(513), "sha256:abc"])("a user can name a job by its id or its key: case %#", (id) => {
  const key = headerKey(id) as string;
  expect([namedKey(id), namedKey(key)]).toEqual([key, key]);
});

test("a named key is text, and not empty", () => {
  expect(() => namedKey("caf\ufffd")).toThrow("KEY: is not UTF-8");
  expect(() => namedKey("")).toThrow("KEY: is empty");
});

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  BatchReader,
  BatchWriter,
  checkHeader,
  clockReading,
  deadlineOf,
  decodeHeader,
  encodeHeader,
  encodeKey,
  generateKeyPair,
  isKey,
  keyPairOf,
  MAX_TIMEOUT_MS,
  PeerClock,
  Reader,
  readValue,
  WireError,
  Writer,
  writeValue,
} from "./index.js";

fc.configureGlobal({ seed: 20, numRuns: 300 });

const byte = fc.nat(255);
const u32 = fc.integer({ min: 0, max: 2 ** 32 - 1 });
const text = fc.oneof(fc.string({ maxLength: 255 }), fc.string({ unit: "binary", maxLength: 63, size: "max" }));
const bytes = fc.uint8Array({ maxLength: 600, size: "max" }).map((array) => Buffer.from(array));
const header = fc.record({
  system: byte,
  type: byte,
  error: byte,
  dataError: fc.boolean(),
  absolute: fc.boolean(),
  tag: u32,
  timeoutMs: u32,
  sessionId: text,
  requestId: text,
  operationId: text,
});
const items = fc.array(fc.tuple(header, bytes));

const pack = (pairs) => pairs.reduce((batch, [head, body]) => batch.add(head, body), new BatchWriter(1)).finish();
function unpack(batch) {
  const pairs = [];
  for (const item = new BatchReader(batch); item.next(); ) pairs.push([item.header(), item.bytes()]);
  return pairs;
}

describe("a header", () => {
  test("is laid out as the protocol page says", () => {
    const fields = { system: 1, type: 17, tag: 7, timeoutMs: 5000, sessionId: "abc", requestId: "é", dataError: true };
    expect(encodeHeader(fields).toString("hex")).toBe("01011100010302000000000700001388616263c3a9");
  });

  test("reads back as it was written", () => {
    fc.assert(fc.property(header, (fields) => void expect(decodeHeader(encodeHeader(fields))).toEqual(fields)));
  });

  test("is refused when it is cut short or runs on", () => {
    const property = fc.property(header, fc.nat(), (fields, cut) => {
      const whole = encodeHeader(fields);
      expect(checkHeader(whole.subarray(0, cut % whole.length))).not.toBe(0);
      expect(() => decodeHeader(Buffer.concat([whole, Buffer.of(0)]))).toThrow(WireError);
    });
    fc.assert(property);
  });

  test("names a text that does not fit, and a version that is not ours", () => {
    expect(() => encodeHeader({ system: 1, type: 1, requestId: "é".repeat(128) })).toThrow(/request id is 256 bytes/);
    expect(() => decodeHeader(Buffer.alloc(16, 2))).toThrow(/version 2/);
  });
});

describe("a batch", () => {
  test("reads back as it was written", () => {
    fc.assert(fc.property(items, (pairs) => void expect(unpack(pack(pairs))).toEqual(pairs)));
  });

  test("that is cut short gives whole items or an error, never part of an item", () => {
    const property = fc.property(items, fc.nat(), (pairs, cut) => {
      const whole = pack(pairs);
      const part = whole.subarray(0, cut % (whole.length + 1));
      const kept = pairs.findLastIndex((_, last) => pack(pairs.slice(0, last + 1)).length <= part.length) + 1;
      if (pack(pairs.slice(0, kept)).length === part.length) expect(unpack(part)).toEqual(pairs.slice(0, kept));
      else expect(() => unpack(part)).toThrow(WireError);
    });
    fc.assert(property, { numRuns: 100 });
  });

  test("with a byte changed is read or refused, and fails in no other way", () => {
    const property = fc.property(items, fc.nat(), byte, (pairs, at, value) => {
      const damaged = pack(pairs);
      damaged[at % damaged.length] = value;
      try {
        return unpack(damaged).every(([, body]) => damaged.includes(body));
      } catch (error) {
        return error instanceof WireError;
      }
    });
    fc.assert(property);
  });

  test("keeps a reader inside its own item", () => {
    const item = new BatchReader(
      new BatchWriter().add({ system: 1, type: 1 }, Buffer.of(9)).add({ system: 1, type: 1 }).finish(),
    );
    item.next();
    expect(() => item.text8()).toThrow(WireError);
  });
});

test("fields read back as they were written", () => {
  const long = fc.string({ unit: "binary", maxLength: 2000, size: "max" });
  const property = fc.property(byte, u32, fc.double(), text, long, (...fields) => {
    const [a, b, c, d, e] = fields;
    const reader = new Reader(new Writer(0).u8(a).u32(b).f64(c).text8(d).text16(e).finish());
    expect([reader.u8(), reader.u32(), reader.f64(), reader.text8(), reader.text16(), reader.remaining]).toEqual([
      ...fields,
      0,
    ]);
  });
  fc.assert(property);
});

describe("a value", () => {
  const roundTrip = (value) => {
    const writer = new Writer();
    writeValue(writer, value);
    return readValue(new Reader(writer.finish()));
  };

  test("comes back as it went in", () => {
    const json = fc.json({ stringUnit: "binary" }).map((source) => JSON.parse(source));
    fc.assert(
      fc.property(
        fc.oneof(json, bytes, fc.uint8Array()),
        (value) => void expect(roundTrip(value)).toStrictEqual(value),
      ),
    );
  });

  const circular = {};
  circular.self = circular;
  test.each([
    [undefined],
    [Number.NaN],
    [1n],
    [new Date()],
    [{ a: new Map() }],
    [[undefined]],
    [{ a: Buffer.of(1) }],
    [circular],
  ])("is refused when it would not: %o", (value) => expect(() => roundTrip(value)).toThrow(WireError));

  test("that is not JSON is not quoted in the error", () => {
    expect(() => readValue(new Reader(Buffer.from("\x01secret")))).toThrow(/^the value is not valid JSON$/);
  });
});

describe("a deadline", () => {
  test("as a span has a default and a limit", () => {
    const spans = [0, 70, 2 ** 32 - 1].map((timeoutMs) => deadlineOf({ timeoutMs, absolute: false }, 1000));
    expect(spans).toEqual([6000, 1070, 1000 + MAX_TIMEOUT_MS]);
  });

  test("on the receiver's clock is never late, however far apart the clocks and however long the way", () => {
    const delay = fc.nat(100_000);
    const property = fc.property(
      u32,
      fc.array(delay, { minLength: 1 }),
      delay,
      delay,
      (skew, delays, timeoutMs, transitMs) => {
        const clock = new PeerClock();
        const now = 200_000;
        for (const delayMs of delays) clock.observe(clockReading(now + skew - delayMs), now);
        const header = { timeoutMs: clock.readingAt(now + timeoutMs), absolute: true };
        const earlyMs = now + timeoutMs - (deadlineOf(header, now + skew + transitMs) - skew);
        expect(earlyMs).toBe(Math.min(...delays));
      },
    );
    fc.assert(property);
  });

  test("follows a peer whose clock runs slow", () => {
    const clock = new PeerClock();
    for (let now = 0; now <= 1_000_000; now += 2000) clock.observe(Math.floor(now * 0.9995), now);
    expect(clock.readingAt(1_000_000)).toBe(999_500);
  });
});

test("keys are Z85, and the public one follows from the secret", () => {
  expect(encodeKey(Buffer.from("864fd26fb559f75b", "hex"))).toBe("HelloWorld");
  const pair = generateKeyPair();
  expect(keyPairOf(pair.secretKey)).toEqual(pair);
  expect([pair.publicKey, pair.secretKey].map(isKey)).toEqual([true, true]);
  expect(["", "a".repeat(39), "a".repeat(41), "#".repeat(40), "~".repeat(40), undefined].filter(isKey)).toEqual([]);
});

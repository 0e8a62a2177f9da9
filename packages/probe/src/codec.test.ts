import fc from "fast-check";
import { expect, test } from "vitest";
import { decode, encode, type WireMessage } from "./codec.js";

const lock = "a".repeat(64);
const holder = { state: "running", lock, host: "h", key: "月\ud800", run: "r", member: "m" } as const;
const after = { lock, run: "r", member: "m", copy: "c" };
const receipt = { run: "r", verdict: { action: "nack", requeue: true, cause: "exit 1" }, heir: "c" } as const;
const messages: WireMessage[] = [
  { type: "hello", fresh: true },
  { type: "probe", lock, after },
  { type: "follow", after },
  { type: "status" },
  { type: "free" },
  { type: "held", holder },
  { type: "receipt", receipt },
  { type: "unknown" },
  { type: "report", member: { id: "m", role: "run", host: "h", pid: 1, since: 2 }, locks: [holder] },
  { type: "ping", sequence: 3 },
  { type: "running", span: { ...holder, until: 4 } },
  { type: "ended", receipt },
  { type: "goodbye" },
  { type: "missed" },
];

test.each(messages)("$type comes back as it went in", (message) => {
  expect(decode(encode(message))).toEqual(message);
});

test('"free" is the bytes that the docs give', () => {
  expect(encode({ type: "free" }).toString("hex")).toBe(`001000000000010220${"00".repeat(13)}`);
});

test("a message of a newer version is refused by name", () => {
  const bytes = Buffer.from(encode({ type: "free" }));
  bytes[6] = 2;
  expect(() => decode(bytes)).toThrow(/protocol version 2/);
});

test('an answer with a body is never read as "free", however it is damaged or cut', () => {
  const answers = fc.constantFrom(encode({ type: "held", holder }), encode({ type: "receipt", receipt }));
  const damage = fc.property(answers, fc.nat(30), fc.nat(255), fc.nat(400), (answer, at, byte, length) => {
    const bytes = Buffer.from(answer).fill(byte, at, at + 1);
    try {
      return decode(bytes.subarray(0, length)).type !== "free";
    } catch {
      return true;
    }
  });
  fc.assert(damage, { seed: 1, numRuns: 3000 });
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { type Mark, onHeld, onReceipt, onVerdict, type Policy } from "./settle.js";

const policy: Policy = { retryDelayMs: 1000, maxRetryDelayMs: 5000, recheckIntervalMs: 5000 };
const after = { lock: "key", run: "run", member: "m" };
const retry = { action: "nack", requeue: true } as const;
const done = { run: "run", verdict: { action: "ack" } } as const;

test("L1: only a first delivery is dropped, only for a live delivery, and a deferred copy is never stamped", () => {
  const maybe = <T>(value: fc.Arbitrary<T>) => fc.option(value, { nil: undefined });
  const digest = fc.constantFrom("x", "y");
  const mark = maybe(fc.record({ failures: fc.nat(2), deferred: fc.boolean(), redelivered: fc.boolean() }));
  const copies = fc.record({ redelivered: fc.boolean(), digest, mark });
  const messages = maybe(fc.record({ digest, live: fc.boolean() }));
  const policies = maybe(fc.constantFrom("drop" as const, "defer" as const));
  const property = fc.property(copies, messages, policies, (copy, message, onDuplicate) => {
    const step = onHeld(copy, { ...after, state: "running", host: "h", message }, { ...policy, onDuplicate }, "c", 0);
    if (step.step !== "park")
      return !copy.redelivered && !copy.mark && message?.live === true && onDuplicate !== "defer";
    expect(step.mark.failures).toBe(copy.mark?.failures ?? 0);
    return !(step.mark.stamp && (copy.mark?.deferred || !message));
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("a receipt settles only a copy with its stamp", () => {
  const step = (mark: Partial<Mark>, heir?: string) =>
    onReceipt({ failures: 0, ...mark }, { ...done, heir }, policy, 0).step;
  expect(step({ after, stamp: "any" })).toBe("ack");
  expect(step({ after: { ...after, run: "earlier" }, stamp: "any" })).toBe("return");
  expect(step({ after, deferred: true })).toBe("return");
  expect(step({ after: { ...after, copy: "c" }, stamp: "heir" }, "c")).toBe("ack");
  expect(step({ after: { ...after, copy: "c" }, stamp: "heir" }, "another")).toBe("return");
});

test("a retry drops its stamp, and waits twice as long each time, up to the limit", () => {
  const steps = [0, 1, 2, 3, 5000].map((failures) => onVerdict({ failures, after, stamp: "any" }, retry, policy, 0));
  const expected = [1, 2, 3, 4, 5001].map((failures, n) => ({ failures, notBefore: Math.min(1000 * 2 ** n, 5000) }));
  expect(steps).toEqual(expected.map((mark) => ({ step: "park", mark })));
  expect(onVerdict({ failures: 2 }, retry, { ...policy, maxAttempts: 3 }, 0)).toEqual({ step: "fail", attempts: 3 });
});

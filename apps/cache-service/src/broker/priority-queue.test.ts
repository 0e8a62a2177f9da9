import { LANES } from "@flockwork/wire";
import fc from "fast-check";
import { expect, test } from "vitest";
import { isBackendLane, PriorityQueue } from "./priority-queue.js";

const limits = { count: 8, bytes: 100 };
const lane = fc.constantFrom(...LANES);
const offer = fc.record({ lane, bytes: fc.integer({ min: 1, max: 40 }), deadline: fc.nat(100) });
const step = fc.oneof(
  { weight: 4, arbitrary: fc.record({ offer }) },
  { weight: 1, arbitrary: fc.record({ take: lane, now: fc.nat(100) }) },
  { weight: 1, arbitrary: fc.record({ remove: fc.nat() }) },
);

const bytesOf = (entries) => entries.reduce((sum, { bytes }) => sum + bytes, 0);
const within = (entries, share) => entries.length <= limits.count * share && bytesOf(entries) <= limits.bytes * share;
const allowed = (entries) =>
  within(entries, 1) &&
  within(
    entries.filter((entry) => isBackendLane(entry.lane)),
    0.5,
  );

test("the queue keeps its bounds and its order, sheds only warm-ups, and accounts for every entry", () => {
  const property = fc.property(fc.array(step, { maxLength: 80, size: "max" }), (steps) => {
    let waiting = [];
    const leave = (entry) => {
      expect(waiting).toContain(entry);
      waiting = waiting.filter((other) => other !== entry);
    };
    let dropped = [];
    const queue = new PriorityQueue(limits, (entry, why) => dropped.push([entry, why]));
    for (const { offer, take, now, remove } of steps) {
      dropped = [];
      if (offer) {
        const entry = { ...offer };
        const firm = waiting.filter((other) => other.lane !== "warmUp" || entry.lane === "warmUp");
        expect(queue.offer(entry)).toBe(allowed([...firm, entry]));
        for (const [shed, why] of dropped) {
          expect([why, allowed([...waiting, entry])]).toEqual(["shed", false]);
          expect(shed).toBe(waiting.find((other) => other.lane === "warmUp"));
          leave(shed);
        }
        if (allowed([...firm, entry])) waiting.push(entry);
      } else if (take) {
        const taken = queue.take(take, now);
        expect(taken).toBe(waiting.find((entry) => entry.lane === take && entry.deadline > now));
        for (const [expired, why] of dropped) {
          expect([why, expired.deadline <= now]).toEqual(["expired", true]);
          leave(expired);
        }
        if (taken) leave(taken);
      } else if (waiting.length > 0) {
        const entry = waiting[remove % waiting.length];
        expect([queue.remove(entry), queue.remove(entry)]).toEqual([true, false]);
        leave(entry);
      }
      expect([queue.count, queue.bytes, allowed(waiting)]).toEqual([waiting.length, bytesOf(waiting), true]);
    }
  });
  fc.assert(property, { seed: 5, numRuns: 300 });
});

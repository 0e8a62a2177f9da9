import fc from "fast-check";
import { expect, test } from "vitest";
import { Ordering, Turn } from "./ordering.js";

test("a turn starts only after every earlier writer of its key has finished, and none waits for ever", () => {
  const call = fc.record({ key: fc.constantFrom("a", "b"), writes: fc.boolean() });
  // A number finishes some turn, started or not, as a reply or a timeout would.
  const property = fc.property(fc.array(fc.oneof(call, fc.nat()), { size: "medium" }), (steps) => {
    const start = ({ item }) => {
      item.started = true;
      expect(item.before.filter((turn) => !turn.finished)).toHaveLength(0);
    };
    const ordering = new Ordering(start);
    const open = [];
    for (const step of steps) {
      if (typeof step === "number") {
        for (const turn of open.splice(step % open.length, 1)) ordering.finish(turn);
      } else {
        const before = open.filter(({ item }) => item.writes && item.key === step.key);
        const turn = new Turn({ ...step, before, started: false }, ordering.writerOf(step.key));
        if (step.writes) ordering.wrote(turn, step.key);
        if (!turn.earlier) start(turn);
        open.push(turn);
      }
      expect(open[0]?.item.started ?? true).toBe(true);
    }
    for (const turn of open) ordering.finish(turn);
    expect(ordering.writerOf("a") ?? ordering.writerOf("b")).toBeUndefined();
  });
  fc.assert(property, { seed: 4, numRuns: 500 });
});

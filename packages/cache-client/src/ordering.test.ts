import fc from "fast-check";
import { expect, test } from "vitest";
import { Ordering, Turn } from "./ordering.js";

test("a turn starts only after every earlier writer of its keys has finished, and none waits for ever", () => {
  const touches = fc.array(fc.tuple(fc.constantFrom("a", "b", "c"), fc.boolean()), { maxLength: 3 });
  // A number finishes some turn, started or not, as a reply or a timeout would.
  const property = fc.property(fc.array(fc.oneof(touches, fc.nat()), { size: "medium" }), (steps) => {
    const ordering = new Ordering();
    const open = [];
    for (const step of steps) {
      if (typeof step === "number") {
        for (const { turn } of open.splice(step % open.length, 1)) ordering.finish(turn);
      } else {
        const before = open.filter(({ keys }) =>
          keys.some(([key, writes]) => writes && step.some(([own]) => own === key)),
        );
        const entry = { turn: new Turn(), keys: step, started: false };
        entry.turn.onStart = () => {
          entry.started = true;
          expect(before.filter(({ turn }) => !turn.finished)).toEqual([]);
        };
        for (const [key, writes] of step) ordering.touch(entry.turn, key, writes);
        if (entry.turn.earlier.size === 0) entry.turn.onStart();
        open.push(entry);
      }
      expect(open[0]?.started ?? true).toBe(true);
    }
  });
  fc.assert(property, { seed: 4, numRuns: 500 });
});

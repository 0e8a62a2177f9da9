import { expect, test } from "vitest";
import { type Rules, realRules, World } from "./simulation/world.js";

/** SIMULATION_SEED=N replays one schedule, and SIMULATION_SCHEDULES=N runs more of them. */
const { SIMULATION_SEED: onlySeed, SIMULATION_SCHEDULES: schedules = 10_000 } = process.env;

/** The first schedule that breaks a promise, as a story with its seed. */
function firstFailure(rules: Rules, first: number, last: number, kind = /./): string | undefined {
  for (let seed = first; seed <= last; seed++) {
    if (!kind.test(new World(seed, rules).run() ?? "")) continue;
    const story: string[] = [];
    const violation = new World(seed, rules, (line) => story.push(line)).run();
    return `${violation}\nReplay it with SIMULATION_SEED=${seed}\n${story.slice(0, 100).join("\n")}`;
  }
  return undefined;
}

test("L1 and L2 hold through crashes, drains, delays, reconnects, stalls, alarms and duplicates", {
  timeout: 0,
}, () => {
  const failure = firstFailure(realRules, Number(onlySeed ?? 1), Number(onlySeed ?? schedules));
  if (failure) expect.fail(failure);
});

test("without the tie-break, two hosts run one job", () => {
  const heard: Rules["heard"] = (message) =>
    message.type === "held" && message.holder.state === "claiming" ? { type: "free" } : message;
  expect(firstFailure({ ...realRules, heard }, 1, 1000, /^L2/)).toMatch(/^L2.*\nReplay it with SIMULATION_SEED=\d+/);
});

test("without parking, a job is lost", () => {
  const onHeld: Rules["onHeld"] = (...args) => {
    const step = realRules.onHeld(...args);
    return step.step === "park" && step.mark.stamp === "any" ? { step: "ack" } : step;
  };
  expect(firstFailure({ ...realRules, onHeld }, 1, 1000, /is lost/)).toMatch(/^L1: .* is lost/);
});

test("without receipts, a job repeats for ever", () => {
  const onReceipt: Rules["onReceipt"] = (mark) => realRules.onDue({ ...mark, after: undefined, stamp: undefined });
  expect(firstFailure({ ...realRules, onReceipt }, 1, 1000, /for ever/)).toMatch(/^L1: a job repeats/);
});

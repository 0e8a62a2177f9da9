import fc from "fast-check";
import { expect, test } from "vitest";
import { FetchQueue, WARM_UP_PATIENCE_MS } from "./fetch-queue.js";

function setUp(maxConcurrent: number, maxQueued: number) {
  const state = { now: 0, started: [] as string[], shed: [] as string[], running: [] as (() => void)[] };
  const queue = new FetchQueue({
    maxConcurrent,
    maxQueued,
    now: () => state.now,
    shed: (clientId) => state.shed.push(clientId),
    start(clientId, done) {
      state.started.push(clientId);
      state.running.push(done);
    },
  });
  const finishAll = () => {
    while (state.running.length > 0) state.running.shift()?.();
  };
  return { queue, state, finishAll };
}

test("reads go before warm-ups, and a read promotes its client's warm-up", () => {
  const { queue, state, finishAll } = setUp(1, 10);
  for (const id of ["first", "w1", "w2", "w3"]) queue.warmUp(id);
  expect([queue.read("r1"), queue.read("w3")]).toEqual([false, true]);
  finishAll();
  expect(state.started).toEqual(["first", "r1", "w3", "w1", "w2"]);
});

test("warm-ups leave a quarter of the slots to reads", () => {
  const { queue, state } = setUp(4, 10);
  for (const id of ["w1", "w2", "w3", "w4"]) queue.warmUp(id);
  queue.read("r1");
  expect(state.started).toEqual(["w1", "w2", "w3", "r1"]);
});

test("a full queue sheds its oldest warm-up, and so does time", () => {
  const { queue, state, finishAll } = setUp(1, 2);
  for (const id of ["first", "w1", "w2"]) queue.warmUp(id);
  queue.read("r1");
  expect(state.shed).toEqual(["w1"]);
  state.now = WARM_UP_PATIENCE_MS;
  finishAll();
  expect(state).toMatchObject({ started: ["first", "r1"], shed: ["w1", "w2"] });
});

test("in any order of events the limits hold, no read is shed, and no slot is idle while one waits", () => {
  const step = fc.tuple(fc.constantFrom("read", "warmUp", "cancel", "finish"), fc.constantFrom(..."abcdefgh"));
  const property = fc.property(fc.integer({ min: 1, max: 5 }), fc.array(step, { size: "medium" }), (slots, steps) => {
    const { queue, state, finishAll } = setUp(slots, 3);
    const reads = new Set<string>();
    for (const [action, id] of steps) {
      if (action === "read") reads.add(id);
      if (action === "cancel") reads.delete(id);
      if (action === "finish") state.running.shift()?.();
      else queue[action](id);
      for (const started of state.started.splice(0)) reads.delete(started);
      expect(state.shed.splice(0).filter((shed) => reads.has(shed))).toEqual([]);
      expect(state.running.length).toBeLessThanOrEqual(slots);
      expect(queue.size).toBeLessThanOrEqual(Math.max(3, reads.size));
      if (reads.size > 0) expect(state.running).toHaveLength(slots);
    }
    finishAll();
    expect(queue.size).toBe(0);
    expect(state.started).toEqual(expect.arrayContaining([...reads]));
  });
  fc.assert(property, { seed: 1 });
});

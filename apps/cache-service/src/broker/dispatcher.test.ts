import { BatchReader, BatchWriter, catalogue, System, TransportError } from "@flockwork/wire";
import { Registry } from "prom-client";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { LocalPool } from "../worker/pool.js";
import { Dispatcher } from "./dispatcher.js";
import { Job } from "./job.js";
import { BrokerMetrics } from "./metrics.js";

beforeEach(() => void vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] }));
afterEach(() => void vi.useRealTimers());

const errorName = (code) => Object.keys(TransportError).find((name) => TransportError[name] === code);
const type = catalogue.clientDataGet.type;

/** Two workers whose handlers do nothing until the test tells them to. */
function setUp(queueSize = 4) {
  const started = [];
  const heard = [];
  const handler = (request, replies) =>
    new Promise((free, crash) => started.push({ name: request.requestId, replies, free, crash }));
  const handlers = { store: handler, invalidate: handler, read: handler, warmUp: handler };
  const dispatcher = new Dispatcher({ count: queueSize, bytes: 2 ** 20 });
  dispatcher.addPool(new LocalPool({ capacity: 2, handlers, storeReady: () => true, logger: { error() {} } }));
  const metrics = new BrokerMetrics(new Registry());
  const submit = (name, lane, count = 1) => {
    const items = new BatchWriter();
    while (items.count < count) items.add({ system: System.cache, type, tag: items.count });
    const caller = {
      reply: (error) => heard.push(`${name} ${errorName(error)}`),
      answer(replies) {
        for (const item = new BatchReader(replies); item.next(); )
          heard.push(`${name}/${item.tag} ${errorName(item.error)}`);
      },
    };
    const now = performance.now();
    const request = { items: items.finish(), count, deadline: now + 1000, requestId: name, operationId: "" };
    dispatcher.submit(new Job(lane, request, caller, metrics, now), now);
  };
  return { dispatcher, submit, started, heard, names: () => started.map(({ name }) => name) };
}

test("backend work takes half of the workers and of the queue, and store calls pass it", () => {
  const { submit, names, heard } = setUp();
  for (const name of ["read1", "read2", "read3", "read4"]) submit(name, "read");
  submit("session", "store");
  expect(names()).toEqual(["read1", "session"]);
  expect(heard).toEqual(["read4 overloaded"]);
});

test("a free worker takes the most urgent lane first, and then the oldest", async () => {
  const { submit, started, names } = setUp(10);
  const lanes = { a: "store", b: "store", warm: "warmUp", read: "read", drop: "invalidate", c: "store", d: "store" };
  for (const [name, lane] of Object.entries(lanes)) submit(name, lane);
  for (const { free } of started) {
    free();
    await vi.advanceTimersByTimeAsync(0);
  }
  expect(names()).toEqual(["a", "b", "c", "d", "drop", "read", "warm"]);
});

test("C5: a slow item holds no worker, and is answered apart from its batch, once, by its deadline", async () => {
  const { dispatcher, submit, started, heard } = setUp();
  submit("batch", "read", 3);
  const [{ replies, free }] = started;
  replies.result({ type, tag: 1 });
  free();
  await vi.advanceTimersByTimeAsync(500);
  expect([heard, dispatcher.stats().busyWorkers]).toEqual([["batch/1 ok"], 0]);
  replies.result({ type, tag: 2 });
  await vi.advanceTimersByTimeAsync(500);
  replies.result({ type, tag: 0 });
  await vi.advanceTimersByTimeAsync(500);
  expect([heard, dispatcher.openJobs]).toEqual([["batch/1 ok", "batch/2 ok", "batch/0 timedOut"], 0]);
});

test("C5: at the deadline a caller hears whether its request ever ran", async () => {
  const { submit, started, heard, names } = setUp();
  for (const name of ["a", "b", "queued"]) submit(name, "store");
  await vi.advanceTimersByTimeAsync(1000);
  expect(heard).toEqual(["a timedOut", "b timedOut", "queued expired"]);
  started[0].free();
  await vi.advanceTimersByTimeAsync(0);
  expect(names()).toEqual(["a", "b"]);
});

test("a handler that throws fails its own message, and its worker goes on", async () => {
  const { submit, started, heard, names } = setUp();
  for (const name of ["a", "b", "c"]) submit(name, "store");
  started[0].crash(new Error("bug"));
  await vi.advanceTimersByTimeAsync(0);
  expect([heard, names()]).toEqual([["a internal"], ["a", "b", "c"]]);
});

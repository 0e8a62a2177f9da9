import { Member } from "@flockwork/probe";
import { createLogger } from "@flockwork/service-kit";
import { type Rabbit, startRabbit, until } from "@flockwork/testkit";
import { Registry } from "prom-client";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { Consumer, type ConsumerOptions, type Job } from "../src/consumer/index.js";
import { Farm } from "./farm.js";
import { parkingQueue } from "./lock-checks.js";

let rabbit: Rabbit;
beforeAll(async () => {
  rabbit = await startRabbit();
});
afterAll(() => rabbit.stop());

/** A consumer in this process, for what no flag can set and for more jobs than it is quick to spawn. */
async function consume(options: Partial<ConsumerOptions>) {
  const farm = new Farm(rabbit);
  const registry = new Registry();
  await farm.declare();
  const consumer = new Consumer({
    ...{ broker: { url: rabbit.url }, queue: farm.queue, namespace: farm.queue, lockDir: farm.dir, concurrency: 1 },
    ...{ probeTimeoutMs: 1000, recheckIntervalMs: 2000, retryDelayMs: 10, maxRetryDelayMs: 10 },
    keyOf: (message) => message.properties.messageId,
    declare: async () => {},
    run: async () => ({ verdict: { action: "ack" } }),
    log: createLogger({ service: "test", level: "silent" }),
    registry,
    ...options,
  });
  const ended = consumer.run();
  const stop = () => {
    consumer.drain();
    return ended;
  };
  onTestFinished(() => consumer.abort());
  const metric = async (name: string) => {
    const values = (await registry.getSingleMetric(name)?.get())?.values ?? [];
    return values.reduce((sum, { value }) => sum + value, 0);
  };
  const left = async () => (await farm.depth()) + (await farm.depth(parkingQueue(farm)));
  return { farm, metric, left, stop };
}

test("a long job's delivery is swapped for a parked copy before any ack timeout, and its slot stays taken", async () => {
  const started: unknown[] = [];
  let ending = false;
  const { farm, metric, left, stop } = await consume({
    parkAfterMs: 50,
    async run({ key }) {
      started.push(key);
      await until("the test ends the job", () => ending);
      return { verdict: { action: "ack" } };
    },
  });
  await farm.send("long");
  await farm.send("next");
  await until("its message is parked", () => metric("dedup_parked_copies"));
  expect(await farm.depth()).toBe(1);
  ending = true;
  await until("both are done", async () => (await metric("dedup_jobs_total")) === 2);
  await stop();
  expect(started).toEqual(["long", "next"]);
  expect(await left()).toBe(0);
});

test("2,000 parked copies, far more than a worker holds, neither hide one that is due nor get lost", async () => {
  const { farm, metric, left, stop } = await consume({ concurrency: 50 });
  const holder = await Member.join({ url: rabbit.url, namespace: farm.queue, lockDir: farm.dir, probeTimeoutMs: 1000 });
  onTestFinished(() => holder.close());
  const keys = Array.from({ length: 2000 }, (_, n) => `key-${n}`);
  const locks = [];
  for (let n = 0; n < keys.length; n += 100)
    locks.push(...(await Promise.all(keys.slice(n, n + 100).map((key) => holder.acquire(key)))));
  await farm.channel((channel) => {
    for (const messageId of keys) channel.sendToQueue(farm.queue, Buffer.alloc(100), { messageId });
  });
  await until("all are parked", async () => (await metric("dedup_parked_total")) === 2000, 60_000);
  expect(await metric("dedup_parked_copies")).toBeLessThanOrEqual(128);

  const last = locks.at(-1);
  if (last?.acquired) last.lock.release();
  await until("the last one runs", async () => (await metric("dedup_jobs_total")) === 1);
  for (const each of locks) if (each.acquired) each.lock.release();
  await until("all have run", async () => (await metric("dedup_jobs_total")) >= 2000, 90_000);
  await until("none is left", async () => !(await metric("dedup_parked_copies")) && !(await left()));
  await stop();
  expect([await metric("dedup_jobs_total"), await left()]).toEqual([2000, 0]);
});

test("a parked copy whose label is of a newer version is run, and none of the label is believed", async () => {
  const jobs: Job[] = [];
  const { farm, metric, left, stop } = await consume({
    async run(job) {
      jobs.push(job);
      return { verdict: { action: "ack" } };
    },
  });
  await until("the parking queue is there", async () => (await left()) === 0);
  const origin = { exchange: "", routingKey: farm.queue, redelivered: false, hasHeaders: true };
  const label = { v: 2, queue: farm.queue, mark: { failures: 5, discard: "reject" }, origin, deaths: [0, 0] };
  const headers = { tenant: "a", "x-flockwork": JSON.stringify(label) };
  await farm.channel((channel) =>
    channel.sendToQueue(parkingQueue(farm), Buffer.alloc(0), { messageId: "new", headers }),
  );
  await until("it has run", () => metric("dedup_jobs_total"));
  await until("none is left", async () => !(await metric("dedup_parked_copies")) && !(await left()));
  await stop();
  expect(jobs).toMatchObject([{ key: "new", attempt: 1 }]);
  expect(jobs[0]?.message.properties.headers).toEqual({ tenant: "a" });
});

test("a message whose headers leave no room for a label is retried in place, and never lost", async () => {
  let runs = 0;
  const { farm, metric, left, stop } = await consume({
    run: async () => ({ verdict: ++runs === 1 ? { action: "nack", requeue: true } : { action: "ack" } }),
  });
  await farm.send("large", "", { headers: { trace: "x".repeat(65_500) } });
  await until("it has run twice", async () => (await metric("dedup_jobs_total")) === 2);
  await stop();
  expect([runs, await left()]).toEqual([2, 0]);
});

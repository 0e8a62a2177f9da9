import { setTimeout as sleep } from "node:timers/promises";
import { type Rabbit, startRabbit, until } from "@flockwork/testkit";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { Farm } from "./farm.js";
import { expectNothingLeft, logged, member, parkingQueue, untilLogged } from "./lock-checks.js";

const ACK_TIMEOUT_MS = 1500;
const flags = { "probe-timeout": "500ms", "recheck-interval": "1s" };
let rabbit: Rabbit;

beforeAll(async () => {
  rabbit = await startRabbit({
    config: { consumer_timeout: ACK_TIMEOUT_MS },
    advancedConfig: "[{rabbit, [{channel_tick_interval, 200}]}].",
  });
});
afterAll(() => rabbit.stop());

const outlastTimeouts = (count: number) => sleep(count * ACK_TIMEOUT_MS);

describe.each(["classic", "quorum"])("L1 and L2 past the ack timeout, on a %s queue", (type) => {
  /** A quorum queue here dead-letters a message on its third delivery. */
  async function newFarm(more = {}) {
    const farm = new Farm(rabbit, { ...flags, ...more });
    const dead = `${farm.queue}.dead`;
    await farm.declare({}, dead);
    const args = { "x-queue-type": type, ...(type === "quorum" && { "x-delivery-limit": 1 }) };
    await farm.declare({ deadLetterExchange: "", deadLetterRoutingKey: dead, arguments: args });
    return { farm, dead };
  }

  test("a job that outlasts it many times runs once, and the workers go on", async () => {
    const { farm, dead } = await newFarm();
    const workers = await Promise.all([member(farm), member(farm)]);
    await farm.send("long", "hold");
    await untilLogged(workers, "copy-stamped");
    await outlastTimeouts(3);
    await farm.send("long", "hold");
    await farm.send("other");
    await farm.ended("other");
    await untilLogged(workers, "copy-stamped", 2);
    farm.release();
    await untilLogged(workers, "duplicate-skipped");
    await expectNothingLeft(farm, workers);
    expect(farm.runs("long")).toMatchObject([{ code: 0, attempt: 1 }]);
    expect(await farm.depth(dead)).toBe(0);
  });

  test("with one worker whose slots are full, behind a long backlog", async () => {
    const { farm, dead } = await newFarm({ concurrency: 2 });
    const worker = await member(farm);
    for (const key of ["a", "b"]) await farm.send(key, "hold");
    await Promise.all([farm.started("a"), farm.started("b")]);
    const backlog = Array.from({ length: 60 }, (_, n) => `backlog-${n}`);
    await farm.channel((channel) => {
      for (const messageId of backlog) channel.sendToQueue(farm.queue, Buffer.alloc(0), { messageId });
    });
    await untilLogged(worker, "copy-stamped", 2);
    await outlastTimeouts(2);
    expect(farm.runs()).toHaveLength(2);
    farm.release();
    await until("the backlog has run", () => farm.runs().length >= 62);
    await expectNothingLeft(farm, [worker]);
    expect(
      farm
        .runs()
        .map((run) => run.key)
        .sort(),
    ).toEqual(["a", "b", ...backlog].sort());
    expect(await farm.depth(dead)).toBe(0);
  });

  test("on a worker that is draining", async () => {
    const { farm, dead } = await newFarm();
    const worker = await member(farm);
    await farm.send("long", "hold");
    await farm.started("long");
    worker.kill("SIGTERM");
    await farm.send("next");
    await untilLogged(worker, "copy-stamped");
    await outlastTimeouts(1);
    farm.release();
    expect(await worker.exited).toMatchObject({ code: 0 });
    expect([await farm.depth(), await farm.depth(parkingQueue(farm)), await farm.depth(dead)]).toEqual([1, 0, 0]);
    expect(farm.runs()).toMatchObject([{ key: "long", code: 0 }]);
  });

  test("a parked job that is rejected is dead-lettered, and runs anew if it is sent back", async () => {
    const { farm, dead } = await newFarm({ "strict-exit-code": true });
    const worker = await member(farm);
    await farm.send("bad", "hold; exit 3");
    await untilLogged(worker, "copy-stamped");
    farm.release();
    const letter = await until("it is dead-lettered", () =>
      farm.channel((channel) => channel.get(dead, { noAck: true })),
    );
    expect(letter.properties.headers?.["x-death"]).toMatchObject([{ reason: "rejected", queue: farm.queue }]);
    expect(farm.runs()).toHaveLength(1);
    await farm.send("bad", "exit 0", letter.properties);
    expect(await farm.ended("bad", 2)).toMatchObject({ code: 0 });
    await expectNothingLeft(farm, [worker]);
  });
});

test("under --on-duplicate defer, a job's own redelivery is settled and a second message still runs", async () => {
  const farm = new Farm(rabbit, { ...flags, "on-duplicate": "defer" });
  const workers = await Promise.all([member(farm), member(farm)]);
  await farm.send("twice", "hold");
  await untilLogged(workers, "copy-stamped");
  await farm.send("twice", "hold");
  await untilLogged(workers, "copy-deferred");
  farm.release();
  await farm.ended("twice", 2);
  await expectNothingLeft(farm, workers);
  expect(farm.runs()).toHaveLength(2);
});

test("a job with no key runs once more at most", async () => {
  const farm = new Farm(rabbit, { ...flags, concurrency: 3 });
  const worker = await member(farm);
  await farm.send(undefined, "hold");
  await farm.started("", 2);
  await outlastTimeouts(2);
  farm.release();
  await expectNothingLeft(farm, [worker]);
  expect(farm.runs()).toHaveLength(2);
  expect(logged(worker, "no-key")).toHaveLength(2);
});

test.each([
  ["the ack timeout", undefined],
  ["--park-after", "100ms"],
])("when a holder dies whose copy %s had parked, the job runs again within a recheck interval", async (_, after) => {
  const farm = new Farm(rabbit, { ...flags, "recheck-interval": "3s", "park-after": after });
  const workers = await Promise.all([member(farm), member(farm)]);
  await farm.send("long", "hold");
  const first = await farm.started("long");
  const parked = () => Promise.all(workers.map((worker) => worker.metric("dedup_parked_total")));
  await until("its message is parked", async () => (await parked()).some(Boolean));
  const killedAt = Date.now();
  workers.find((worker) => worker.name === first.worker)?.killGroup();
  const second = await farm.started("long", 2);
  // The rest is for starting a process on a busy machine.
  expect(second.startedAt - killedAt).toBeLessThan(3000 + 1500);
  expect(second).toMatchObject({ attempt: 1, redelivered: true });
  farm.release();
  await expectNothingLeft(farm, workers);
  expect(farm.runs()).toHaveLength(2);
});

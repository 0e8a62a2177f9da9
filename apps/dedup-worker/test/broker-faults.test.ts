import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Member } from "@flockwork/probe";
import { freePort, type Rabbit, startProxy, startRabbit, until } from "@flockwork/testkit";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { Farm } from "./farm.js";
import { expectNothingLeft, logged, member, parkingQueue, untilLogged } from "./lock-checks.js";

let rabbit: Rabbit;
beforeAll(async () => {
  rabbit = await startRabbit();
});
afterAll(() => rabbit.stop());

async function proxied() {
  const proxy = await startProxy(rabbit.port);
  onTestFinished(() => proxy.close());
  return { proxy, url: `amqp://127.0.0.1:${proxy.port}` };
}

describe("L2 across a lost connection", () => {
  test("a broker restart starts no running job again, in a farm of 100 members", async () => {
    const farm = new Farm(rabbit, { concurrency: 2, "probe-timeout": "2s" });
    const workers = await Promise.all([member(farm), member(farm), member(farm)]);
    const options = { url: rabbit.url, namespace: farm.queue };
    const others = await Promise.all(
      Array.from({ length: 97 }, (_, n) => Member.join({ ...options, lockDir: join(farm.dir, `host-${n}`) })),
    );
    onTestFinished(async () => void (await Promise.all(others.map((other) => other.close()))));
    const keys = ["a", "b", "c", "d"];
    for (const key of keys) await farm.send(key, "hold");
    for (const key of keys) await farm.started(key);
    expect(await workers[0]?.metric("dedup_members")).toBe(100);

    await rabbit.restart();
    for (const key of keys) await farm.send(key, "hold");
    await untilLogged(workers, "copy-stamped", 8);
    await farm.send("after");
    await farm.ended("after");
    farm.release();
    await expectNothingLeft(farm, workers);
    expect(
      farm
        .runs()
        .map((run) => run.key)
        .sort(),
    ).toEqual(["a", "after", "b", "c", "d"]);
    expect(rabbit.child.output).not.toMatch(/unknown delivery tag/);
  });

  test.each(["classic", "quorum"])("nor does a crash of the broker, with full slots and a %s backlog", async (type) => {
    const farm = new Farm(rabbit, { "probe-timeout": "1s" });
    await farm.declare({ arguments: { "x-queue-type": type } });
    const workers = await Promise.all([member(farm), member(farm)]);
    for (const key of ["a", "b"]) await farm.send(key, "hold");
    for (const key of ["a", "b"]) await farm.started(key);
    const backlog = Array.from({ length: 200 }, (_, n) => `backlog-${n}`);
    await farm.channel((channel) => {
      for (const messageId of backlog)
        channel.sendToQueue(farm.queue, Buffer.alloc(0), { messageId, persistent: true });
    });
    await rabbit.restart("SIGKILL");
    await untilLogged(workers, "copy-stamped", 2);
    farm.release();
    // The whole backlog may come marked as redelivered. A probe timeout for each would take 100 seconds.
    await until("the backlog has run", () => farm.runs().length >= 202, 60_000);
    await expectNothingLeft(farm, workers);
    expect(
      farm
        .runs()
        .map((run) => run.key)
        .sort(),
    ).toEqual(["a", "b", ...backlog].sort());
  });

  test.each(["classic", "quorum"])("nor does a connection that drops for a second, on a %s queue", async (type) => {
    const farm = new Farm(rabbit, { "probe-timeout": "2s" });
    await farm.declare({ arguments: { "x-queue-type": type } });
    const { proxy, url } = await proxied();
    const holder = await member(farm, { url });
    await farm.send("key", "hold");
    await farm.started("key");
    const workers = [holder, await member(farm, { concurrency: 2 })];
    proxy.cut();
    await Promise.all([farm.send("key", "hold"), sleep(1000)]);
    proxy.heal();
    await untilLogged(workers, "copy-stamped", 2);
    farm.release();
    await expectNothingLeft(farm, workers);
    expect(farm.runs()).toHaveLength(1);
    expect(rabbit.child.output).not.toMatch(/unknown delivery tag/);
  });

  test("a job that ends while the broker is away runs once more at most, and a later run is not swallowed", async () => {
    const farm = new Farm(rabbit);
    const { proxy, url } = await proxied();
    const worker = await member(farm, { url });
    await farm.send("key", "hold");
    await farm.started("key");
    proxy.cut();
    await untilLogged(worker, "delivery-lost");
    farm.release();
    await untilLogged(worker, "job-ended");
    proxy.heal();
    await untilLogged(worker, "job-ended", 2);
    await farm.send("key", "hold");
    await farm.ended("key", 3);
    await expectNothingLeft(farm, [worker]);
    expect(farm.runs().map((run) => run.redelivered)).toEqual([false, true, false]);
  });
});

test.each([
  [
    "memory",
    "vm_memory_monitor:set_vm_memory_high_watermark(0.000001).",
    "vm_memory_monitor:set_vm_memory_high_watermark(0.6).",
  ],
  ["disk", "rabbit_disk_monitor:set_disk_free_limit(1 bsl 60).", "rabbit_disk_monitor:set_disk_free_limit(1000)."],
])("under a %s alarm no keyed job starts on silence, and work resumes when it clears", async (_, raise, clear) => {
  const farm = new Farm(rabbit, { "probe-timeout": "500ms" });
  const holder = await member(farm);
  await farm.send("held", "hold");
  await farm.started("held");
  const other = await member(farm);
  await farm.send("first", "hold");
  const first = await farm.started("first");
  await farm.send("held", "hold");
  await farm.send("free");
  onTestFinished(async () => void (await rabbit.eval(clear)));
  await rabbit.eval(raise);
  farm.release(first);
  await untilLogged(other, "blocked");
  await sleep(4 * 500);
  expect(farm.runs()).toHaveLength(2);
  expect((await other.get("/readyz")).ok).toBe(false);
  await rabbit.eval(clear);
  await farm.ended("free");
  farm.release();
  await expectNothingLeft(farm, [holder, other]);
  expect(farm.runs("held")).toHaveLength(1);
});

describe("something of ours is deleted", () => {
  test("the probe exchange is made again, and a newcomer starts no job on that silence", async () => {
    const farm = new Farm(rabbit);
    const holder = await member(farm);
    await farm.send("key", "hold");
    await farm.started("key");
    await farm.channel((channel) => channel.deleteExchange(`flockwork.probe.${farm.queue}`));
    // It is in this process so that it joins at once, before the holder can have noticed.
    const newcomer = await Member.join({
      url: rabbit.url,
      namespace: farm.queue,
      lockDir: farm.dir,
      probeTimeoutMs: 1000,
    });
    onTestFinished(() => newcomer.close());
    expect(await newcomer.acquire("key")).toMatchObject({ acquired: false, holder: { pid: holder.pid } });
  });

  test("an idle worker whose binding went with the exchange starts no job on that silence", async () => {
    const farm = new Farm(rabbit);
    const holder = await member(farm);
    await farm.send("key", "hold");
    await farm.started("key");
    const other = await member(farm);
    await farm.channel(async (channel) => {
      await channel.deleteExchange(`flockwork.probe.${farm.queue}`);
      await channel.assertExchange(`flockwork.probe.${farm.queue}`, "fanout");
    });
    await farm.send("key", "hold");
    await farm.send("next");
    await farm.ended("next");
    farm.release();
    await expectNothingLeft(farm, [holder, other]);
    expect(farm.runs("key")).toHaveLength(1);
  });

  test("the parking queue is made again, with the copies that were in it", async () => {
    const farm = new Farm(rabbit, { concurrency: 2 });
    const worker = await member(farm);
    await farm.send("key", "hold");
    await farm.started("key");
    await farm.send("key", "# second");
    await until("a copy is parked", () => worker.metric("dedup_parked_copies"));
    await farm.channel((channel) => channel.deleteQueue(parkingQueue(farm)));
    await farm.send("key", "# third");
    await untilLogged(worker, "copy-deferred", 2);
    expect(farm.runs()).toHaveLength(1);
    farm.release();
    await farm.ended("key", 3);
    await expectNothingLeft(farm, [worker]);
    expect(
      farm
        .runs()
        .map((run) => run.body)
        .sort(),
    ).toEqual(["# second", "# third", "hold"]);
  });

  test("the work queue is declared again, and the worker resumes", async () => {
    const farm = new Farm(rabbit);
    const worker = await member(farm);
    await farm.channel((channel) => channel.deleteQueue(farm.queue));
    await until("it is back", () => farm.channel((channel) => channel.checkQueue(farm.queue)));
    await untilLogged(worker, "consumer-cancelled");
    await farm.send("retried", "test $DEDUP_JOB_ATTEMPT = 2");
    expect(await farm.ended("retried", 2)).toMatchObject({ code: 0 });
  });

  test("with --no-declare the worker resumes if the queue comes back, and exits if it does not", async () => {
    const farm = new Farm(rabbit, { "no-declare": true });
    await farm.declare();
    const worker = await member(farm);
    await farm.channel((channel) => channel.deleteQueue(farm.queue));
    await untilLogged(worker, "cannot-consume");
    await farm.declare();
    await farm.send("key");
    await farm.ended("key");
    await farm.channel((channel) => channel.deleteQueue(farm.queue));
    expect(await worker.exited).toMatchObject({ code: 1 });
    expect(worker.output).toMatch(/Cannot consume .*no queue/);
  });
});

describe("connecting", () => {
  test("with several URLs, a dead node and a silent one are passed over, at start and after a failure", async () => {
    const farm = new Farm(rabbit, { "probe-timeout": "2s" });
    const [silent, first, second] = [await proxied(), await proxied(), await proxied()];
    silent.proxy.freeze();
    const url = [`amqp://127.0.0.1:${await freePort()}`, silent.url, first.url, second.url].join(",");
    const worker = await member(farm, { url });
    await farm.send("key", "hold");
    await farm.started("key");
    const workers = [worker, await member(farm)];
    first.proxy.cut();
    await untilLogged(workers, "copy-stamped");
    farm.release();
    await expectNothingLeft(farm, workers);
    expect(farm.runs()).toHaveLength(1);
  });

  test("a broker that is not up yet is waited for", async () => {
    const farm = new Farm(rabbit);
    const { proxy, url } = await proxied();
    proxy.cut();
    const worker = farm.launch({ url });
    await untilLogged(worker, "broker-unreachable");
    proxy.heal();
    await worker.ready();
  });

  test("a wrong password fails at once, and is not shown", async () => {
    const worker = new Farm(rabbit).launch({ url: `amqp://guest:s3cret@127.0.0.1:${rabbit.port}` });
    expect(await worker.exited).toMatchObject({ code: 1 });
    expect(worker.output).toMatch(/guest.*ACCESS.REFUSED/);
    expect(worker.output).not.toMatch(/s3cret|Waiting for it/);
  });

  test("the documented permissions are enough, and a missing one is named at once", async () => {
    const farm = new Farm(rabbit, { "max-attempts": 2 });
    await farm.declare();
    const own = `flockwork\\..*|${farm.queue}(\\.failed)?`;
    await rabbit.ctl("add_user", "narrow", "pä ss");
    const url = `amqp://narrow:${encodeURIComponent("pä ss")}@127.0.0.1:${rabbit.port}`;
    await rabbit.ctl("set_permissions", "narrow", `^(${own})$`, `^(${own})$`, `^(${own})$`);
    const refused = farm.launch({ url });
    expect(await refused.exited).toMatchObject({ code: 1 });
    expect(refused.output).toMatch(/ACCESS.REFUSED.*amq\.default/);

    await rabbit.ctl("set_permissions", "narrow", `^(${own})$`, `^(${own}|amq\\.default)$`, `^(${own})$`);
    const worker = await member(farm, { url });
    await farm.send("key", "exit 1");
    await untilLogged(worker, "job-given-up");
    expect(logged(worker, "disconnected")).toEqual([]);
  });
});

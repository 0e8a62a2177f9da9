import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Member } from "@flockwork/probe";
import { type Rabbit, run, startProxy, startRabbit, until } from "@flockwork/testkit";
import { encodeHeader, System } from "@flockwork/wire";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { Farm } from "./farm.js";
import { expectNothingLeft, logged, member, parkingQueue, untilLogged } from "./lock-checks.js";

let rabbit: Rabbit;
beforeAll(async () => {
  rabbit = await startRabbit();
});
afterAll(() => rabbit.stop());

describe("L2: one runner", () => {
  test("500 pairs, each delivered to two hosts at once, run once each, and again when sent again", async () => {
    // A queue for each host and one namespace, so that one publish reaches both at the same moment.
    const farm = new Farm(rabbit, { concurrency: 25, "probe-timeout": "2s" });
    const queues = [farm.queue, `${farm.queue}-twin`];
    const workers = await Promise.all(
      queues.map((queue) => member(farm, { "queue-name": queue, namespace: farm.queue })),
    );
    const gate = join(farm.dir, "gate");
    await farm.channel(async (channel) => {
      await channel.assertExchange(farm.queue, "fanout");
      for (const queue of queues) await channel.bindQueue(queue, farm.queue, "");
    });
    for (let sent = 0; sent < 500; sent += 20) {
      await farm.channel((channel) => {
        const body = Buffer.from(`until [ -e ${gate}-${sent} ]; do sleep 0.1; done`);
        for (let n = sent; n < sent + 20; n++) channel.publish(farm.queue, "", body, { messageId: `job-${n}` });
      });
      await untilLogged(workers, "duplicate-skipped", sent + 20);
      writeFileSync(`${gate}-${sent}`, "");
      await untilLogged(workers, "job-ended", sent + 20);
    }
    expect(farm.runs()).toHaveLength(500);
    expect(new Set(farm.runs().map((run) => run.key)).size).toBe(500);
    await farm.send("job-499");
    await farm.ended("job-499", 2);
    await expectNothingLeft(farm, workers);
  });

  test("a skipped duplicate is logged with its key and holder, and counted", async () => {
    const farm = new Farm(rabbit);
    const holder = await member(farm);
    await farm.send("отчёт/../月", "hold");
    await farm.started("отчёт/../月");
    const other = await member(farm);
    await farm.send("отчёт/../月", "hold");
    await untilLogged(other, "duplicate-skipped");
    expect(logged(other, "duplicate-skipped")).toMatchObject([{ key: "отчёт/../月", holder: { pid: holder.pid } }]);
    expect(await other.metric("dedup_duplicates_skipped_total")).toBe(1);
    expect(await other.metric("dedup_saved_seconds_total")).toBeGreaterThan(0);
    expect(await other.metric("dedup_probe_duration_seconds_count")).toBe(1);
    expect(await other.metric("dedup_members")).toBe(2);
    farm.release();
    await untilLogged(holder, "job-ended");
    expect(await holder.metric('dedup_jobs_total{outcome="done"}')).toBe(1);
  });

  test.each([
    [undefined, "hold # changed", 2],
    ["drop", "hold # changed", 1],
    ["defer", "hold", 2],
  ])("with --on-duplicate %s, a copy with the body %j makes %i runs in turn", async (policy, body, runs) => {
    const farm = new Farm(rabbit, { "on-duplicate": policy, concurrency: 2 });
    const worker = await member(farm);
    await farm.send("key", "hold");
    await farm.started("key");
    await farm.send("key", body);
    await untilLogged(worker, runs === 1 ? "duplicate-skipped" : "copy-deferred");
    expect(farm.runs()).toHaveLength(1);
    farm.release();
    await farm.ended("key", runs);
    await expectNothingLeft(farm, [worker]);
    expect(farm.runs().map((run) => run.body)).toEqual(["hold", body].slice(0, runs));
  });

  test("a copy that meets a lock with no message behind it is deferred, never dropped", async () => {
    const farm = new Farm(rabbit, { "on-duplicate": "drop" });
    const worker = await member(farm);
    const cron = await Member.join({ url: rabbit.url, namespace: farm.queue, lockDir: farm.dir, probeTimeoutMs: 1000 });
    onTestFinished(() => cron.close());
    expect(await cron.acquire("key")).toMatchObject({ acquired: true });
    await farm.send("key");
    await untilLogged(worker, "copy-deferred");
    await cron.close();
    await farm.ended("key");
    await expectNothingLeft(farm, [worker]);
  });

  test("L1: a run of another farm that shares the lock directory never makes a copy a duplicate", async () => {
    const farm = new Farm(rabbit, { "on-duplicate": "drop", "recheck-interval": "500ms" });
    const shared = { "lock-dir": join(farm.dir, "shared"), namespace: "mail" };
    const otherFarm = new Farm({ url: await rabbit.addVhost("other-shop") });
    await member(otherFarm, shared);
    await otherFarm.send("42", "hold");
    await otherFarm.started("42");
    await farm.declare();
    await farm.send("42", "hold");
    const worker = await member(farm, shared);
    await untilLogged(worker, "copy-deferred");
    otherFarm.release();
    farm.release();
    await farm.ended("42");
    await expectNothingLeft(farm, [worker]);
    expect(logged(worker, "duplicate-skipped")).toEqual([]);
  });

  test("members join and leave, two workers share a directory, and nobody starves", async () => {
    const farm = new Farm(rabbit, { "on-duplicate": "defer", concurrency: 3, "recheck-interval": "1s" });
    const shared = { "lock-dir": join(farm.dir, "shared") };
    const workers = await Promise.all([member(farm, shared), member(farm, shared), member(farm)]);
    let churning = true;
    const churn = (async () => {
      const options = { url: rabbit.url, namespace: farm.queue, lockDir: farm.dir, probeTimeoutMs: 1000 };
      while (churning) await (await Member.join(options)).close();
    })();
    try {
      // mkdir fails, and with it the job, if another run of the key is inside.
      await farm.channel((channel) => {
        for (let n = 0; n < 40; n++) {
          const inside = join(farm.dir, `inside-${n % 5}`);
          const body = Buffer.from(`mkdir ${inside} && sleep 0.05 && rmdir ${inside}`);
          channel.sendToQueue(farm.queue, body, { messageId: `key-${n % 5}` });
        }
      });
      await untilLogged(workers, "job-ended", 40);
    } finally {
      churning = false;
      await churn;
    }
    await expectNothingLeft(farm, workers);
    expect(farm.runs().map((run) => run.code)).toEqual(Array(40).fill(0));
  });
});

test("L4: when every member answers, a job does not wait for the probe timeout", async () => {
  const farm = new Farm(rabbit, { "probe-timeout": "4s" });
  await Promise.all([member(farm), member(farm), member(farm)]);
  const sentAt = Date.now();
  await farm.send("quick");
  expect((await farm.started("quick")).startedAt - sentAt).toBeLessThan(2000);
});

describe("a member that is out of reach", () => {
  test.each(["frozen", "partitioned", "cut off"])(
    "%s: others go on, and the overlap is found on healing",
    async (how) => {
      const farm = new Farm(rabbit);
      const proxy = await startProxy(rabbit.port);
      onTestFinished(() => proxy.close());
      const away = await member(farm, { url: `amqp://127.0.0.1:${proxy.port}` });
      await farm.send("key", "hold");
      await farm.started("key");
      const other = await member(farm);
      if (how === "frozen") away.kill("SIGSTOP");
      else if (how === "partitioned") proxy.freeze();
      else proxy.cut();
      const sentAt = Date.now();
      if (how !== "cut off") await farm.send("key", "hold");
      expect((await farm.started("key", 2)).startedAt - sentAt).toBeGreaterThanOrEqual(950);
      expect(await other.metric("dedup_silent_members_total")).toBe(1);
      away.kill("SIGCONT");
      proxy.heal();
      for (const worker of [away, other]) {
        await untilLogged(worker, "overlap");
        expect(await worker.metric("dedup_overlaps_total")).toBe(1);
      }
      expect(logged(other, "overlap")).toMatchObject([{ key: "key", holder: { pid: away.pid } }]);
    },
  );
});

test("a malformed or newer probe or answer is counted, and never read as free", async () => {
  const farm = new Farm(rabbit, { "probe-timeout": "500ms", "recheck-interval": "1s" });
  const worker = await member(farm);
  const newer = Buffer.concat([Buffer.from([0, 16, 0, 0, 0, 0]), encodeHeader({ system: System.lock, type: 32 })]);
  newer[6] = 2;
  const garbage = [newer, Buffer.alloc(0), Buffer.from('{"type":"free"}'), newer.subarray(0, 9)];
  const exchange = `flockwork.probe.${farm.queue}`;
  await farm.channel(async (channel) => {
    const replyTo = `flockwork.member.stranger-${farm.queue}.1`;
    const answerTypes: number[] = [];
    let answered = 0;
    await channel.assertQueue(replyTo, { exclusive: true });
    await channel.bindQueue(replyTo, exchange, "");
    await channel.consume(
      replyTo,
      (message) => {
        const { replyTo: asker, correlationId, type } = message?.properties ?? {};
        if (type === "answer") answerTypes.push(message?.content[8] ?? 0);
        else if (asker && asker !== replyTo) {
          channel.sendToQueue(asker, garbage[answered++ % 4] as Buffer, { replyTo, correlationId, type: "answer" });
        }
      },
      { noAck: true },
    );
    for (const body of garbage) channel.publish(exchange, "", body, { replyTo, correlationId: "1" });
    channel.publish(exchange, "", newer);
    await until("each probe is answered", () => answerTypes.length === 4);
    expect(answerTypes, "the type of the answer 'unknown'").toEqual([35, 35, 35, 35]);
    await farm.send("key");
    await untilLogged(worker, "claim-unclear");
    expect(farm.runs()).toEqual([]);
    expect(await worker.metric("dedup_unreadable_messages_total")).toBeGreaterThan(8);
  });
  await farm.ended("key");
  await expectNothingLeft(farm, [worker]);
});

describe("retries", () => {
  test("back off, name the cause, and by default discard nothing", async () => {
    const farm = new Farm(rabbit, { "retry-delay": "200ms" });
    const worker = await member(farm);
    await farm.send("broken", "exit 7");
    await farm.ended("broken", 4);
    const runs = farm.runs().slice(0, 4);
    expect(runs.map((run) => run.attempt)).toEqual([1, 2, 3, 4]);
    for (const n of [1, 2, 3]) {
      expect(Number(runs[n]?.startedAt) - Number(runs[n - 1]?.endedAt)).toBeGreaterThanOrEqual(100 * 2 ** n - 5);
    }
    expect(logged(worker, "job-ended")[0]).toMatchObject({ key: "broken", cause: expect.stringContaining("7") });
    expect(await worker.stop()).toMatchObject({ code: 0 });
    await until("it is kept", async () => (await farm.depth()) + (await farm.depth(parkingQueue(farm))) === 1);
  });

  test("end in the failed-jobs queue after --max-attempts, for a job that cannot be started too", async () => {
    const farm = new Farm(rabbit, { "max-attempts": 3 });
    const worker = await member(farm);
    await farm.send("broken", "exit 7", { headers: { tenant: "a" } });
    await farm.send("too-large", Buffer.alloc(200_000));
    await untilLogged(worker, "job-given-up", 2);
    await expectNothingLeft(farm, [worker]);
    const take = () => farm.channel((channel) => channel.get(`${farm.queue}.failed`, { noAck: true }));
    const failed = [await take(), await take()].map((message) => (message ? message.properties : {}));
    const headers = { "x-failed-attempts": 3, "x-failed-cause": expect.stringContaining("7"), tenant: "a" };
    expect(failed).toContainEqual(
      expect.objectContaining({ messageId: "broken", headers: expect.objectContaining(headers) }),
    );
    expect(JSON.stringify(failed)).toMatch(/--pipe/);
    expect(JSON.stringify(failed)).not.toMatch(/x-flockwork/);
    expect(farm.runs()).toHaveLength(3);
  });

  test("give the job its original properties, exchange and routing key", async () => {
    const farm = new Farm(rabbit, { "retry-delay": "1200ms" });
    const seen = join(farm.dir, "seen");
    const script = `cat <&3 >>${seen}; echo >>${seen}; test $DEDUP_JOB_ATTEMPT = 2`;
    const worker = await member(farm, { pipe: true, executable: `sh -c '${script}'` });
    await farm.declare({}, `${farm.queue}-cc`);
    await farm.channel(async (channel) => {
      await channel.assertExchange(farm.queue, "topic");
      await channel.bindQueue(farm.queue, farm.queue, "reports.#");
      const headers = { id: { "!": "int64", value: 2n ** 62n + 1n }, nested: { list: [1, "two"] } };
      const properties = { messageId: "m", userId: "guest", expiration: "1000", priority: 3, timestamp: 1e9, headers };
      channel.publish(farm.queue, "reports.daily", Buffer.from("x"), { ...properties, CC: [`${farm.queue}-cc`] });
    });
    await untilLogged(worker, "job-ended", 2);
    const [first = "", second = ""] = readFileSync(seen, "utf8").split("\n");
    const propertiesOf = (text: string) => text.slice(0, text.indexOf('"delivery_info"'));
    expect(first).toContain("4611686018427387905");
    expect(propertiesOf(second)).toBe(propertiesOf(first));
    const info = { exchange: farm.queue, routing_key: "reports.daily", redelivered: true };
    expect(JSON.parse(second).delivery_info).toMatchObject(info);
    await expectNothingLeft(farm, [worker]);
    expect(await farm.depth(`${farm.queue}-cc`)).toBe(0);
  });

  test("do not delete an auto-delete queue by cancelling its consumer", async () => {
    const farm = new Farm(rabbit);
    writeFileSync(join(farm.dir, "worker.ini"), "[queuesettings]\nautodelete = on\n");
    await member(farm, { configuration: join(farm.dir, "worker.ini") });
    await farm.send("retried", "test $DEDUP_JOB_ATTEMPT = 2 && hold");
    await farm.started("retried", 2);
    await farm.send("next");
    farm.release();
    await farm.ended("next");
  });
});

describe("a lock directory that cannot be written", () => {
  test("stops the worker at start, by name", async () => {
    const farm = new Farm(rabbit);
    const worker = farm.launch({ "lock-dir": join(farm.dir, "runs", "locks") });
    expect(await worker.exited).toMatchObject({ code: 1 });
    expect(worker.output).toMatch(/Cannot use the lock directory .*runs\/locks: ENOTDIR/);
  });

  test("because it is full, keeps the message until there is room", async () => {
    const farm = new Farm(rabbit, { "max-attempts": 1, "recheck-interval": "500ms" });
    const worker = await member(farm);
    // As on a full disk, files can be made but not written.
    const limitFiles = (size: string) => run(["prlimit", `--pid=${worker.pid}`, `--fsize=${size}:`]);
    expect(await limitFiles("0")).toMatchObject({ code: 0 });
    await farm.send("key");
    await untilLogged(worker, "cannot-lock", 2);
    expect(logged(worker, "lock-dir-error")[0]?.message).toMatch(/Cannot use the lock directory .*EFBIG/);
    expect(farm.runs()).toEqual([]);
    await limitFiles("unlimited");
    expect(await farm.ended("key")).toMatchObject({ attempt: 1, code: 0 });
    await expectNothingLeft(farm, [worker]);
  });

  // Permissions do not stop root, and a read-only disk needs a mount, so a file takes the directory's place.
  test("is an error that keeps the message, and uses no attempt", async () => {
    const farm = new Farm(rabbit, { "max-attempts": 1, "recheck-interval": "500ms" });
    const worker = await member(farm);
    const directory = join(worker.lockDir, readdirSync(worker.lockDir)[0] as string);
    rmSync(directory, { recursive: true });
    writeFileSync(directory, "");
    await farm.send("key");
    await untilLogged(worker, "cannot-lock", 2);
    expect(logged(worker, "lock-dir-error")[0]?.message).toContain(`Cannot use the lock directory ${worker.lockDir}`);
    expect(farm.runs()).toEqual([]);
    rmSync(directory);
    mkdirSync(directory);
    expect(await farm.ended("key")).toMatchObject({ attempt: 1, code: 0 });
    await expectNothingLeft(farm, [worker]);
  });
});

test("a second SIGTERM requeues live and parked messages alike, and uses no attempt", async () => {
  const farm = new Farm(rabbit, { concurrency: 2, "recheck-interval": "1s" });
  const worker = await member(farm);
  await farm.send("live", "hold");
  await farm.send("parked", "test $DEDUP_JOB_ATTEMPT = 2 && hold");
  await Promise.all([farm.started("live"), farm.started("parked", 2)]);
  worker.kill("SIGTERM");
  await worker.waitFor(/taking no more jobs/);
  worker.kill("SIGTERM");
  await worker.exited;
  farm.release();
  const next = await member(farm);
  expect(await farm.ended("live", 2)).toMatchObject({ attempt: 1, code: 0 });
  expect(await farm.ended("parked", 3)).toMatchObject({ attempt: 2, code: 0 });
  await expectNothingLeft(farm, [next]);
});

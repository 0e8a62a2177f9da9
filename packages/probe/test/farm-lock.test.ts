import { randomUUID } from "node:crypto";
import { readdirSync, rmSync, symlinkSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { connectBroker, type FarmEvent, FarmLock, farmStatus, Member, type MemberOptions } from "@flockwork/probe";
import {
  freePort,
  need,
  type Rabbit,
  readmeExample,
  run,
  start,
  startRabbit,
  tempDir,
  until,
} from "@flockwork/testkit";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { REBIND_EVERY_TIMEOUTS } from "../src/watch.js";

const cwd = fileURLToPath(new URL("..", import.meta.url));
const node = [process.execPath, "--input-type=module", "-e"];
let rabbit: Rabbit;
beforeAll(async () => {
  rabbit = await startRabbit();
});
afterAll(() => rabbit.stop());

/** A namespace, in which each member has a host of its own unless it is given a directory. */
function newFarm(probeTimeoutMs = 600) {
  const farm = { url: rabbit.url, namespace: randomUUID(), probeTimeoutMs };
  const events: FarmEvent[] = [];
  const options = (more?: Partial<MemberOptions>) => ({ ...farm, lockDir: tempDir(), ...more });
  async function join(more?: Partial<MemberOptions>) {
    const member = await Member.join(options({ onEvent: (event) => events.push(event), ...more }));
    onTestFinished(() => member.close());
    return member;
  }
  async function connect() {
    const lock = await FarmLock.connect(options());
    onTestFinished(() => lock.close());
    return lock;
  }
  return { farm, events, options, join, connect };
}

describe("Member", () => {
  test("L2: of 500 claims made at once by six members on four hosts, each has one winner", async () => {
    const { join, events } = newFarm();
    const [a, b] = [{ lockDir: tempDir() }, { lockDir: tempDir() }];
    const members = await Promise.all([a, a, b, b, {}, {}].map((host) => join({ ...host, probeTimeoutMs: 2000 })));
    for (let n = 0; n < 500; n += 10) {
      const keys = Array.from({ length: 10 }, (_, offset) => `key-${n + offset}`);
      const rounds = await Promise.all(keys.map((key) => Promise.all(members.map((member) => member.acquire(key)))));
      for (const results of rounds) {
        expect(results.filter((result) => result.acquired)).toHaveLength(1);
        for (const result of results) {
          if (result.acquired) result.lock.release();
          else expect(result.holder).toMatchObject({ state: "running" });
        }
      }
    }
    expect(events.filter(({ type }) => type === "overlap" || type === "silent")).toEqual([]);
  });

  test("of claims made at once, the losers see the winner even if it lets go at once", async () => {
    const { join } = newFarm();
    const members = await Promise.all([1, 2, 3, 4].map(() => join()));
    const take = async (member: Member) => {
      const result = await member.acquire("key");
      if (result.acquired) result.lock.release();
      return result.acquired;
    };
    expect((await Promise.all(members.map(take))).filter(Boolean)).toHaveLength(1);
  });

  test("L4: nobody waits for a member that said goodbye, or for a status query", async () => {
    const { farm, join, events } = newFarm();
    const [stays, leaves] = await Promise.all([join(), join()]);
    await until("they have met", () => stays.members === 2);
    await leaves.close();
    await farmStatus(farm);
    expect(stays.members).toBe(1);
    expect(await stays.acquire("key")).toMatchObject({ acquired: true });
    expect(events.filter(({ type }) => type === "silent")).toEqual([]);
  });

  test("a responder answers for flock(1), and status shows both kinds of holder", async () => {
    const { farm, join } = newFarm();
    const [responder, other] = await Promise.all([join({ role: "responder" }), join()]);
    const taken = await responder.acquire("outside");
    if (!taken.acquired) expect.fail("the key is free");
    taken.lock.release();
    const outside = start([await need("flock"), taken.lock.path, "sh", "-c", "echo held; read line"]);
    onTestFinished(() => outside.killGroup());
    await outside.waitFor(/held/);
    expect(await other.acquire("outside")).toMatchObject({ acquired: false, holder: { state: "outside" } });
    await other.acquire("inside");
    const status = await farmStatus(farm);
    expect(status.members.map(({ role }) => role).sort()).toEqual(["library", "responder"]);
    expect(status.locks).toMatchObject([{ state: "outside" }, { state: "running", key: "inside", pid: process.pid }]);
    expect((await farmStatus({ ...farm, key: "outside" })).locks).toMatchObject([{ state: "outside", key: "outside" }]);
  });

  test("a host whose lock directory has failed holds up no other host, and its runs still count", async () => {
    const { join } = newFarm();
    const lockDir = tempDir();
    const [broken, other] = await Promise.all([join({ lockDir }), join()]);
    await broken.acquire("running");
    // Like a dead disk, a link to itself fails every look at what is under it.
    const directory = `${lockDir}/${readdirSync(lockDir)[0]}`;
    rmSync(directory, { recursive: true });
    symlinkSync(directory, directory);
    expect(await other.acquire("free")).toMatchObject({ acquired: true });
    expect(await other.acquire("running")).toMatchObject({ acquired: false, holder: { member: broken.info.id } });
    await expect(broken.acquire("another")).rejects.toMatchObject({ code: "LOCK_DIR_UNUSABLE" });
  });

  test("a lock file that cannot be read is never free, and holds up only its own key", async () => {
    const { join } = newFarm();
    const [host, other] = await Promise.all([join(), join()]);
    const taken = await host.acquire("odd");
    if (!taken.acquired) expect.fail("the key is free");
    taken.lock.release();
    rmSync(taken.lock.path);
    symlinkSync("/dev/null", taken.lock.path);
    expect(await other.acquire("odd")).toEqual({ acquired: false });
    expect(await other.acquire("plain")).toMatchObject({ acquired: true });
  });

  test("L2: a member that was idle when the probe exchange went finds the holders that joined since", async () => {
    const { farm, join } = newFarm(300);
    const idle = await join();
    const first = await idle.acquire("first");
    if (first.acquired) first.lock.release();
    // A job with no key has no part in the lock, however long it runs.
    idle.runUnlocked();
    const connection = await connectBroker(farm, "test");
    const channel = await connection.createChannel();
    await channel.deleteExchange(`flockwork.probe.${farm.namespace}`);
    await channel.assertExchange(`flockwork.probe.${farm.namespace}`, "fanout");
    await connection.close();
    const holder = await join();
    await holder.acquire("key");
    await sleep((REBIND_EVERY_TIMEOUTS + 1) * farm.probeTimeoutMs);
    expect(await idle.acquire("key")).toMatchObject({ acquired: false, holder: { member: holder.info.id } });
  });

  test("status of a namespace that nobody has used is empty", async () => {
    expect(await farmStatus(newFarm().farm)).toEqual({ members: [], locks: [], unreadable: 0 });
  });

  test("keys meet only within a namespace, however long or odd its name", async () => {
    const { farm, join } = newFarm();
    const lockDir = tempDir();
    const namespaces = ["", "\n", "月".repeat(200)].map((suffix) => farm.namespace + suffix);
    const members = await Promise.all(namespaces.map((namespace) => join({ lockDir, namespace })));
    const results = await Promise.all(members.map((member) => member.acquire("k".repeat(100_000))));
    expect(results.map(({ acquired }) => acquired)).toEqual([true, true, true]);
  });
});

describe("FarmLock", () => {
  test("keeps answering while its caller's event loop is busy, and ends with its process", async () => {
    const { options, connect } = newFarm();
    const code = `import { FarmLock } from "@flockwork/probe"; import { writeSync } from "node:fs";
      const farm = await FarmLock.connect(${JSON.stringify(options())});
      await farm.withLock("key", () => { writeSync(1, "held"); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0); });`;
    const busy = start([...node, code], { cwd });
    onTestFinished(() => busy.killGroup());
    await busy.waitFor(/held/);
    const farm = await connect();
    expect(await farm.acquire("key", { waitMs: 1500 })).toMatchObject({ acquired: false, holder: { pid: busy.pid } });
    busy.kill("SIGKILL");
    expect(await farm.withLock("key", () => 7, { waitMs: 30_000 })).toEqual({ acquired: true, value: 7 });
  });

  test("releases the key when the work throws, and gives up when its signal aborts or it is closed", async () => {
    const farm = await newFarm().connect();
    await expect(farm.withLock("key", () => Promise.reject(new Error("mine")))).rejects.toThrow("mine");
    expect(await farm.acquire("key")).toMatchObject({ acquired: true });
    const waitMs = Number.POSITIVE_INFINITY;
    await expect(farm.acquire("key", { waitMs, signal: AbortSignal.timeout(50) })).rejects.toThrow(/timeout/);
    await expect(farm.acquire("")).rejects.toThrow(/key must be/);
    await expect(farm.acquire("key", { waitMs: Number.NaN })).rejects.toThrow(/waitMs/);
    const waiting = expect(farm.acquire("key", { waitMs })).rejects.toThrow(/closed/);
    await farm.close();
    await waiting;
    await expect(farm.acquire("key")).rejects.toThrow(/closed/);
  });

  test("fails at once with the cause, and without the password", async () => {
    const { options } = newFarm();
    const failure = (more: Partial<MemberOptions>) => FarmLock.connect(options(more)).catch((error) => error);
    const wrong = await failure({ url: `amqp://guest:s3cret@127.0.0.1:${rabbit.port}` });
    expect(wrong).toMatchObject({ code: "BROKER_REFUSED", message: expect.stringMatching(/"guest".*ACCESS.REFUSED/) });
    const garbled = await failure({ url: "guest:s3cret@host" });
    expect(garbled).toMatchObject({ code: "BROKER_REFUSED" });
    expect(wrong.message + garbled.message).not.toContain("s3cret");
    expect((await failure({ url: `${rabbit.url}/nowhere` })).message).toContain('virtual host "nowhere"');
    expect((await failure({ url: `amqps://127.0.0.1:${rabbit.port}` })).message).toMatch(/does not speak TLS$/);
    expect(await failure({ url: `amqp://127.0.0.1:${await freePort()}` })).toMatchObject({
      code: "BROKER_UNREACHABLE",
    });
    expect(await failure({ lockDir: "/dev/null/locks" })).toMatchObject({ code: "LOCK_DIR_UNUSABLE" });
    expect((await failure({ probeTimeoutMs: 0 })).message).toContain("probeTimeoutMs");
  });

  test("the README's example runs, and its process ends", async () => {
    const env = { AMQP_URL: rabbit.url, TMPDIR: tempDir() };
    const result = await run([...node, readmeExample("packages/probe/README.md")], { cwd, env });
    expect(result).toMatchObject({ code: 0, stdout: "sent\n", stderr: "" });
  });
});

import { randomBytes } from "node:crypto";
import type { CacheClient } from "@flockwork/cache-client";
import { startProxy, until } from "@flockwork/testkit";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { connect, type Service, startService, stopEverything } from "./harness.js";
import { type StoreNode, startStoreNode } from "./store-nodes.js";

let store: StoreNode;
let first: Service;
let second: Service;
let cache: CacheClient;
beforeAll(async () => {
  store = await startStoreNode();
  [first, second] = await Promise.all([startService({ store }), startService({ store })]);
  cache = connect(first);
});
afterAll(stopEverything);

const ttlMs = 600_000;

test("C1: a session made through one instance is read through another, and outlives service and store", async () => {
  const { id } = await cache.sessions.create({ clientId: "c1", data: { cart: [1] }, ttlMs, version: "v7" });
  const session = { clientId: "c1", data: { cart: [1] }, version: "v7", revision: 1 };
  expect(await connect(second).sessions.get(id)).toEqual(session);

  expect(await first.stop()).toEqual({ code: 0, signal: null });
  await store.kill();
  await store.start();
  await first.start();
  expect(await cache.sessions.get(id)).toEqual(session);
});

test("every session call does what it says", async () => {
  const { sessions, devices } = cache;
  const { id } = await sessions.create({ clientId: "c2", deviceId: "phone", data: 1, ttlMs });
  expect(await sessions.update(id, 2, { ifRevision: 1 })).toEqual({ revision: 2 });
  await expect(sessions.update(id, 3, { ifRevision: 1 })).rejects.toMatchObject({
    code: "CONFLICT",
    kind: "data",
    outcome: "not-applied",
  });
  const rotated = await sessions.rotate(id);
  expect(await sessions.get(id)).toBeUndefined();
  expect(await sessions.get(rotated, { touch: false })).toMatchObject({ clientId: "c2", data: 2 });
  expect([await sessions.destroy(rotated), await sessions.destroy(rotated)]).toEqual([true, false]);
  await expect(sessions.update(rotated, 4)).rejects.toMatchObject({ code: "SESSION_GONE" });
  await Promise.all([1, 2, 3].map((data) => sessions.create({ clientId: "c2", data, ttlMs })));
  expect(await sessions.destroyAll("c2")).toBe(3);
  expect([await devices.unlink("phone"), await devices.unlink("phone")]).toEqual([true, false]);
});

test("every entry call does what it says", async () => {
  const { entries, sessions } = cache;
  const { id: sessionId } = await sessions.create({ data: null, ttlMs });
  expect(await entries.set("ключ", "shared", { ttlMs, type: "note" })).toBe(true);
  expect(await entries.set("ключ", "again", { ttlMs, ifAbsent: true })).toBe(false);
  await entries.set("ключ", "own", { ttlMs, sessionId });
  expect([await entries.take("ключ", { sessionId }), await entries.take("ключ", { sessionId })]).toEqual([
    "own",
    undefined,
  ]);
  expect(await entries.get("ключ")).toBe("shared");
  expect([await entries.delete("ключ"), await entries.delete("ключ")]).toEqual([true, false]);
  expect([await entries.increment("n", 5, { ttlMs }), await entries.increment("n", -2, { ttlMs })]).toEqual([5, 3]);
});

test("values come back as they went in: all 256 bytes, and 16 of 900 KB at once", async () => {
  const allBytes = Uint8Array.from({ length: 256 }, (_, byte) => byte);
  for (const value of [allBytes, Buffer.from(allBytes), new Uint8Array(), null, false, "", "\ud800", { a: [1.5] }]) {
    await cache.entries.set("value", value, { ttlMs });
    expect(await cache.entries.get("value")).toStrictEqual(value);
  }
  const large = Array.from({ length: 16 }, () => randomBytes(900_000));
  await Promise.all(large.map((value, n) => cache.entries.set(`large${n}`, value, { ttlMs })));
  const back = await Promise.all(large.map((_, n) => cache.entries.get(`large${n}`)));
  expect(back.map((value, n) => value.equals(large[n]))).toEqual(large.map(() => true));
});

test("calls on one key take effect in the order made, over two instances and any timeouts", async () => {
  const { entries } = connect([first, second]);
  const options = (n) => ({ ttlMs, timeoutMs: 20_000 * (1 + (Math.floor(n / 50) % 3)) });
  const counts = await Promise.all(Array.from({ length: 2000 }, (_, n) => entries.increment("ordered", 1, options(n))));
  expect(counts).toEqual(counts.map((_, n) => n + 1));
});

test("calls on a busy key gather while they wait, and hold back no others", async () => {
  const link = await startProxy(second.port);
  onTestFinished(() => link.close());
  const { entries } = connect({ endpoint: `tcp://127.0.0.1:${link.port}` }, { timeoutMs: 100_000 });
  const messages = () => second.metric("cache_request_duration_seconds_count", { type: "entryIncrement" });
  const before = await messages();
  link.freeze();
  const counts = [];
  const order = [];
  while (counts.length < 500) {
    counts.push(entries.increment("busy", 1, { ttlMs }).finally(() => order.push("busy")));
    await new Promise(setImmediate);
  }
  const other = entries.delete("quiet").finally(() => order.push("quiet"));
  await new Promise(setImmediate);
  link.heal();
  expect(await Promise.all(counts)).toEqual(counts.map((_, n) => n + 1));
  await other;
  expect([(await messages()) - before, order.indexOf("quiet") < 2]).toEqual([2, true]);
});

test("a request id reaches the debug log, and a session id does not", async () => {
  const service = await startService({ store, env: { CACHE_LOG_LEVEL: "debug" } });
  await connect(service).sessions.get("a-secret-id", { requestId: "trace-17" });
  await service.child.waitFor(/"sessionGet".*"trace-17"/);
  expect(service.child.output).not.toContain("a-secret-id");
});

test.each(["together", "apart"])(
  "replies wait for a client on a stalled link, with broker and workers %s",
  async (how) => {
    const service = how === "apart" ? await startService({ command: "broker" }) : first;
    if (how === "apart") await startService({ command: "worker", broker: service, store });
    const link = await startProxy(service.port);
    onTestFinished(() => link.close());
    const { entries } = connect({ endpoint: `tcp://127.0.0.1:${link.port}` }, { timeoutMs: 100_000 });
    await entries.set("big", randomBytes(1_000_000), { ttlMs });
    const reads = Array.from({ length: 128 }, async () => (await entries.get("big")).length);
    await reads[0];
    link.freeze();
    await until("the batch waits, and holds no worker", async () => (await service.metric("cache_workers_busy")) === 0);
    link.heal();
    expect(new Set(await Promise.all(reads))).toEqual(new Set([1_000_000]));
    expect(await service.metric("cache_dropped_replies_total")).toBe(0);
  },
);

test("calls made together travel together, and are counted one by one", async () => {
  const labels = { type: "entryGet" };
  const read = async () => [
    await second.metric("cache_requests_total", labels),
    await second.metric("cache_request_duration_seconds_count", labels),
  ];
  const { entries } = connect(second);
  await Promise.all(Array.from({ length: 100 }, (_, n) => entries.get(`none${n}`)));
  expect(await read()).toEqual([100, 1]);
});

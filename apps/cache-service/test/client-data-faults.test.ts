import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { memoryBytes, tempDir, until } from "@flockwork/testkit";
import { afterEach, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { TestBackend } from "./backend.js";
import { connect, type Service, type ServiceOptions, startService, stopEverything } from "./harness.js";
import { startStoreNode } from "./store-nodes.js";
import { ReplicaSet, raftAvailable } from "./store-set.js";

const slow = { timeoutMs: 60_000, ttlMs: 600_000 };
let backend: TestBackend;

beforeEach(async () => {
  backend = await new TestBackend().start();
});
afterEach(async () => {
  backend.stop();
  await stopEverything();
});

function serve(store: ServiceOptions["store"], options: ServiceOptions = {}): Promise<Service> {
  const CACHE_SOURCES = backend.sources({ accounts: slow, cards: slow });
  return startService({ store, ...options, env: { CACHE_SOURCES, ...options.env } });
}

const waiting = (service: Service, count: number) =>
  until(`${count} reads to wait`, async () => (await service.metric("cache_client_data_waiters")) === count);

test("C5: the backend hangs for 30 s under load, and nothing else does", async () => {
  // Resident memory rises and falls with the collector. A source runs inside the service, and can tell what is live.
  const CACHE_SOURCES = join(tempDir("sources"), "sources.mjs");
  writeFileSync(
    CACHE_SOURCES,
    `export default {
      accounts: ${JSON.stringify({ url: backend.url("accounts"), ...slow })},
      cards: { url: "${backend.url("cards")}" },
      heap: { fetch: () => (gc(), process.memoryUsage().heapUsed) },
    };`,
  );
  const service = await serve(await startStoreNode(), { env: { CACHE_SOURCES, NODE_OPTIONS: "--expose-gc" } });
  const [flood, cache] = [connect(service), connect(service)];
  const { id } = await cache.sessions.create({ clientId: "regular", data: 0, ttlMs: 600_000 });
  await cache.clientData.get("regular", "accounts");
  backend.hold("accounts");

  const codes = new Map<string, number>();
  const count = (code: string) => codes.set(code, (codes.get(code) ?? 0) + 1);
  const liveBytes = async () => (await cache.clientData.get("any", "heap", { maxAgeMs: 0 })).value;
  let liveWhenFirstFull: number | undefined;
  let [sent, mostWaiting, mostBusy] = [0, 0, 0];
  const more = setInterval(() => {
    for (let i = 0; i < 200; i++) {
      flood.clientData.get(`cold-${sent++}`, "accounts", { timeoutMs: 5000 }).catch((error) => count(error.code));
    }
  }, 100);
  onTestFinished(() => clearInterval(more));
  for (const end = performance.now() + 30_000; performance.now() < end; await sleep(100)) {
    // Each of these would take until the backend's timeout, if it had to queue behind the fetches.
    await cache.sessions.update(id, sent);
    expect(await cache.sessions.get(id)).toMatchObject({ clientId: "regular" });
    expect(await cache.clientData.get("regular", "accounts")).toMatchObject({ source: "cache" });
    expect(await cache.clientData.get("regular", "cards", { maxAgeMs: 0 })).toMatchObject({ source: "backend" });
    mostWaiting = Math.max(mostWaiting, await service.metric("cache_client_data_waiters"));
    mostBusy = Math.max(mostBusy, await service.metric("cache_workers_busy"));
    if (codes.has("TIMEOUT")) liveWhenFirstFull ??= await liveBytes();
  }
  expect((await liveBytes()) - liveWhenFirstFull).toBeLessThan(5 * 2 ** 20);
  expect(memoryBytes(service.child.pid, "peak")).toBeLessThan(200 * 2 ** 20);
  clearInterval(more);

  expect(mostWaiting).toBe(3000);
  expect(mostBusy).toBeLessThan(50);
  expect(backend.callsOf("accounts")).toHaveLength(1 + 20);
  expect([...codes.keys()].sort()).toEqual(["OVERLOADED", "TIMEOUT"]);
  expect(codes.get("OVERLOADED")).toBeGreaterThan(1000);

  // Those who gave up have left nothing behind for the backend to work off.
  await waiting(service, 0);
  expect(await service.metric("cache_backend_calls_queued")).toBe(0);
  backend.on("accounts", (call) => call.answer());
  for (const call of backend.calls) if (call.open) call.answer();
  expect(await cache.clientData.get("afterwards", "accounts")).toMatchObject({ source: "backend" });
  expect(backend.callsOf("accounts")).toHaveLength(1 + 20 + 1);
});

describe("C3: the holder of a lease", () => {
  async function holderAndWaiter() {
    const store = await startStoreNode();
    const [holder, other] = await Promise.all([serve(store), serve(store)]);
    backend.hold("c");
    const giveUp = new AbortController();
    const own = connect(holder)
      .clientData.get("c", "accounts", { signal: giveUp.signal })
      .catch((error) => error);
    const first = await backend.call("c");
    const cache = connect(other);
    const read = cache.clientData.get("c", "accounts");
    await waiting(other, 1);
    return { holder, own, giveUp, first, cache, read };
  }

  test("is killed, and another takes over within 2 s", async () => {
    const { holder, giveUp, read } = await holderAndWaiter();
    let tookOverAt = 0;
    backend.on("c", (call) => {
      tookOverAt = performance.now();
      call.answer();
    });
    const killedAt = performance.now();
    await holder.kill();
    giveUp.abort();
    expect(await read).toMatchObject({ value: { n: 2 }, source: "backend" });
    expect(tookOverAt - killedAt).toBeLessThan(2000);
  });

  test("is frozen, and when it wakes can neither store nor hand out its result", async () => {
    const { holder, own, first, cache, read } = await holderAndWaiter();
    holder.child.killGroup("SIGSTOP");
    first.answer('"old"');
    (await backend.call("c", 2)).answer('"new"');
    expect(await read).toMatchObject({ value: "new" });
    holder.child.killGroup("SIGCONT");
    expect(await own).toMatchObject({ value: "new" });
    expect(await cache.clientData.get("c", "accounts")).toMatchObject({ value: "new", source: "cache" });
  });

  test("is stopped, and finishes the fetches that its reads wait for, and gives up the rest", async () => {
    const store = await startStoreNode();
    const service = await serve(store);
    const cache = connect(service);
    await cache.sessions.create({ clientId: "warming", deviceId: "phone", data: 0, ttlMs: 60_000 });
    for (const id of ["warming", "reading"]) backend.hold(id);
    cache.appStart("phone");
    const read = cache.clientData.get("reading", "accounts");
    const [call] = await Promise.all([backend.call("reading"), backend.call("warming", 2)]);
    const stopped = service.stop();
    await service.child.waitFor(/stopping/);
    call.answer();
    expect(await read).toMatchObject({ value: { n: 1 } });
    expect((await stopped).code).toBe(0);
    expect(await store.lua("return box.space.leases:len()")).toBe(0);
  });
});

test("separate worker processes share one fetch, which holds none of their workers", async () => {
  const [store, broker] = await Promise.all([startStoreNode(), startService({ command: "broker" })]);
  const options = { command: "worker", broker, env: { CACHE_WORKERS: "2" } } as const;
  const workers = await Promise.all([serve(store, options), serve(store, options)]);
  await until("the broker to be ready", () => broker.isReady());
  const cache = connect(broker);
  backend.hold("c");
  const reads = [];
  for (let i = 0; i < 30; i++) {
    reads.push(cache.clientData.get("c", "accounts"));
    await until("it to wait", async () => {
      const counts = await Promise.all(workers.map((worker) => worker.metric("cache_client_data_waiters")));
      return counts[0] + counts[1] === reads.length;
    });
  }
  (await backend.call("c")).answer();
  for (const read of await Promise.all(reads)) expect(read).toMatchObject({ value: { n: 1 } });
  await cache.clientData.invalidate("c");
  backend.on("c", (call) => call.answer());
  expect(await cache.clientData.get("c", "accounts")).toMatchObject({ value: { n: 2 } });
});

describe("the store", () => {
  test("restarts during a fetch, and the reads on both instances still get it", async () => {
    const store = await startStoreNode();
    const services = await Promise.all([serve(store), serve(store)]);
    backend.on("c", (call) => call.n > 1 && call.answer());
    const reads = services.map((service) => connect(service).clientData.get("c", "accounts"));
    await Promise.all(services.map((service) => waiting(service, 1)));
    const call = await backend.call("c");
    await store.kill();
    call.answer();
    await store.start();
    const [first, second] = await Promise.all(reads);
    expect(first.value).toEqual(second.value);
  });

  test("is down, and a read says so", async () => {
    const store = await startStoreNode();
    const service = await serve(store);
    const cache = connect(service);
    await cache.clientData.get("c", "accounts");
    await store.kill();
    await until("the service to notice", async () => !(await service.isReady()));
    const error = { code: "STORE_UNAVAILABLE", kind: "transport" };
    await expect(cache.clientData.get("c", "accounts", { timeoutMs: 1000 })).rejects.toMatchObject(error);
    await expect(cache.clientData.invalidate("c", "accounts", { timeoutMs: 1000 })).rejects.toMatchObject(error);
  });

  test("runs out of memory, and client data gives way while reads go on", async () => {
    const store = await startStoreNode({ STORE_MEMORY_MB: "16" });
    const cache = connect(await serve(store));
    const { id } = await cache.sessions.create({ clientId: "c", data: "kept", ttlMs: 600_000 });
    const value = "x".repeat(200_000);
    backend.on("accounts", (call) => call.answer(JSON.stringify(value)));
    for (let i = 0; i < 200; i += 10) {
      const reads = Array.from({ length: 10 }, (_, j) => cache.clientData.get(`c${i + j}`, "accounts"));
      expect((await Promise.all(reads)).filter((read) => read.value === value)).toHaveLength(10);
    }
    expect(await store.lua("return box.space.client_data:len()")).toBeLessThan(100);
    expect(await cache.sessions.get(id)).toMatchObject({ data: "kept" });
    await cache.sessions.create({ clientId: "c", data: value, ttlMs: 600_000 });
  });

  test("runs out of disk, and reads go on while a failed invalidation is reported", async () => {
    const store = await startStoreNode();
    const cache = connect(await serve(store));
    await cache.clientData.get("cached", "accounts");
    backend.hold("begun");
    const begun = cache.clientData.get("begun", "accounts");
    const call = await backend.call("begun");
    await store.fillDisk(true);
    call.answer();
    expect(await begun).toMatchObject({ value: { n: 1 }, source: "backend" });
    expect(await cache.clientData.get("cached", "accounts")).toMatchObject({ source: "cache" });
    expect(await cache.clientData.get("cold", "accounts")).toMatchObject({ value: { n: 1 }, source: "backend" });
    await expect(cache.clientData.invalidate("cached")).rejects.toMatchObject({ code: "STORE_FULL" });
    await store.fillDisk(false);
    await until("a copy to be kept", async () => (await cache.clientData.get("cold", "accounts")).source === "cache");
  });
});

describe.skipIf(!raftAvailable)("a Raft replica set (needs TARANTOOL_BIN of 2.11 or later)", () => {
  async function startSet(): Promise<ReplicaSet> {
    const set = await ReplicaSet.start();
    onTestFinished(() => set.stop());
    return set;
  }

  test("loses its leader during a fetch: every waiter is answered, and an invalidation holds", async () => {
    const set = await startSet();
    const services = await Promise.all([serve(set.nodes), serve(set.nodes)]);
    const [one, other] = services.map((service) => connect(service));
    await one.clientData.get("paid", "accounts");
    backend.on("c", (call) => call.n > 1 && call.answer());
    const reads = [one, other].map((cache) => cache.clientData.get("c", "accounts"));
    await Promise.all(services.map((service) => waiting(service, 1)));
    const [call, leader] = [await backend.call("c"), await set.leader()];
    await one.clientData.invalidate("paid");
    await leader.kill();
    expect(await other.clientData.get("paid", "accounts")).toMatchObject({ value: { n: 2 } });
    call.answer();
    const [first, second] = await Promise.all(reads);
    expect(first.value).toEqual(second.value);
  });

  test("C4: a deposed leader serves no copy, and accepts no result, from before an invalidation", async () => {
    const set = await startSet();
    const old = await set.leader();
    const [stranded, moved] = await Promise.all([serve(old), serve(set.others(old), { ready: false })]);
    const [onOld, onNew] = [connect(stranded), connect(moved)];
    await onOld.clientData.get("c", "accounts");
    backend.on("cards", (call) => call.n > 1 && call.answer());
    const early = onOld.clientData.get("c", "cards", { timeoutMs: 5000 }).catch((error) => error);
    const call = await backend.call("cards");
    // Without fencing it goes on believing that it leads.
    await old.lua("box.cfg({ election_fencing_mode = 'off' })");
    set.isolate(old);
    await onNew.clientData.invalidate("c");
    call.answer();
    const late = ["accounts", "cards"].map((type) => onOld.clientData.get("c", type, { timeoutMs: 1500 }));
    expect(await Promise.allSettled(late)).toMatchObject([{ status: "rejected" }, { status: "rejected" }]);
    expect(await early).toBeInstanceOf(Error);
    set.heal();
    await set.whole();
    expect(await connect([stranded, moved]).clientData.get("c", "cards")).toMatchObject({ value: { n: 2 } });
  });
});

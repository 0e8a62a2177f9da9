import { randomUUID } from "node:crypto";
import { freePort, startProxy, stopAll, until } from "@flockwork/testkit";
import { afterEach, describe, expect, onTestFinished, test } from "vitest";
import { claim, type Key, release } from "../src/client-data/procedures.js";
import { Connection } from "../src/store/connection.js";
import { startService } from "./harness.js";
import { type Item, send, sendBatch } from "./store-messages.js";
import { connect, StoreNode, startStoreNode } from "./store-nodes.js";

const ttlMs = 600_000;
afterEach(() => stopAll());

async function open(nodes, waitForLeader = true) {
  const store = await connect(nodes, {}, waitForLeader);
  onTestFinished(() => store.close());
  return store;
}

async function proxyTo(node) {
  const proxy = await startProxy(node.port);
  onTestFinished(() => proxy.close());
  return proxy;
}

const create = async (store, data: unknown = "live") => (await send(store, "sessionCreate", { ttlMs, data })).id;
const increment = (store, options?) => send(store, "entryIncrement", { key: "count", by: 1, ttlMs }, options);

describe("C5: when the store is out of reach", () => {
  test("killed: calls fail in time with a named error, never as a miss, and service resumes", async () => {
    const node = await startStoreNode();
    const store = await open([node]);
    const session = await create(store);
    await node.kill();
    await until("it is noticed", () => !store.ready);
    const began = performance.now();
    expect((await send(store, "sessionGet", { session }, { timeoutMs: 300 })).error).toBe("storeUnavailable");
    expect((await increment(store, { timeoutMs: 300 })).error).toBe("storeUnavailable");
    expect(performance.now() - began).toBeLessThan(2000);
    await node.start();
    await until("it is back", () => store.ready);
    expect((await send(store, "sessionGet", { session })).data).toBe("live");
    expect(await increment(store)).toEqual({ count: 1 });
  });

  test.each(["the store", "the link"])("%s frozen: a write that expired on its way never lands", async (what) => {
    const node = await startStoreNode();
    const proxy = await proxyTo(node);
    const store = await open([proxy]);
    const session = await create(store);
    what === "the store" ? node.freeze() : proxy.freeze();
    const [write, read] = await Promise.all([
      increment(store, { timeoutMs: 200 }),
      send(store, "sessionGet", { session }, { timeoutMs: 200 }),
    ]);
    expect([write.error, read.error]).toEqual(["outcomeUnknown", "storeUnavailable"]);
    node.thaw();
    proxy.heal();
    expect(await increment(store)).toEqual({ count: 1 });
  });

  test("frozen for long: the service goes unready, and recovers by itself", async () => {
    const node = await startStoreNode();
    const store = await open([node]);
    node.freeze();
    await until("it is noticed", () => !store.ready);
    expect(store.nodes()).toMatchObject([{ role: "unreachable", problem: expect.stringMatching(/silent/) }]);
    node.thaw();
    await until("it is back", () => store.ready);
    expect(await increment(store)).toEqual({ count: 1 });
  });

  test("cut off in mid-reply: the write is retried and applies once", async () => {
    const proxy = await proxyTo(await startStoreNode());
    const store = await open([proxy]);
    const data = "x".repeat(500_000);
    await send(store, "entrySet", { key: "once", ttlMs, data });
    proxy.cutAfter(100_000);
    const results = sendBatch(store, [
      ["entryIncrement", { key: "count", by: 1, ttlMs }],
      ["entryTake", { key: "once" }],
    ]);
    await until("the cut", () => !store.ready);
    proxy.heal();
    expect(await results).toEqual([{ count: 1 }, { data }]);
    expect(await increment(store)).toEqual({ count: 2 });
  });
});

describe("when the store runs out of room", () => {
  test("memory: client data gives way, sessions and entries never do, and reads and logouts go on", async () => {
    const node = await startStoreNode({ STORE_MEMORY_MB: "32" });
    const store = await open([node]);
    await send(store, "entrySet", { key: "kept", ttlMs, data: "kept" });
    await node.lua(`
      local now = require('clock').time() * 1000
      box.atomic(function()
        for client = 1, 1500 do
          require('flockwork.copies').put(now, { tostring(client), 'accounts', '1' }, '', '', 1e6, ('x'):rep(10000))
        end
      end)`);
    const data = "x".repeat(10_000);
    const made: Record<string, string>[] = [];
    while (!made.at(-1)?.error)
      made.push(...(await sendBatch(store, Array(10).fill(["sessionCreate", { ttlMs, data }]))));
    const ids = made.flatMap(({ id }) => id ?? []);

    expect(made.at(-1)?.error).toBe("store_full");
    expect(await node.lua("return box.space.client_data:len()")).toBe(0);
    expect(ids.length * data.length).toBeGreaterThan(20e6);
    expect(await node.lua("return box.space.sessions:len()")).toBe(ids.length);
    expect((await send(store, "entrySet", { key: "new", ttlMs, data })).error).toBe("store_full");
    expect(await send(store, "entryGet", { key: "kept" })).toEqual({ data: "kept" });
    expect(await send(store, "sessionUpdate", { session: ids[0], data })).toEqual({ revision: 2 });

    const logouts = await sendBatch(
      store,
      ids.slice(0, 1000).map((session): Item => ["sessionDestroy", { session }]),
    );
    expect(logouts).toEqual(Array(1000).fill({ existed: true }));
    await until("there is room again", () => create(store, data));
  });

  test("disk: reads go on, a failed write is reported and leaves no trace, and writes resume", async () => {
    const node = await startStoreNode();
    const store = await open([node]);
    const session = await create(store);
    await node.fillDisk(true);
    const mixed: Item[] = [
      ["sessionUpdate", { session, data: "lost" }],
      ["sessionGet", { session, touch: true }],
      ["sessionDestroy", { session }],
    ];
    const refused = { error: "store_full", message: expect.stringMatching(/disk/) };
    // For long enough that the store tries its disk again, with reads that race the doomed writes.
    for (const end = performance.now() + 1200; performance.now() < end; ) {
      const [batch, alone] = await Promise.all([sendBatch(store, mixed), send(store, "sessionGet", { session })]);
      expect([...batch, alone]).toMatchObject([refused, { data: "live" }, refused, { data: "live" }]);
    }
    await node.fillDisk(false);
    await until("a write", async () => (await send(store, "sessionUpdate", { session, data: "new" })).revision === 2);
    await node.kill();
    await node.start();
    await until("it is back", async () => (await send(store, "sessionGet", { session })).data === "new");
  });
});

test("fetches leave nothing behind in the store's Lua heap", async () => {
  const node = await startStoreNode();
  const store = await open([node]);
  const heapKbAfterFetches = async () => {
    const keys = Array.from({ length: 20_000 }, (_, at): Key => [`c${at}`, "accounts", "1"]);
    const deadline = performance.now() + 60_000;
    await Promise.all(keys.map((key) => store.call(claim, [...key, 0, 0, "token", ttlMs], deadline)));
    await Promise.all(keys.map((key) => store.call(release, [...key, "token", null, false], deadline)));
    return node.lua("jit.flush() for _ = 1, 10 do collectgarbage() end return collectgarbage('count')");
  };
  // One of LuaJIT's own tables may double in any round. A leak shows in every one.
  const sizes = [];
  for (let round = 0; round < 4; round++) sizes.push(await heapKbAfterFetches());
  expect(Math.min(...sizes.slice(1).map((size, round) => size - sizes[round]))).toBeLessThan(500);
});

test("a million records that expire together go without stalling requests, and none is served late", async () => {
  const node = await startStoreNode();
  // Loaded as a follower, which does not sweep, so that all are due at the same moment however long this takes.
  await node.lua(`
    local role, entries, sessions = require('flockwork.role'), require('flockwork.entries'), require('flockwork.sessions')
    role.prepared_term = nil
    local before = require('clock').time() * 1000 - 2000
    for round = 1, 500 do
      box.atomic(function()
        for index = 1, 1000 do
          entries.set(before, '', round .. ':' .. index, '', 1000, false, '\\0')
          sessions.create(before, '', tostring(index), '', '', 1000, 0, '\\0')
        end
      end)
    end`);
  const left = () => node.lua("return box.space.entries:len() + box.space.sessions:len()");
  expect(await left()).toBe(1_000_000);
  const store = await open([node], false);
  await node.lua("require('flockwork.role').prepared_term = 0");

  let servedMeanwhile = 0;
  for (; (await left()) > 0; servedMeanwhile++)
    expect(await send(store, "entryGet", { key: "99:999" })).toBeUndefined();
  expect(servedMeanwhile).toBeGreaterThan(100);
});

describe("C6: with two real nodes whose read_only is switched", () => {
  async function startPair() {
    const first = await startStoreNode();
    await first.lua("box.schema.user.grant('guest', 'replication')");
    const second = new StoreNode(await freePort());
    await second.startAsReplicaOf(first);
    await first.lua(`box.cfg({ replication = { '${second.address}' } })`);
    return [first, second];
  }
  const setReadOnly = (node, value) => node.lua(`box.cfg({ read_only = ${value} })`);
  const caughtUp = async (from, to) => {
    const signature = await from.lua("return box.info.signature");
    await until("replication", async () => (await to.lua("return box.info.signature")) >= signature);
  };

  test("a call waits out the switch and goes to the new leader, which alone expires rows", async () => {
    const [first, second] = await startPair();
    const store = await open([second, first]);
    const session = await create(store);
    await increment(store);
    await send(store, "entrySet", { key: randomUUID(), ttlMs: 300, data: 0 });
    await setReadOnly(first, true);
    await caughtUp(first, second);
    const waiting = increment(store);
    await setReadOnly(second, false);
    expect(await waiting).toEqual({ count: 2 });
    expect((await send(store, "sessionGet", { session })).data).toBe("live");
    expect(store.nodes().map(({ role, inUse }) => [role, inUse])).toEqual([
      ["leader", true],
      ["follower", false],
    ]);
    await until(
      "the sweep reaches the follower",
      async () => (await first.lua("return box.space.entries:len()")) === 1,
    );
    expect(first.child.output).not.toMatch(/expiry failed/);
  });

  test("a service that reaches only a follower neither reads from it nor promotes it", async () => {
    const [first, second] = await startPair();
    const proxy = await proxyTo(first);
    const store = await open([proxy, second]);
    const session = await create(store);
    await caughtUp(first, second);
    proxy.cut();
    await until("it goes unready", () => !store.ready);
    expect((await send(store, "sessionGet", { session }, { timeoutMs: 500 })).error).toBe("storeUnavailable");
    expect(await second.lua("return box.info.ro")).toBe(true);
  });

  test("a follower refuses a call that reaches it all the same", async () => {
    const [, second] = await startPair();
    const connection = new Connection({ host: "127.0.0.1", port: second.port }, "flockwork", () => {});
    onTestFinished(() => connection.close(new Error("done")));
    await connection.opened;
    for (const name of ["flockwork_serve", "flockwork_call", "flockwork_wait"]) {
      expect(String(await connection.call(name, [2 ** 50, "", ""], performance.now() + 10_000))).toBe("not_leader");
    }
  });

  test("metrics show each node's role, term and lag, and the move to another", async () => {
    const [first, second] = await startPair();
    const service = await startService({ store: [first, second] });
    const gauges = (node) =>
      Promise.all(
        ["up", "leader", "in_use"].map((name) => service.metric(`cache_store_node_${name}`, { node: node.address })),
      );
    await expect
      .poll(() => Promise.all([gauges(first), gauges(second)]), { timeout: 20_000 })
      .toEqual([
        [1, 1, 1],
        [1, 0, 0],
      ]);
    const text = await (await fetch(`${service.url}/metrics`)).text();
    for (const name of ["term", "lag_seconds"]) expect(text).toContain(`node_${name}{node="${second.address}"} 0`);
    await first.kill();
    await setReadOnly(second, false);
    await until("the move", () => service.metric("cache_store_leader_changes_total"));
    expect([await gauges(first), await gauges(second)]).toEqual([
      [0, 0, 0],
      [1, 1, 1],
    ]);
  });

  test("while both claim to lead, neither is used", async () => {
    const [first, second] = await startPair();
    const store = await open([first, second]);
    await setReadOnly(second, false);
    await until("it goes unready", () => !store.ready);
    expect((await increment(store, { timeoutMs: 300 })).message).toMatch(/two nodes claim to lead/);
    await setReadOnly(first, true);
    await until("it is settled", () => store.ready);
    expect(await increment(store)).toEqual({ count: 1 });
  });
});

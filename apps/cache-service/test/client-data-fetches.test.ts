import { setTimeout as sleep } from "node:timers/promises";
import { until } from "@flockwork/testkit";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import {
  backend,
  clients,
  followed,
  one,
  other,
  startFleet,
  stopFleet,
  store,
  total,
  waiting,
} from "./client-data-fleet.js";

beforeAll(startFleet);
afterAll(stopFleet);

describe("C3: one fetch", () => {
  test("300 concurrent reads over three instances make one backend call", async () => {
    backend.hold("crowd");
    const reads = Array.from({ length: 300 }, (_, i) => clients[i % 3].clientData.get("crowd", "accounts"));
    await waiting(300);
    (await backend.call("crowd")).answer();
    for (const read of await Promise.all(reads)) {
      expect(read).toMatchObject({ value: { clientId: "crowd", n: 1 }, source: "backend" });
    }
    expect(await other.clientData.get("crowd", "accounts")).toMatchObject({ value: { n: 1 }, source: "cache" });
    expect(backend.callsOf("crowd")).toHaveLength(1);
    expect(await total("cache_backend_calls_total", { type: "accounts", outcome: "ok" })).toBe(1);
    expect(await total("cache_client_data_reads_total", { result: "backend" })).toBe(300);
    expect(await total("cache_client_data_reads_total", { result: "hit" })).toBe(1);
  });

  test("so do reads that race with a fast backend, for each of many clients", async () => {
    const ids = Array.from({ length: 200 }, (_, i) => `race-${i}`);
    const reads = [0, 1, 2, 0, 1, 2].flatMap((at) => ids.map((id) => clients[at].clientData.get(id, "accounts")));
    const values = (await Promise.all(reads)).map(({ value }) => value);
    expect(values).toEqual([0, 1, 2, 3, 4, 5].flatMap(() => ids.map((clientId) => ({ clientId, n: 1 }))));
    expect(backend.calls.filter((call) => call.clientId.startsWith("race-"))).toHaveLength(200);
  });

  test("a fetch that outlasts its first lease keeps it by renewal", async () => {
    backend.hold("long");
    const reads = [one, other].map((client) => client.clientData.get("long", "accounts"));
    const call = await backend.call("long");
    await sleep(3200);
    call.answer();
    expect(await Promise.all(reads)).toMatchObject([{ value: { n: 1 } }, { value: { n: 1 } }]);
    expect(backend.callsOf("long")).toHaveLength(1);
  });

  test("a waiter on another instance is woken by the store, not by a timer", async () => {
    // A lease of ten minutes, so that nothing else can end the wait.
    const key = "{ 'woken', 'accounts', '1' }";
    const asHolder = (code: string) =>
      store.lua(`local copies, now = require('flockwork.copies'), require('clock').time() * 1000
        require('flockwork.transaction').background(function() ${code} end)`);
    await asHolder(`copies.hold(now, ${key}, 'token', 600000)`);
    const read = other.clientData.get("woken", "accounts");
    await followed("woken");
    await asHolder(`copies.put(now, ${key}, 'token', '', 600000, '\\1[7]') copies.release(${key}, 'token')`);
    expect(await read).toMatchObject({ value: [7], source: "backend" });
  });

  test("a failed fetch answers its waiters on every instance, and the next read tries again", async () => {
    backend.hold("failing");
    const first = one.clientData.get("failing", "accounts").catch((error) => error);
    const call = await backend.call("failing");
    const second = other.clientData.get("failing", "accounts").catch((error) => error);
    await followed("failing");
    call.answer("down", 503);
    const error = { code: "BACKEND_FAILED", kind: "data", message: "the backend answered with status 503" };
    expect(await first).toMatchObject(error);
    expect(await second).toMatchObject(error);
    backend.on("failing", (next) => next.answer());
    expect(await other.clientData.get("failing", "accounts")).toMatchObject({ value: { n: 2 } });
  });

  test("a fetch goes on when its reader gives up, and a slow item does not hold up its batch", async () => {
    backend.hold("tardy");
    const options = { timeoutMs: 2000 };
    const tardy = one.clientData.get("tardy", "accounts", options).catch((error) => error);
    const quick = one.clientData.get("quick", "accounts", options);
    expect(await Promise.race([tardy, quick])).toMatchObject({ value: { clientId: "quick" } });
    expect(await tardy).toMatchObject({ code: "TIMEOUT" });
    (await backend.call("tardy")).answer();
    expect(await other.clientData.get("tardy", "accounts")).toMatchObject({ value: { n: 1 } });
  });
});

describe("C4: invalidation wins", () => {
  test.each([0, 1])("a fetch that began before it is neither stored nor given to a read on instance %i", async (at) => {
    const id = `payer-${at}`;
    backend.hold(id);
    const early = one.clientData.get(id, "accounts");
    const old = await backend.call(id);
    await other.clientData.invalidate(id, "accounts");
    const late = clients[at].clientData.get(id, "accounts");
    old.answer('"old balance"');
    const fresh = await backend.call(id, 2);
    expect(await store.lua(`return box.space.client_data.index.client:count('${id}')`)).toBe(0);
    fresh.answer('"new balance"');
    expect(await Promise.all([early, late])).toMatchObject([{ value: "new balance" }, { value: "new balance" }]);
    expect(await one.clientData.get(id, "accounts")).toMatchObject({ value: "new balance", source: "cache" });
  });

  test("the discarded fetch is abandoned, so that it does not keep its slot", async () => {
    backend.on("abandoned", (call) => call.n > 1 && call.answer());
    const read = one.clientData.get("abandoned", "narrow");
    const old = await backend.call("abandoned");
    await other.clientData.invalidate("abandoned");
    expect(await read).toMatchObject({ value: { n: 2 } });
    await until("the first call to be closed", () => !old.open);
  });

  test("under a storm of changes and reads, no read is older than the last invalidation before it", async () => {
    let [balance, invalidated, checked] = [0, 0, 0];
    backend.on("storm", (call) => setTimeout(call.answer, call.n % 7, String(balance)));
    let running = true;
    const readers = Array.from({ length: 9 }, async (_, i) => {
      while (running) {
        const floor = invalidated;
        const { value } = await clients[i % 3].clientData.get("storm", "accounts");
        expect(value).toBeGreaterThanOrEqual(floor);
        checked++;
      }
    });
    while (balance < 200) {
      await clients[++balance % 3].clientData.invalidate("storm");
      invalidated = balance;
      await sleep(balance % 13);
    }
    running = false;
    await Promise.all(readers);
    expect(checked).toBeGreaterThan(50);
  });

  test("versions are cached apart and invalidated together, and other types stay unless none is named", async () => {
    const read = async (at: number, type: string) => (await clients[at].clientData.get("versions", type)).value.n;
    const all = async () => [await read(0, "cards"), await read(2, "cards"), await read(0, "accounts")];
    expect(await all()).toEqual([1, 2, 1]);
    expect(await all()).toEqual([1, 2, 1]);
    await one.clientData.invalidate("versions", "cards");
    expect(await all()).toEqual([3, 4, 1]);
    await one.clientData.invalidate("versions");
    expect(await all()).toEqual([5, 6, 2]);
  });
});

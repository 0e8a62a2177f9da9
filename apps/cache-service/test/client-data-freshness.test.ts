import { setTimeout as sleep } from "node:timers/promises";
import { until } from "@flockwork/testkit";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { backend, clients, one, other, startFleet, stopFleet, store, total, waiting } from "./client-data-fleet.js";

beforeAll(startFleet);
afterAll(stopFleet);

describe("warm-up", () => {
  const logIn = (clientId: string) =>
    one.sessions.create({ clientId, deviceId: `phone of ${clientId}`, data: {}, ttlMs: 60_000 });

  test("after appStart the read is a cache hit, with one backend call for each type", async () => {
    await logIn("warm");
    one.appStart("a phone that nobody knows");
    for (const client of [one, one, other]) client.appStart("phone of warm");
    await until(
      "three copies",
      async () => (await store.lua("return box.space.client_data.index.client:count('warm')")) === 3,
    );
    other.appStart("phone of warm");
    for (const type of ["accounts", "cards", "narrow"]) {
      expect(await other.clientData.get("warm", type)).toMatchObject({ value: { n: 1 }, source: "cache" });
    }
    expect(backend.callsOf("warm")).toHaveLength(3);
  });

  test("fetches keep to maxConcurrent, reads go first, and a read promotes its warm-up", async () => {
    await Promise.all(["w1", "w2", "w3"].map(logIn));
    const before = backend.callsOf("narrow").length;
    backend.hold("narrow");
    const reads = [one.clientData.get("blocker", "narrow")];
    const blocker = await backend.call("blocker");
    const queued = (count: number) =>
      until("the queue", async () => (await total("cache_backend_calls_queued", { type: "narrow" })) === count);
    for (const [i, id] of ["w1", "w2", "w3"].entries()) {
      one.appStart(`phone of ${id}`);
      await queued(i + 1);
    }
    reads.push(one.clientData.get("w3", "narrow"));
    await waiting(2);
    reads.push(one.clientData.get("reader", "narrow"));
    await waiting(3);
    expect(backend.callsOf("narrow")).toHaveLength(before + 1);

    backend.on("narrow", (call) => call.answer());
    blocker.answer();
    await Promise.all([...reads, backend.call("narrow", before + 5)]);
    const order = backend.callsOf("narrow").map((call) => call.clientId);
    expect(order.slice(before)).toEqual(["blocker", "w3", "reader", "w1", "w2"]);
    expect(await total("cache_warm_ups_total", { event: "promoted" })).toBe(1);
  });
});

describe("freshness", () => {
  test("a copy is served for ttlMs, or for the reader's own maxAgeMs", async () => {
    await Promise.all([one.clientData.get("aging", "brief"), one.clientData.get("aging", "accounts")]);
    await sleep(110);
    expect(await one.clientData.get("aging", "brief", { maxAgeMs: 60_000 })).toMatchObject({ value: { n: 2 } });
    const hit = await one.clientData.get("aging", "accounts", { maxAgeMs: 60_000 });
    expect(hit).toEqual({ value: { clientId: "aging", n: 1 }, source: "cache", ageMs: expect.any(Number) });
    expect(hit.ageMs).toBeGreaterThanOrEqual(100);
    expect(await one.clientData.get("aging", "accounts", { maxAgeMs: 100 })).toMatchObject({ value: { n: 2 } });
    for (let n = 3; n < 30; n++) {
      expect(await one.clientData.get("aging", "accounts", { maxAgeMs: 0 })).toMatchObject({ value: { n } });
    }
  });

  async function expired(id: string, type = "lenient"): Promise<void> {
    await one.clientData.get(id, type);
    await sleep(110);
  }

  test("stale data stands in for a failure or a hang, only where the type and the reader allow it", async () => {
    await Promise.all([expired("stale"), expired("stale", "brief")]);
    backend.on("stale", (call) => call.answer("", 500));
    expect(await other.clientData.get("stale", "lenient")).toMatchObject({ value: { n: 1 }, source: "stale" });
    const failed = { code: "BACKEND_FAILED" };
    await expect(other.clientData.get("stale", "lenient", { maxAgeMs: 100 })).rejects.toMatchObject(failed);
    await expect(other.clientData.get("stale", "brief")).rejects.toMatchObject(failed);
    backend.hold("stale");
    expect(await other.clientData.get("stale", "lenient", { timeoutMs: 1500 })).toMatchObject({ source: "stale" });
  });

  test("invalidated data is never stale, even to a read that was already waiting", async () => {
    await expired("revoked");
    backend.on("revoked", (call) => call.n > 2 && call.answer("", 500));
    const read = one.clientData.get("revoked", "lenient").catch((error) => error);
    const call = await backend.call("revoked", 2);
    await other.clientData.invalidate("revoked");
    call.answer("", 500);
    expect(await read).toMatchObject({ code: "BACKEND_FAILED" });
  });

  test("nor is data that the backend has since called gone", async () => {
    await expired("closed");
    backend.on("closed", (call) => call.answer("", call.n === 2 ? 404 : 500));
    await expect(one.clientData.get("closed", "lenient")).rejects.toThrow("status 404");
    await expect(one.clientData.get("closed", "lenient")).rejects.toThrow("status 500");
  });

  test("a read near expiry is answered at once, and marked, while one refresh runs", async () => {
    await one.clientData.get("ahead", "eager");
    backend.hold("ahead");
    await until("the refresh", async () => (await one.clientData.get("ahead", "eager")).refreshing);
    const refresh = await backend.call("ahead", 2);
    for (const client of clients) {
      const read = await client.clientData.get("ahead", "eager");
      expect(read).toMatchObject({ value: { n: 1 }, source: "cache", refreshing: true });
    }
    expect(backend.callsOf("ahead")).toHaveLength(2);
    refresh.answer();
    await until("the new copy", async () => (await other.clientData.get("ahead", "eager")).value.n === 2);
  });
});

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { CacheClient } from "@flockwork/cache-client";
import { memoryBytes, repositoryRoot, tempDir, until } from "@flockwork/testkit";
import { BatchReader, BatchWriter, catalogue, Envelope, TransportError, Writer } from "@flockwork/wire";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { TestBackend } from "./backend.js";
import { connect, type Service, startService, stopEverything } from "./harness.js";
import { head, plainClient } from "./plain-client.js";
import { type StoreNode, startStoreNode } from "./store-nodes.js";

const slow = { timeoutMs: 60_000, ttlMs: 600_000 };
const types = {
  accounts: slow,
  cards: slow,
  narrow: { ...slow, maxConcurrent: 1 },
  brief: { ttlMs: 100, warmUp: false },
  impatient: { timeoutMs: 100, warmUp: false },
  lenient: { ...slow, ttlMs: 100, staleIfErrorMs: 600_000, warmUp: false },
  eager: { ...slow, refreshAheadMs: 599_000, warmUp: false },
};

const backend = new TestBackend();
let store: StoreNode;
let services: Service[];
let one: CacheClient;
let other: CacheClient;
let clients: CacheClient[];

beforeAll(async () => {
  await backend.start();
  store = await startStoreNode();
  // The third instance is of a release in which the shape of cards has changed.
  const files = [types, types, { ...types, cards: { ...slow, version: 2 } }].map((each) => backend.sources(each));
  services = await Promise.all(files.map((CACHE_SOURCES) => startService({ store, env: { CACHE_SOURCES } })));
  clients = services.map((service) => connect(service));
  [one, other] = clients;
});
afterAll(async () => {
  backend.stop();
  await stopEverything();
});

async function total(name: string, labels = {}): Promise<number> {
  const each = await Promise.all(services.map((service) => service.metric(name, labels)));
  return each.reduce((sum, value) => sum + value);
}

const waiting = (count: number) =>
  until(`${count} reads to wait`, async () => (await total("cache_client_data_waiters")) === count);

/** Until some process has signed up to be woken. */
const followed = (clientId: string) =>
  until("a follower", () =>
    store.lua(`
      local token = box.space.leases:select('${clientId}')[1].token
      for _, watcher in pairs(require('flockwork.watchers').by_id) do
        if watcher.tokens[token] then return true end
      end`),
  );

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
        box.atomic(function() ${code} end)`);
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

describe("values and errors", () => {
  test("JSON passes through as its bytes, and the request id reaches the backend", async () => {
    const json = '{ "имя": "Ёж", "number": 40817810099910004312 }';
    backend.on("клиент/1", (call) => call.answer(json));
    const { value } = await one.clientData.get("клиент/1", "accounts", { requestId: "login-7" });
    expect(value).toEqual({ имя: "Ёж", number: 40817810099910004312n });
    expect(String((await other.clientData.get("клиент/1", "accounts", { raw: true })).value)).toBe(json);
    expect((await backend.call("клиент/1")).headers["x-request-id"]).toBe("login-7");
  });

  test("16 concurrent values of 900 KB come back whole, cold and warm", async () => {
    const ids = Array.from({ length: 16 }, (_, i) => `big-${i.toString(16)}`);
    const contentOf = (id: string) => id.repeat(180_000);
    for (const id of ids) backend.on(id, (call) => call.answer(JSON.stringify(contentOf(id))));
    for (const source of ["backend", "cache"]) {
      const reads = await Promise.all(ids.map((id) => one.clientData.get(id, "accounts")));
      expect(reads.map((read, i) => read.value === contentOf(ids[i]) && read.source)).toEqual(ids.map(() => source));
    }
  });

  test("400 reads that wait for one large value do not all get their copies at once", async () => {
    backend.hold("popular");
    const before = memoryBytes(services[1].child.pid, "peak");
    const read = () => other.clientData.get("popular", "accounts", { raw: true, timeoutMs: 60_000 });
    const sizes = Array.from({ length: 400 }, async () => (await read()).value.length);
    await waiting(400);
    (await backend.call("popular")).answer("1".padEnd(1_000_000));
    expect(new Set(await Promise.all(sizes))).toEqual(new Set([1_000_000]));
    expect(memoryBytes(services[1].child.pid, "peak") - before).toBeLessThan(250 * 2 ** 20);
  });

  test("a malformed read gets an error, between others that get their data", async () => {
    await one.clientData.get("tidy", "accounts");
    const body = (id: Buffer, maxAgeMs = -1) => new Writer().u8(id.length).bytes(id).text8("accounts").f64(maxAgeMs);
    const tidy = Buffer.from("tidy");
    const bad = [
      new Writer(),
      new Writer().text8("tidy").text8("accounts"),
      body(tidy).u8(0),
      body(tidy, Number.NaN),
      body(Buffer.of()),
      body(Buffer.from("é", "latin1")),
    ];
    const batch = new BatchWriter();
    for (const [tag, each] of [body(tidy), ...bad, body(tidy)].entries()) {
      batch.addFrames(head(catalogue.clientDataGet.type, { tag }), each.finish());
    }
    const { socket, receive } = plainClient(services[0].endpoint);
    await socket.send([head(Envelope.batch), batch.finish()]);
    const errors: number[] = [];
    for (let answered = 0; answered < batch.count; ) {
      for (const item = new BatchReader((await receive()).body); item.next(); answered++) errors[item.tag] = item.error;
    }
    expect(errors).toEqual([0, ...bad.map(() => TransportError.badRequest), 0]);
  });

  test("each failure is a data error of its own, and leaves the rest of the batch alone", async () => {
    backend.on("garbled", (call) => call.answer("<html>secret</html>"));
    backend.hold("silent");
    const results = await Promise.allSettled([
      one.clientData.get("garbled", "accounts"),
      one.clientData.get("silent", "impatient"),
      one.clientData.get("fine", "acounts"),
      one.clientData.invalidate("fine", "acounts"),
      one.clientData.get("..", "accounts"),
      one.clientData.get("fine", "accounts"),
    ]);
    const codes = ["BACKEND_BAD_REPLY", "BACKEND_TIMEOUT", "UNKNOWN_DATA_TYPE", "UNKNOWN_DATA_TYPE", "BACKEND_FAILED"];
    expect(results).toMatchObject([
      ...codes.map((code) => ({ reason: { code, kind: "data" } })),
      { status: "fulfilled" },
    ]);
    expect(services[0].child.output).not.toContain("secret");
  });
});

describe("the examples in docs/client-data.md", () => {
  async function serveExample(language: string, name: string): Promise<CacheClient> {
    const page = readFileSync(join(repositoryRoot, "docs/client-data.md"), "utf8");
    const CACHE_SOURCES = join(tempDir("sources"), name);
    writeFileSync(CACHE_SOURCES, page.split(`\`\`\`${language}\n`)[1].split("```")[0]);
    const env = { CACHE_SOURCES, BACKEND_URL: new URL(backend.url("")).origin, BACKEND_TOKEN: "s3cret" };
    return connect(await startService({ store, env }));
  }

  test("the JSON file", async () => {
    const cache = await serveExample("json", "sources.json");
    expect(await cache.clientData.get("1042", "accounts")).toMatchObject({ value: { clientId: "1042" } });
    const request = { url: "/clients/1042/accounts", headers: { authorization: "Bearer s3cret" } };
    expect(await backend.call("1042")).toMatchObject(request);
  });

  test("the module", async () => {
    const cache = await serveExample("js", "sources.mjs");
    backend.on("loans", (call) => call.answer("<loans/>", call.clientId === "nobody" ? 404 : 200));
    expect(await cache.clientData.get("1042", "loans")).toMatchObject({ value: { statement: "<loans/>" } });
    await expect(cache.clientData.get("nobody", "loans")).rejects.toThrow("status 404");
  });
});

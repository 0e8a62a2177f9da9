import { tempDir } from "@flockwork/testkit";
import { expect, onTestFinished, test } from "vitest";
import { CacheClient } from "./index.js";

/** A client whose endpoint nothing listens on. */
function lonely(options = {}) {
  const cache = new CacheClient({ endpoints: [`ipc://${tempDir()}/nobody`], timeoutMs: 50, ...options });
  onTestFinished(() => cache.close());
  return cache;
}

const ttlMs = 1000;

test.each([
  [/endpoints/, { endpoints: [] }],
  [/endpoints/, { endpoints: "tcp://127.0.0.1:5555" }],
  [/127.0.0.1:5555 is not an endpoint/, { endpoints: ["127.0.0.1:5555"] }],
  [/timeoutMs/, { timeoutMs: 0 }],
  [/^timeout is not an option/, { timeout: 700 }],
  [/curve.serverKey/, { curve: { serverKey: "short", secretKey: "a".repeat(40) } }],
])("a wrong option is named: %s", (message, options) => {
  expect(() => lonely(options)).toThrow(message);
});

test.each([
  [/session id/, (cache) => cache.sessions.get(undefined)],
  [/session id/, (cache) => cache.entries.get("key", { sessionId: "" })],
  [/ifRevision/, (cache) => cache.sessions.update("id", 1, { ifRevision: Number.NaN })],
  [/sessionId is undefined/, (cache) => cache.entries.set("key", 1, { ttlMs, sessionId: undefined })],
  [/sessionId is undefined/, (cache) => cache.entries.take("key", { sessionId: undefined })],
  [/^sessionID is not an option.*sessionId/, (cache) => cache.entries.get("key", { sessionID: "id" })],
  [/^maxAge is not an option/, (cache) => cache.sessions.create({ data: 1, ttlMs, maxAge: 5 }, { timeoutMs: 50 })],
  [/^maxAgeMs is not an option/, (cache) => cache.sessions.create({ data: 1, ttlMs }, { maxAgeMs: 5 })],
  [/^revision is not an option/, (cache) => cache.sessions.update("id", 1, { revision: 2 })],
  [/options must be an object/, (cache) => cache.entries.get("key", "id")],
  [/ttlMs/, (cache) => cache.sessions.create()],
  [/ttlMs/, (cache) => cache.entries.set("key", 1)],
  [/clientId/, (cache) => cache.sessions.create({ clientId: 7, data: 1, ttlMs })],
  [/contains Date/, (cache) => cache.entries.set("key", { at: new Date() }, { ttlMs })],
  [/key must be at most 1024/, (cache) => cache.entries.get("é".repeat(513))],
  [/well-formed/, (cache) => cache.entries.get("\ud800")],
  [/whole number/, (cache) => cache.entries.increment("key", 0.5, { ttlMs })],
  [/maxAgeMs/, (cache) => cache.clientData.get("c", "accounts", { maxAgeMs: -1 })],
  [/type/, (cache) => cache.clientData.invalidate("c", "")],
])("a wrong argument rejects, and is named: %s", async (message, call) => {
  await expect(call(lonely())).rejects.toMatchObject({ code: "BAD_ARGUMENT", message: expect.stringMatching(message) });
});

test("a misspelt option is refused in the middle of a batch too", async () => {
  const { entries } = lonely();
  const calls = [entries.get("a"), entries.get("b", { sessionID: "id" })];
  const codes = await Promise.all(calls.map((call) => call.catch(({ code }) => code)));
  expect(codes).toEqual(["UNAVAILABLE", "BAD_ARGUMENT"]);
});

test("a value past the limit is refused before it is sent", async () => {
  const call = lonely().entries.set("key", new Uint8Array(2 ** 20 + 1), { ttlMs });
  await expect(call).rejects.toMatchObject({ code: "VALUE_TOO_LARGE" });
});

test("with no instance a write fails by its deadline, and says that it was not applied", async () => {
  const call = lonely().entries.set("key", 1, { ttlMs });
  await expect(call).rejects.toMatchObject({ name: "CacheError", code: "UNAVAILABLE", outcome: "not-applied" });
});

test.each([{ maxPendingCalls: 2 }, { maxPendingBytes: 1500 }])("it holds no more than %o", async (bound) => {
  const cache = lonely(bound);
  const codes = () => Promise.all([1, 2, 3].map(() => cache.entries.get("k".repeat(1000)).catch(({ code }) => code)));
  expect(await codes()).toEqual(["UNAVAILABLE", "UNAVAILABLE", "OVERLOADED"]);
  expect(await codes()).toEqual(["UNAVAILABLE", "UNAVAILABLE", "OVERLOADED"]);
});

test("one signal ends many calls at once, and they hold up no close", async () => {
  const cache = lonely({ timeoutMs: 300_000 });
  const controller = new AbortController();
  const calls = Array.from({ length: 200 }, () => cache.entries.delete("key", controller).catch((error) => error));
  controller.abort("gone");
  calls.push(cache.entries.delete("key", controller).catch((error) => error));
  for (const error of await Promise.all(calls)) expect(error).toMatchObject({ code: "ABORTED", cause: "gone" });
  await cache.close();
});

test("a closed client says so, and appStart never throws", async () => {
  const cache = lonely();
  expect([cache.appStart("phone"), cache.appStart(undefined)]).toEqual([true, false]);
  await cache.close();
  await expect(cache.sessions.get("id")).rejects.toMatchObject({ code: "CLOSED" });
  expect(cache.appStart("phone")).toBe(false);
});

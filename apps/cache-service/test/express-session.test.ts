import { once } from "node:events";
import { promisify } from "node:util";
import type { CacheClient } from "@flockwork/cache-client";
import { CacheSessionStore } from "@flockwork/cache-client/express-session";
import { until } from "@flockwork/testkit";
import express from "express";
import session from "express-session";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { connect, startService, stopEverything } from "./harness.js";

let cache: CacheClient;
beforeAll(async () => {
  cache = connect(await startService());
});
afterAll(stopEverything);

/** A front server, and a browser that keeps its cookie. A request to /slow ends when the test lets it. */
async function browse({ client = cache, maxAge = undefined, ...options } = {}) {
  const slow = [];
  const store = new CacheSessionStore({ client, ...options });
  const app = express()
    .use(session({ store, secret: "test", resave: false, saveUninitialized: true, cookie: { maxAge } }))
    .get("/", (request, response) => response.json({ ...request.session, cookie: undefined, id: request.sessionID }))
    .get("/login/:clientId{/:deviceId}", (request, response) =>
      response.json(Object.assign(request.session, request.params)),
    )
    .get("/forget", (request, response) => response.json(Object.assign(request.session, { clientId: null })))
    .get("/until-closed/:clientId", (request, response) => {
      request.session.cookie.expires = false;
      response.json(Object.assign(request.session, request.params));
    })
    .get("/renew", (request, response) => request.session.regenerate(() => response.json({})))
    .get("/logout", (request, response) => request.session.destroy(() => response.json({})))
    .get("/slow", (request, response) =>
      slow.push(() => response.json(Object.assign(request.session, { at: new Date(0) }))),
    )
    .use((error, _request, response, _next) => response.status(503).json({ failed: error.code }));
  const server = app.listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  let cookie = "";
  const visit = async (path, headers = { cookie }) => {
    const response = await fetch(`http://127.0.0.1:${server.address().port}${path}`, { headers });
    cookie = response.headers.get("set-cookie")?.split(";")[0] ?? cookie;
    return response.json();
  };
  const startSlow = async () => {
    const answered = visit("/slow");
    const finish = await until("the slow request has its session", () => slow.pop());
    return () => finish() && answered;
  };
  return { visit, startSlow };
}

test("a session is saved before login, and belongs to its client after it", async () => {
  const { visit, startSlow } = await browse();
  const { id } = await visit("/");
  expect(await cache.sessions.get(id)).toMatchObject({ clientId: undefined });
  await visit("/login/anna");
  await (await startSlow())();
  expect(await visit("/")).toEqual({ id, clientId: "anna", at: "1970-01-01T00:00:00.000Z" });
  expect(await cache.sessions.get(id)).toMatchObject({ clientId: "anna" });
});

test.each([
  ["logout", (visit) => visit("/logout")],
  ["regenerate", (visit) => visit("/renew")],
  ["destroyAll", () => cache.sessions.destroyAll("ben")],
  ["expiry", (_, id) => until("it expires", async () => !(await cache.sessions.get(id, { touch: false }))), 2000],
])("C2: a slow request that saves after %s does not bring the session back", async (_, end, maxAge) => {
  const { visit, startSlow } = await browse({ maxAge });
  await visit("/login/ben");
  const { id } = await visit("/");
  const finishSlow = await startSlow();
  await end(visit, id);
  expect(await finishSlow()).toMatchObject({ clientId: "ben" });
  expect(await cache.sessions.get(id)).toBeUndefined();
  expect(await visit("/")).not.toHaveProperty("clientId");
});

test.each([
  ["a logout that only clears the client", "/login/dora", "/forget", null],
  ["another client's login", "/login/dora", "/login/emil", "emil"],
  ["a login", "/", "/login/dora", "dora"],
])("C2: a slow request's save does not undo %s", async (_, before, meanwhile, clientId) => {
  const { visit, startSlow } = await browse();
  await visit(before);
  const finishSlow = await startSlow();
  await visit(meanwhile);
  await finishSlow();
  expect(await visit("/")).toEqual({ id: expect.any(String), clientId });
});

test("among saves for the same client, the last one wins", async () => {
  const { visit, startSlow } = await browse();
  await visit("/login/finn");
  const finishSlow = await startSlow();
  await visit("/login/finn/tablet");
  await finishSlow();
  expect(await visit("/")).toEqual({ id: expect.any(String), clientId: "finn", at: expect.any(String) });
});

test("a logout is not lost among many saves at once, nor one request's later save to its earlier one", async () => {
  const store = new CacheSessionStore({ client: cache });
  const [get, set] = [store.get, store.set].map((method) => promisify(method).bind(store, "busy"));
  await set({ cookie: {}, clientId: "gita" });
  const [leaving, ...others] = await Promise.all(Array.from({ length: 30 }, () => get()));
  const saves = others.map((other, n) => set(Object.assign(other, { n })));
  saves.push(set(Object.assign(leaving, { clientId: null })), set(Object.assign(leaving, { said: "goodbye" })));
  await Promise.all(saves);
  expect(await get()).toEqual({ cookie: {}, clientId: null, said: "goodbye" });
});

test("a device is linked at login, and not again by each save", async () => {
  const { visit, startSlow } = await browse();
  await visit("/login/hugo/phone");
  expect(await cache.devices.unlink("phone")).toBe(true);
  await (await startSlow())();
  expect(await cache.devices.unlink("phone")).toBe(false);
});

test.each([
  ["ends with the browser", 60_000, "/until-closed/ines"],
  ["lasts a century", 100 * 365 * 86_400_000, "/login/ines"],
])("a session whose cookie %s is kept", async (_, maxAge, path) => {
  const { visit } = await browse({ maxAge });
  await visit(path);
  expect(await visit("/")).toMatchObject({ clientId: "ines" });
});

test("a client id that destroyAll could never name is refused", async () => {
  const store = new CacheSessionStore({ client: cache, clientId: (data) => data.passport.user });
  const saved = promisify(store.set).call(store, "whole-user", { cookie: {}, passport: { user: { id: 7 } } });
  await expect(saved).rejects.toMatchObject({ code: "BAD_ARGUMENT", message: expect.stringContaining("clientId") });
});

test.each([
  [{ client: undefined }, "client must be"],
  [{ ttl: 60 }, "ttl is not an option"],
  [{ ttlMs: "60" }, "ttlMs must be"],
  [{ clientId: "userId" }, "clientId must be a function"],
])("the store refuses the options %o", (options, reason) => {
  expect(() => new CacheSessionStore({ client: cache, ...options })).toThrow(reason);
});

test("C2: a copy that is saved by hand after logout does not bring the session back", async () => {
  const store = new CacheSessionStore({ client: cache });
  const call = (method, ...args) =>
    new Promise((resolve) => store[method]("by-hand", ...args, (...all) => resolve(all)));
  await call("set", { cookie: {}, n: 1 });
  await call("set", { cookie: {}, n: 2 });
  expect(await call("get")).toEqual([null, { cookie: {}, n: 2 }]);
  await call("destroy");
  await call("set", { cookie: {}, n: 3 });
  expect(await call("get")).toEqual([null, null]);
});

test("C5: a cache that cannot be reached is an error, not a logout", async () => {
  const service = await startService();
  const { visit } = await browse({ client: connect(service, { timeoutMs: 2000 }) });
  await visit("/login/cleo");
  await service.stop();
  expect(await visit("/")).toEqual({ failed: "UNAVAILABLE" });
});

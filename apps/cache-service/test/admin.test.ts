import { createHash } from "node:crypto";
import type { CacheClient } from "@flockwork/cache-client";
import { need, startProxy, until } from "@flockwork/testkit";
import { type Browser, chromium, type Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { TestBackend } from "./backend.js";
import { connect, type Service, startService, stopEverything } from "./harness.js";
import { type StoreNode, startStoreNode } from "./store-nodes.js";

const TOKEN = "token-of-the-test";
const backend = new TestBackend();
let store: StoreNode;
let service: Service;
let plain: Service;
let cache: CacheClient;

beforeAll(async () => {
  await backend.start();
  store = await startStoreNode();
  const source = { ttlMs: 600_000, timeoutMs: 60_000 };
  const CACHE_SOURCES = backend.sources({ accounts: source, cards: source });
  const start = (CACHE_ADMIN_TOKEN?: string) => startService({ store, env: { CACHE_SOURCES, CACHE_ADMIN_TOKEN } });
  [service, plain] = await Promise.all([start(TOKEN), start()]);
  // Through the other instance, since what the page does must hold for all.
  cache = connect(plain);
});
afterAll(async () => {
  backend.stop();
  await stopEverything();
});

const handleOf = (id: string) => createHash("sha256").update(id).digest("hex").slice(0, 10);

/** A client with two sessions, a device and both types cached. Returns the session ids. */
async function logIn(clientId: string): Promise<string[]> {
  const session = { clientId, deviceId: `phone of ${clientId}`, data: "session data", ttlMs: 600_000 };
  const ids = [(await cache.sessions.create(session)).id, (await cache.sessions.create(session)).id];
  for (const type of ["accounts", "cards"]) await cache.clientData.get(clientId, type, { sessionId: ids[0] });
  return ids;
}

const sourceOf = async (clientId: string, type: string) => (await cache.clientData.get(clientId, type)).source;

describe("the API", () => {
  async function api(path: string, body?: unknown, token = TOKEN, on = service) {
    const post =
      body === undefined ? {} : { method: "POST", body: typeof body === "string" ? body : JSON.stringify(body) };
    const response = await fetch(`${on.url}/admin/api/${path}`, {
      headers: { authorization: `Bearer ${token}` },
      ...post,
    });
    return { status: response.status, ...(await response.json()) };
  }

  test("is off without a token, and does nothing for a wrong one", async () => {
    for (const path of ["", "/", "/api/status"]) expect((await fetch(`${plain.url}/admin${path}`)).status).toBe(404);
    const [id] = await logIn("guarded");
    expect((await fetch(`${service.url}/admin/api/status`)).status).toBe(401);
    expect(await api("log-out", { clientId: "guarded" }, "wrong")).toEqual({ status: 401, error: "wrong token" });
    await service.child.waitFor(/"client.ip":"127.0.0.1".*a wrong token/);
    expect(await cache.sessions.get(id)).toBeDefined();
  });

  test("shows a client's sessions by handle, and never an id or its data", async () => {
    const ids = await logIn("shown");
    const view = await api("client?clientId=shown");
    expect(view.sessions.map(({ handle }) => handle).sort()).toEqual(ids.map(handleOf).sort());
    expect(view).toMatchObject({
      devices: [{ deviceId: "phone of shown" }],
      copies: [{ type: "accounts", version: "1", session: handleOf(ids[0]) }, { type: "cards" }],
      fetches: [],
      truncated: false,
    });
    expect(await cache.sessions.get(handleOf(ids[0]))).toBeUndefined();
    expect((await api("log-out", { clientId: "shown", session: ids[0] })).status).toBe(400);
    expect(await api("log-out", { clientId: "shown", session: handleOf(ids[0]) })).toMatchObject({ loggedOut: 1 });
    await service.child.waitFor(/"event.action":"log-out".*"clientId":"shown"/);
    for (const secret of [...ids, "session data", TOKEN]) {
      expect(JSON.stringify(view) + service.child.output).not.toContain(secret);
    }
  });

  test("invalidating a type drops every client's copy, and discards a running fetch", async () => {
    await Promise.all([logIn("first"), logIn("second")]);
    backend.on("running", (call) => call.n > 1 && call.answer());
    const read = cache.clientData.get("running", "cards");
    const call = await backend.call("running");
    expect((await api("client?clientId=running")).fetches).toEqual([{ type: "cards", version: "1" }]);
    expect(await api("invalidate-type", { type: "cards" })).toEqual({ status: 200, invalidated: true });
    call.answer();
    expect(await read).toMatchObject({ value: { n: 2 } });
    expect((await api("client?clientId=first")).copies).toMatchObject([{ type: "accounts" }]);
    expect([await sourceOf("first", "cards"), await sourceOf("second", "cards")]).toEqual(["backend", "backend"]);
    expect([await sourceOf("first", "cards"), await sourceOf("first", "accounts")]).toEqual(["cache", "cache"]);
  });

  test.each([
    ["log-out", { clientId: "c", sesion: "0123456789" }, 400, "sesion"],
    ["log-out", { clientId: "" }, 400, "clientId: is empty"],
    ["log-out", "{", 400, "not JSON"],
    ["log-out", { clientId: "x".repeat(5000) }, 413, "longer than"],
    ["log-out?clientId=c", undefined, 405, "use POST"],
    ["invalidate-type", { type: "acounts" }, 404, "acounts"],
    ["value?clientId=nobody&type=cards&version=1", undefined, 404, "no longer"],
    ["constructor", undefined, 404, "the API has status"],
  ])("refuses a bad %s", async (path, body, status, reason) => {
    expect(await api(path, body)).toEqual({ status, error: expect.stringContaining(reason) });
  });

  test("a change whose answer never came is logged too, since it may have been made", async () => {
    const proxy = await startProxy(store.port);
    onTestFinished(() => proxy.close());
    const cutOff = await startService({ store: proxy, env: { CACHE_ADMIN_TOKEN: TOKEN } });
    proxy.freeze();
    expect(await api("log-out", { clientId: "unsure" }, TOKEN, cutOff)).toMatchObject({ status: 503 });
    await cutOff.child.waitFor(/"event.action":"log-out","event.outcome":"(unknown|failure)".*"clientId":"unsure"/);
    await cutOff.stop();
  });

  test("a broker without workers of its own serves it too, with the hit rate of all", async () => {
    const broker = await startService({ command: "broker", store, env: { CACHE_ADMIN_TOKEN: TOKEN } });
    await logIn("counted");
    await sourceOf("counted", "cards");
    const status = await until("the store", async () => {
      const found = await api("status", undefined, TOKEN, broker);
      return found.rows && found;
    });
    expect(status).toMatchObject({ workers: 0, queueSize: 3000, nodes: [{ role: "leader", inUse: true }] });
    expect(status.hitRate).toBeGreaterThan(0);
    await broker.stop();
  });
});

describe("the page", () => {
  let browser: Browser;
  beforeAll(async () => {
    const args = ["--disable-quic", "--disable-gpu"];
    browser = await chromium.launch({ executablePath: await need("chromium"), args });
  });
  afterAll(() => browser?.close());

  async function signIn(fragment = "", token = TOKEN): Promise<Page> {
    const page = await browser.newPage();
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => line.text().includes("Content Security Policy") && faults.push(line.text()));
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(`${service.url}/admin${fragment}`);
    await page.getByLabel("Admin token").fill(token);
    await page.keyboard.press("Enter");
    return page;
  }

  async function confirm(page: Page, question: string, label: string): Promise<void> {
    await page.getByTitle(question).click();
    await page.getByRole("dialog", { name: question }).getByRole("button", { name: label }).click();
  }

  test("asks for the token, keeps it over a reload, and forgets it on signing out", async () => {
    await (await signIn("", "wrong")).getByText("Could not sign in: wrong token.").waitFor();
    const page = await signIn();
    await page.getByText("Healthy").waitFor();
    await page.reload();
    await page.getByText("leader, in use").waitFor();
    await page.getByRole("button", { name: "Sign out" }).click();
    await page.reload();
    await page.getByLabel("Admin token").waitFor();
    expect(await page.getByText("Queue depth").count()).toBe(0);
  });

  test("looks a client up, whatever its id, and each button does what it says", async () => {
    const clientId = "<img src=x>&#/Ёж";
    backend.on(clientId, (call) => call.answer('{"note":"<b>a, \\"b\\"</b>","number":40817810099910004312,"tags":[]}'));
    const ids = await logIn(clientId);
    const page = await signIn();
    await page.getByLabel("Client id").fill(clientId);
    await page.keyboard.press("Enter");
    await page.getByText(`phone of ${clientId}`, { exact: true }).waitFor();
    for (const id of ids) expect(await page.content()).not.toContain(id);

    await page.getByRole("button", { name: "View" }).first().click();
    await page.getByRole("dialog", { name: `accounts of ${clientId}` }).waitFor();
    expect(await page.locator("pre").textContent()).toBe(
      '{\n  "note": "<b>a, \\"b\\"</b>",\n  "number": 40817810099910004312,\n  "tags": []\n}',
    );
    expect(await page.locator("main img, dialog b").count()).toBe(0);
    await page.keyboard.press("Escape");

    await confirm(page, `End every session of ${clientId}?`, "Cancel");
    await confirm(page, `End session ${handleOf(ids[0])} of ${clientId}?`, "Log out");
    await page.getByText("Ended 1 session.").waitFor();
    expect(await Promise.all(ids.map((id) => cache.sessions.get(id)))).toMatchObject([undefined, { clientId }]);
    await confirm(page, `End every session of ${clientId}?`, "Log out everywhere");
    await page.getByText("Not logged in.").waitFor();
    expect(await cache.sessions.get(ids[1])).toBeUndefined();

    await confirm(page, `Invalidate cards of ${clientId}?`, "Invalidate");
    await page.getByText("Invalidated cards.").waitFor();
    expect([await sourceOf(clientId, "accounts"), await sourceOf(clientId, "cards")]).toEqual(["cache", "backend"]);
    await confirm(page, "Invalidate accounts for every client?", "Invalidate for all");
    await page.getByText("Invalidated accounts for every client.").waitFor();
    expect(await sourceOf(clientId, "accounts")).toBe("backend");
    await confirm(page, `Invalidate all cached data of ${clientId}?`, "Invalidate all");
    await page.getByText("Nothing is cached.").waitFor();
    await confirm(page, `Unlink the device phone of ${clientId}?`, "Unlink");
    await page.getByText("has no sessions, devices or cached data.").waitFor();
  });

  test("follows a link to a client, and the hit rate and the store's state as they change", async () => {
    await logIn("linked");
    const page = await signIn("#client=linked");
    await page.getByText("phone of linked", { exact: true }).waitFor();
    await page.getByTitle("Invalidate cards for every client?").focus();
    await Promise.all([0, 1, 2].map(() => sourceOf("linked", "cards")));
    await sourceOf("not yet cached", "cards");
    await page.getByRole("row", { name: "cards 75%" }).waitFor();
    expect(await page.evaluate("document.activeElement.title")).toBe("Invalidate cards for every client?");
    backend.on("unlucky", (call) => call.answer("", 500));
    await expect(sourceOf("unlucky", "cards")).rejects.toThrow("status 500");
    await page.getByText("Backend failing").waitFor();

    await store.kill();
    await page.getByText("Store unavailable").waitFor();
    await page.getByText("unreachable", { exact: true }).waitFor();
    await store.start();
    await page.getByText("leader, in use").waitFor();
    await service.stop();
    await page.getByText("Not live: the service does not answer").waitFor();
    await service.start();
    await page.getByText("Not live").waitFor({ state: "hidden" });
  });
});

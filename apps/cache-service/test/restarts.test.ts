import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { freePort, startProxy, tempDir, until } from "@flockwork/testkit";
import { catalogue, Envelope, TransportError, Writer } from "@flockwork/wire";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { connect, type Service, startService, stopEverything } from "./harness.js";
import { startLoad } from "./load.js";
import { head, plainClient } from "./plain-client.js";
import { type StoreNode, startStoreNode } from "./store-nodes.js";

const ttlMs = 600_000;
const clean = { code: 0, signal: null };

/** The backend answers when the test does. */
const held = [];
const backend = createServer((_, response) => held.push(response.setHeader("content-type", "application/json")));
const env = { CACHE_SOURCES: join(tempDir(), "sources.json") };

let store: StoreNode;
beforeAll(async () => {
  const port = await freePort();
  backend.listen(port, "127.0.0.1");
  const accounts = { url: `http://127.0.0.1:${port}/{clientId}`, version: 1, ttlMs, timeoutMs: 30_000 };
  writeFileSync(env.CACHE_SOURCES, JSON.stringify({ accounts }));
  store = await startStoreNode();
});
afterAll(async () => {
  await stopEverything();
  backend.close().closeAllConnections();
});

/** Stops a process while it holds a read, and checks that it stays for the answer. */
async function stopsOnlyOnceAnswered(stopping: Service, through: Service, whileDraining = async () => {}) {
  const read = connect(through).clientData.get(`client${stopping.port}`, "accounts");
  const response = await until("the backend is asked", () => held.pop());
  const exit = stopping.stop();
  await until("it is unready", async () => !(await stopping.isReady()));
  await whileDraining();
  response.end("[1]");
  expect(await read).toMatchObject({ value: [1], source: "backend" });
  expect(await exit).toEqual(clean);
  await stopping.start();
}

describe("two instances", () => {
  let services: Service[];
  beforeAll(async () => {
    services = await Promise.all([startService({ store, env }), startService({ store, env })]);
  });

  test("share a client's calls, and a rolling restart fails none", async () => {
    const load = startLoad(connect(services));
    for (const service of [...services, ...services]) {
      await until("it has work", async () => (await service.metric("cache_requests_total")) > 100);
      expect(await service.stop()).toEqual(clean);
      await load.progress();
      await service.start();
    }
    expect(await load.stop()).toEqual([]);
  });

  test("a stop finishes what it accepted, and sends new work away", async () => {
    await stopsOnlyOnceAnswered(services[0], services[0], async () => {
      const pong = await plainClient(services[0].endpoint).ask(head(Envelope.ping), Buffer.of());
      expect(pong.error).toBe(TransportError.draining);
    });
  });

  test("a stop delivers the replies that ZeroMQ still holds", async () => {
    const { socket, receive } = plainClient(services[0].endpoint, {
      receiveHighWaterMark: 1,
      receiveBufferSize: 65_536,
    });
    await connect(services[0]).entries.set("large", new Uint8Array(1_000_000), { ttlMs });
    const request = [head(catalogue.entryGet.type), new Writer().text16("large").finish()];
    // More than the kernel's buffers take.
    const count = 12;
    const before = await services[0].metric("cache_requests_total");
    for (let sent = 0; sent < count; sent++) await socket.send(request);
    await until("all are answered", async () => (await services[0].metric("cache_requests_total")) === before + count);
    const exit = services[0].stop();
    await services[0].child.waitFor(/"stopped"/);
    for (let got = 0; got < count; got++) expect((await receive()).body.length).toBeGreaterThan(1_000_000);
    expect(await exit).toEqual(clean);
    await services[0].start();
  });

  test("a stop waits no longer than CACHE_DRAIN_TIMEOUT, and the call that it leaves is finished elsewhere", async () => {
    const hasty = await startService({ store, env: { ...env, CACHE_DRAIN_TIMEOUT: "100ms" } });
    await services[0].stop();
    const read = connect([hasty, services[0]]).clientData.get("left behind", "accounts");
    await until("the backend is asked", () => held.pop());
    expect(await hasty.stop()).toEqual(clean);
    expect(hasty.child.output).toContain("stopped with requests unanswered");
    await services[0].start();
    (await until("the backend is asked again", () => held.pop())).end("[2]");
    expect(await read).toMatchObject({ value: [2] });
  });

  test("C5: when one is killed or frozen, calls move to the other and apply once", async () => {
    const load = startLoad(connect(services));
    await load.progress();
    await services[0].kill();
    await load.progress();
    await services[0].start();
    services[1].child.kill("SIGSTOP");
    await load.progress();
    services[1].child.kill("SIGCONT");
    await load.progress();
    expect(await load.stop()).toEqual([]);
  });

  test("C5: a write whose reply is lost is sent again, and applies once", async () => {
    const proxy = await startProxy(services[0].port);
    onTestFinished(() => proxy.close());
    const { entries } = connect({ endpoint: `tcp://127.0.0.1:${proxy.port}` });
    await entries.set("code", "1234", { ttlMs });
    proxy.cutAfter(1);
    const calls = Promise.all([entries.increment("once", 1, { ttlMs }), entries.take("code")]);
    const direct = connect(services[1]);
    await until("the write has landed", () => direct.entries.get("once"));
    proxy.heal();
    expect([await calls, await direct.entries.get("once")]).toEqual([[1, "1234"], 1]);
  });

  test("C5: a write that timed out in a frozen instance's socket does not land when it wakes", async () => {
    const [frozen] = services;
    const { entries } = connect(frozen);
    await entries.set("late", "before", { ttlMs });
    frozen.child.kill("SIGSTOP");
    const write = entries.set("late", "given up on", { ttlMs, timeoutMs: 200 });
    await expect(write).rejects.toMatchObject({ code: "TIMEOUT", outcome: "unknown" });
    frozen.child.kill("SIGCONT");
    await until("it has seen the write", () => frozen.metric("cache_refusals_total", { reason: "expired" }));
    expect(await entries.get("late")).toBe("before");
  });

  test("a write that is aborted before it is sent does not land, and its neighbour does", async () => {
    const { entries } = connect(services);
    const controller = new AbortController();
    const aborted = entries.set("aborted", 1, { ttlMs, signal: controller.signal });
    const neighbour = entries.set("neighbour", 1, { ttlMs });
    controller.abort();
    await expect(aborted).rejects.toMatchObject({ code: "ABORTED", outcome: "not-applied" });
    expect([await neighbour, await entries.get("aborted")]).toEqual([true, undefined]);
  });

  test("C6: when one loses the store, clients move; with no other, they are told why", async () => {
    const proxy = await startProxy(store.port);
    onTestFinished(() => proxy.close());
    const cutOff = await startService({ store: proxy });
    const alone = connect(cutOff);
    const load = startLoad(connect([cutOff, services[0]]));
    await until("it has work", async () => (await cutOff.metric("cache_requests_total")) > 100);
    proxy.freeze();
    await load.progress();
    expect(await load.stop()).toEqual([]);
    await expect(alone.sessions.get("any", { timeoutMs: 1500 })).rejects.toMatchObject({ code: "STORE_UNAVAILABLE" });
    proxy.heal();
    expect(await alone.sessions.get("any")).toBeUndefined();
  });
});

describe("a broker with worker processes", () => {
  let broker: Service;
  let workers: Service[];
  const startWorker = () => startService({ command: "worker", broker, store, env: { ...env, CACHE_WORKERS: "10" } });

  test("is unready until one joins, which also finishes what it accepted before it stops", async () => {
    broker = await startService({ command: "broker" });
    expect(await broker.isReady()).toBe(false);
    workers = [await startWorker()];
    expect([await broker.isReady(), await broker.metric("cache_workers")]).toEqual([true, 10]);
    await stopsOnlyOnceAnswered(workers[0], broker);
    workers.push(await startWorker());
  });

  test("a rolling restart of the workers fails no request, and loses none", async () => {
    const load = startLoad(connect(broker));
    for (const worker of [...workers, ...workers]) {
      await load.progress();
      expect(await worker.stop()).toEqual(clean);
      await worker.start();
    }
    expect(await load.stop()).toEqual([]);
    expect(await broker.metric("cache_refusals_total")).toBe(0);
  });

  test("C5: a worker that is killed or frozen fails no request, and all rejoin a restarted broker", async () => {
    const load = startLoad(connect(broker));
    await load.progress();
    await workers[0].kill();
    await load.progress();
    workers[1].child.kill("SIGSTOP");
    await workers[0].start();
    await load.progress();
    workers[1].child.kill("SIGCONT");
    await broker.kill();
    await broker.start();
    await load.progress();
    await until("both have joined", async () => (await broker.metric("cache_workers")) === 20);
    expect(await load.stop()).toEqual([]);
  });

  test("when it loses its last worker, clients take what it had queued elsewhere", async () => {
    const load = startLoad(connect([broker, await startService({ store })], { timeoutMs: 100_000 }));
    await load.progress();
    for (const worker of workers) worker.child.kill("SIGSTOP");
    await load.progress();
    expect(await load.stop()).toEqual([]);
  });
});

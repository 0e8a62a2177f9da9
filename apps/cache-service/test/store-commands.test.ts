import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { bin, freePort, isRunning, run, tempDir, until } from "@flockwork/testkit";
import { afterEach, describe, expect, test } from "vitest";
import { connect, type Service, startService, stopEverything } from "./harness.js";
import { StoreNode, startStoreNode } from "./store-nodes.js";

const ttlMs = 600_000;
afterEach(stopEverything);

const store = (args: string[], env, input = "") => run([...bin("cache-service"), "store", ...args], { env, input });

describe("the private store", () => {
  const pidOf = (service: Service) => service.child.logs.findLast((line) => line["store.pid"])?.["store.pid"] as number;

  test.each(["SIGTERM", "SIGKILL"] as const)("ends with its service on %s, and keeps its data", async (signal) => {
    const TMPDIR = tempDir("sockets");
    const service = await startService({ env: { TMPDIR } });
    const { id } = await connect(service).sessions.create({ clientId: "ann", data: "kept", ttlMs });
    const pid = pidOf(service);
    expect(isRunning(pid)).toBe(true);
    service.child.kill(signal);
    await service.child.exited;
    await until("it to end", () => !isRunning(pid));
    expect(readdirSync(TMPDIR)).toEqual([]);
    await service.start();
    expect((await connect(service).sessions.get(id))?.data).toBe("kept");
  });

  test("is started again when it dies", async () => {
    const service = await startService();
    const cache = connect(service);
    const { id } = await cache.sessions.create({ clientId: "ann", data: "kept", ttlMs });
    process.kill(pidOf(service), "SIGKILL");
    expect((await cache.sessions.get(id))?.data).toBe("kept");
  });

  test("is not shared by two services", async () => {
    const env = { STORE_DATA_DIR: tempDir("store") };
    await startService({ env });
    await expect(startService({ env })).rejects.toThrow(/STORE_DATA_DIR: another store is using this directory/);
  });
});

describe("cache-service store", () => {
  test.each([
    [{ STORE_LISTEN: "0.0.0.0:3301", TARANTOOL_BIN: "false" }, /^STORE_PASSWORD: is required/],
    [{ STORE_PEERS: "127.0.0.1:1,127.0.0.1:2" }, /^STORE_PEERS: list at least three/],
    [{ STORE_PEERS: "127.0.0.1:1,127.0.0.1:2,127.0.0.1:2" }, /STORE_PEERS: lists 127.0.0.1:2 twice/],
    [
      {
        STORE_LISTEN: "0.0.0.0:1",
        STORE_PEERS: "127.0.0.1:1,127.0.0.1:2,127.0.0.1:3",
        STORE_PASSWORD: "shared",
        STORE_DATA_DIR: "/dev/null/data",
      },
      /STORE_PEER_PASSWORD: is required/,
    ],
    [{ STORE_MEMORY_MB: "lots" }, /^STORE_MEMORY_MB: expected a whole number/],
    [{ TARANTOOL_BIN: "/no/such/program" }, /TARANTOOL_BIN: cannot run Tarantool/],
    [{ STORE_DATA_DIR: "/dev/null/data" }, /STORE_DATA_DIR: /],
  ])("refuses %j by name", async (env, expected) => {
    expect(await store([], env)).toMatchObject({ code: 2, stderr: expect.stringMatching(expected) });
  });

  test("names a port that is taken", async () => {
    const { address } = await startStoreNode();
    const { stderr } = await store([], { STORE_LISTEN: address, STORE_DATA_DIR: tempDir("store") });
    expect(stderr).toMatch(/STORE_LISTEN: cannot listen there.*in use/);
  });

  test("keeps its files from other users, and stops cleanly", async () => {
    const node = await new StoreNode(await freePort(), {}, join(tempDir("store"), "new", "data")).start();
    const paths = [node.dataDir, ...readdirSync(node.dataDir).map((name) => join(node.dataDir, name))];
    expect(paths.filter((path) => statSync(path).mode & 0o077)).toEqual([]);
    expect(await node.child.stop()).toEqual({ code: 0, signal: null });
  });

  test("takes a new password at its next start, and `status` tells a wrong one from a node that is down", async () => {
    const node = await startStoreNode({ STORE_PASSWORD: "old" });
    const status = async (STORE_PASSWORD) => {
      const { code, stdout } = await store(["status", "--json"], { STORE_NODES: node.address, STORE_PASSWORD });
      return { code, ...JSON.parse(stdout)[0] };
    };
    await node.stop();
    expect(await status("old")).toMatchObject({ code: 1, problem: expect.stringMatching(/ECONNREFUSED/) });
    node.env = { STORE_PASSWORD: "new" };
    await node.start();
    expect(await status("old")).toMatchObject({ code: 1, problem: expect.stringMatching(/check STORE_PASSWORD/) });
    const backup = await store(["backup"], { STORE_NODES: node.address, STORE_PASSWORD: "old" });
    expect(backup.stderr).toMatch(/^the store is unavailable.*check STORE_PASSWORD.*\n$/);
    expect(await status("new")).toMatchObject({ code: 0, role: "leader" });
  });

  test("refuses data from a later release", async () => {
    const node = await startStoreNode();
    await node.lua("box.space.meta:replace({ 'schema_version', 99 })");
    await node.stop();
    await expect(node.start()).rejects.toThrow(/STORE_DATA_DIR: the data has schema version 99/);
  });
});

test("a backup ends, and leaves out a link whose ids are not text", async () => {
  const node = await startStoreNode();
  await node.lua(`
    for id, client_id in pairs({ phone = 'ann', tablet = '\\255', ['\\255'] = 'bob' }) do
      box.space.devices:replace({ id, client_id, 1, 2 ^ 50 })
    end`);
  const { stdout } = await store(["backup"], { STORE_NODES: node.address });
  expect(stdout.trim().split("\n").slice(1)).toEqual([`["phone","ann",1,${2 ** 50}]`, '{"devices":1}']);
});

test("a restored backup has the device links, and no session that it could revive", async () => {
  const [old, fresh] = await Promise.all([startStoreNode(), startStoreNode()]);
  const cache = connect(await startService({ store: old }));
  const logins = Array.from({ length: 2500 }, (_, n) => ({
    clientId: `клиент ${n}`,
    deviceId: `${n}`,
    data: 0,
    ttlMs,
  }));
  const [{ id }] = await Promise.all(logins.map((login) => cache.sessions.create(login)));
  const { stdout: backup } = await store(["backup"], { STORE_NODES: old.address });
  expect(backup).not.toContain(id);

  const restore = (input) => store(["restore"], { STORE_NODES: fresh.address }, input);
  const failed = (message) => ({ code: 1, stderr: expect.stringMatching(message) });
  expect(await restore("{}")).toMatchObject(failed(/not a backup/));
  expect(await restore(backup.split("\n", 10).join("\n"))).toMatchObject(failed(/cut short/));
  expect(await restore(backup.replace('["0"', "[0"))).toMatchObject(failed(/line 2 of the backup is damaged/));
  const resaved = `\ufeff${backup.replaceAll("\n", "\r\n\r\n")}`;
  expect(await restore(resaved)).toMatchObject({ code: 0, stdout: "Restored 2500 device links.\n" });
  expect((await restore(backup)).stdout).toBe("Restored 0 device links.\n");
  expect((await store(["backup"], { STORE_NODES: fresh.address })).stdout).toBe(backup);
  expect(await connect(await startService({ store: fresh })).sessions.get(id)).toBeUndefined();
});

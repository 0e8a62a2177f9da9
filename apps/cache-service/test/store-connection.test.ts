import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { pipeline } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import { startProxy, stopAll, until } from "@flockwork/testkit";
import Driver from "tarantool-driver";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { Connection, NoReplyError } from "../src/store/connection.js";
import { connect as connectStore, type StoreNode, startStoreNode } from "./store-nodes.js";

// Each test here is a fault of tarantool-driver 3.1.0 that the adapter must keep from us.

let node: StoreNode;
beforeAll(async () => {
  node = await startStoreNode({ STORE_PASSWORD: "p@ss:word" });
  await node.lua(`
    function fill(byte, size, nap_s, push)
      if push then pcall(box.session.push, 'aside') end
      require('fiber').sleep(nap_s or 0)
      return { 'ok', string.char(byte):rep(size) }
    end
    function echo(...) return { ... } end
    for _, name in ipairs({ 'fill', 'echo' }) do
      box.schema.func.create(name)
      box.schema.user.grant('flockwork', 'execute', 'function', name)
    end`);
});
afterAll(() => stopAll());

function dial(port = node.port, password = "p@ss:word") {
  const connection = new Connection({ host: "127.0.0.1", port }, password, () => {});
  onTestFinished(() => connection.close(new Error("done")));
  return connection;
}

async function open(port = node.port) {
  const connection = dial(port);
  await connection.opened;
  return connection;
}

async function fill(connection, args, timeoutMs = 20_000) {
  return (await connection.call("fill", args, performance.now() + timeoutMs))[1];
}

test("calls made while large replies arrive are all answered, each with its own bytes", async () => {
  const connection = await open();
  const caller = async (_, index) => {
    for (const size of [60_000, 300_000, 1]) {
      expect((await fill(connection, [240 + index, size])).equals(Buffer.alloc(size, 240 + index))).toBe(true);
    }
  };
  await Promise.all(Array.from({ length: 16 }, caller));
});

test("arguments of every size, sent in one turn, arrive whole", async () => {
  const connection = await open();
  const sent = [0, 1, 255, 256, 1024, 1025, 65_535, 65_536, 1_000_000].map((size) => randomBytes(size));
  const echoed = await Promise.all(
    sent.map((bytes) => connection.call("echo", [7, bytes], performance.now() + 20_000)),
  );
  expect(echoed.map(([first, bytes], index) => [first, sent[index].equals(bytes)])).toEqual(sent.map(() => [7, true]));
});

test("2,000 replies of 100 KB leave no buffer behind", async () => {
  const connection = await open();
  const before = process.memoryUsage().arrayBuffers;
  for (let count = 0; count < 2000; count++) await fill(connection, [1, 100_000]);
  await until("the garbage to be collected", async () => {
    await fill(connection, [1, 100_000]);
    return process.memoryUsage().arrayBuffers - before < 30e6;
  });
});

test("neither a reply that came too late nor a push reaches another caller", async () => {
  const connection = await open();
  const late = fill(connection, [1, 1, 0.2], 20);
  const [waiting, pushing] = [fill(connection, [2, 1, 0.4]), fill(connection, [3, 1, 0.1, true])];
  await expect(late).rejects.toThrow(NoReplyError);
  expect([await waiting, await pushing]).toEqual([Buffer.of(2), Buffer.of(3)]);
});

test("a cut in mid-reply ends every call, and nothing is kept for later", async () => {
  const proxy = await startProxy(node.port);
  onTestFinished(() => proxy.close());
  const connection = await open(proxy.port);
  proxy.cutAfter(1000);
  const calls = await Promise.allSettled([fill(connection, [1, 1, 10]), fill(connection, [1, 500_000])]);
  expect(calls).toEqual(Array(2).fill({ status: "rejected", reason: expect.any(NoReplyError) }));
  proxy.heal();
  await expect(fill(connection, [1, 1])).rejects.toThrow("not connected");
  expect(await fill(await open(proxy.port), [7, 2])).toEqual(Buffer.of(7, 7));
});

test("with a frozen server, a call ends at its deadline, and closing ends calls and logins", async () => {
  const connection = await open();
  node.freeze();
  onTestFinished(() => node.thaw());
  const [patient, latecomer] = [fill(connection, [1, 1]), dial()];
  await expect(fill(connection, [1, 1], 50)).rejects.toThrow("no reply by the deadline");
  for (const each of [connection, latecomer]) each.close(new Error("gave up"));
  await Promise.all([patient, latecomer.opened].map((ended) => expect(ended).rejects.toThrow("gave up")));
});

test("a greeting and replies that arrive a byte at a time are understood", async () => {
  const trickle = createServer({ noDelay: true }, async (client) => {
    const server = client.pipe(connect(node.port, "127.0.0.1"));
    client.on("error", () => {});
    for await (const chunk of server) for (const byte of chunk) await nextTurn(client.write(Buffer.of(byte)));
  });
  await once(trickle.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void trickle.close());
  const connection = await open((trickle.address() as { port: number }).port);
  expect(await fill(connection, [0xff, 20])).toEqual(Buffer.alloc(20, 0xff));
});

test("a wrong password is reported as that", async () => {
  await expect(dial(node.port, "wrong").opened).rejects.toThrow(/login refused, check STORE_PASSWORD/);
});

test("a login that is refused is tried again at growing intervals", async () => {
  const dialledAt: number[] = [];
  const counter = createServer((client) => {
    dialledAt.push(performance.now());
    pipeline(client, connect(node.port, "127.0.0.1"), client, () => {});
  });
  await once(counter.listen(0, "127.0.0.1"), "listening");
  const store = await connectStore([counter.address() as { port: number }], { STORE_PASSWORD: "wrong" }, false);
  onTestFinished(() => store.close().then(() => void counter.close()));
  await until("six attempts", () => dialledAt.length >= 6);
  expect(dialledAt[5] - dialledAt[0]).toBeGreaterThan(1000);
});

test("the service's user may call the procedures and nothing else, and a guest not even those", async () => {
  const sessions = await node.lua("return box.space.sessions.id");
  const attempts = {
    status: (driver) => driver.call("flockwork_status"),
    eval: (driver) => driver.eval("return 1"),
    builtin: (driver) => driver.call("box.space.sessions:select"),
    interpreter: (driver) => driver.call("LUA", "return 1"),
    select: (driver) => driver.select(sessions, 0, 1, 0, "eq", ["id"]),
    delete: (driver) => driver.delete(sessions, 0, ["id"]),
    create: (driver) => driver.sql("CREATE TABLE t (a INT PRIMARY KEY)"),
  };
  const allowed: string[] = [];
  for (const login of [{ username: "flockwork", password: "p@ss:word" }, { username: "guest" }]) {
    const driver = new Driver({ host: "127.0.0.1", port: node.port, retryStrategy: null, ...login });
    for (const [what, attempt] of Object.entries(attempts)) {
      const denied = (error) => expect(error.message).toMatch(/access .* is denied/);
      await attempt(driver).then(() => allowed.push(`${login.username} ${what}`), denied);
    }
    driver.disconnect();
  }
  expect(allowed).toEqual(["flockwork status"]);
  expect(await node.lua("return box.schema.user.info('guest')")).toEqual([["session,usage", "universe", ""]]);
  expect(await node.lua("return box.cfg.feedback_enabled")).toBe(false);
});

import { bin, freePort, need, run, stopAll, tempDir, until } from "@flockwork/testkit";
import { afterEach, describe, expect, onTestFinished, test } from "vitest";
import { send } from "./store-messages.js";
import { connect, StoreNode } from "./store-nodes.js";
import { ReplicaSet, raftAvailable } from "./store-set.js";

const ttlMs = 600_000;
afterEach(() => stopAll());

async function open(nodes, env = {}) {
  const store = await connect(nodes, env);
  onTestFinished(() => store.close());
  return store;
}

async function tracked(starting: Promise<ReplicaSet>) {
  const set = await starting;
  onTestFinished(() => set.stop());
  return set;
}

const create = async (store) => (await send(store, "sessionCreate", { ttlMs, data: "live" })).id;
const read = async (store, session) => (await send(store, "sessionGet", { session }))?.data;

test.skipIf(raftAvailable)("STORE_PEERS is refused, with the reason (needs a Tarantool before 2.11)", async () => {
  const ports = await Promise.all([freePort(), freePort(), freePort()]);
  const node = new StoreNode(ports[0], { STORE_PEERS: ports.map((port) => `127.0.0.1:${port}`).join() }).launch();
  expect((await node.child.exited).code).not.toBe(0);
  expect(node.child.stderr).toMatch(/STORE_PEERS: needs Tarantool 2.11 or later.*two nodes could take writes/);
});

describe.skipIf(!raftAvailable)("a Raft replica set (needs TARANTOOL_BIN of 2.11 or later)", () => {
  test("empty nodes that start apart become one set, all of it synchronous, and `store status` shows it", async () => {
    const set = await tracked(ReplicaSet.plan());
    const [first, second, third] = set.nodes;
    for (const node of [third, first]) await node.launch().child.waitFor(/SocketError/);
    await second.start();
    const leader = await set.whole();
    const session = await create(await open(set.nodes));

    await until("replication", () => second.lua(`return box.space.sessions:get('${session}')`));
    const asynchronous = `
      return box.space._space:pairs(512, 'GE'):filter(function(s) return not s.flags.is_sync end):length()`;
    expect(await second.lua(asynchronous)).toBe(0);
    expect(await second.lua("return box.cfg.wal_mode")).toBe("fsync");
    const env = { STORE_NODES: set.nodes.map((node) => node.address).join() };
    const { code, stdout } = await run([...bin("cache-service"), "store", "status"], { env });
    expect(code).toBe(0);
    expect(stdout).toMatch(new RegExp(`^${leader.address} +leader +[1-9]\\d* +0 ms`, "m"));
    expect(stdout.match(/ follower +[1-9]\d* +\d+ ms/g)).toHaveLength(2);
  });

  test("an empty node names the peers that it waits for", async () => {
    const [port, ...absent] = await Promise.all([freePort(), freePort(), freePort()]);
    const addresses = absent.map((each) => `127.0.0.1:${each}`);
    const node = new StoreNode(port, { STORE_PEERS: [`127.0.0.1:${port}`, ...addresses].join() }).launch();
    await node.child.waitFor(/cannot reach/);
    expect(node.child.output).toContain(`cannot reach ${addresses.join(", ")}`);
  });

  test.each(["cut off", "just woken"])("C2: a deposed leader, %s, does not return a destroyed session", async (how) => {
    const set = await tracked(ReplicaSet.start());
    const old = await set.leader();
    const [onOld, onOthers] = [await open([old]), await connect(set.others(old), {}, false)];
    onTestFinished(() => onOthers.close());
    const session = await create(onOld);
    // Without fencing it goes on believing that it leads, which is the worst that a slow clock could do.
    await old.lua("box.cfg({ election_fencing_mode = 'off' })");
    set.isolate(old);
    if (how === "just woken") old.freeze();
    await until("the logout", async () => (await send(onOthers, "sessionDestroy", { session })).existed);
    old.thaw();

    await until("the old leader to be within reach", () => onOld.ready);
    expect(await old.lua(`return box.space.sessions:get('${session}') ~= nil`)).toBe(true);
    const stale = await send(onOld, "sessionGet", { session, touch: false }, { timeoutMs: 500 });
    expect(stale.error).toBe("storeUnavailable");
    set.heal();
    await set.whole();
    await until("it to learn of the logout", () => old.lua(`return box.space.sessions:get('${session}') == nil`));
  });

  test("C1: a write that no peer has confirmed is not read, and is gone once another node leads", async () => {
    const set = await tracked(ReplicaSet.start());
    const old = await set.leader();
    const [onOld, store] = [await open([old]), await open(set.nodes)];
    const session = await create(onOld);
    await old.lua("box.cfg({ election_fencing_mode = 'off' })");
    set.isolate(old);
    const update = await send(onOld, "sessionUpdate", { session, data: "unconfirmed" }, { timeoutMs: 1000 });
    expect(update.error).toBe("outcomeUnknown");
    expect(await old.lua(`return box.space.sessions:get('${session}').revision`)).toBe(2);
    expect((await send(onOld, "sessionGet", { session }, { timeoutMs: 300 })).error).toBe("storeUnavailable");
    await set.leader(set.others(old));
    set.heal();
    await set.whole();
    expect(await read(store, session)).toBe("live");
  });

  test("a node that starts while a peer is down says that a link is missing", async () => {
    const set = await tracked(ReplicaSet.start());
    const [restarted, down] = set.others(await set.leader());
    await Promise.all([restarted.kill(), down.kill()]);
    await restarted.start();
    const store = await open(set.nodes);
    const problem = () => store.nodes()[set.nodes.indexOf(restarted)].problem;
    await expect.poll(problem, { timeout: 20_000 }).toBe("linked to 1 of its 2 peers");
    await down.start();
    await expect.poll(problem, { timeout: 20_000 }).toBeUndefined();
  });

  test("a row that a follower cannot apply stays out of its log", async () => {
    const set = await tracked(ReplicaSet.start());
    const [store, [follower]] = [await open(set.nodes), set.others(await set.leader())];
    await follower.lua("box.space.sessions:on_replace(function() error('no room') end)");
    const session = await create(store);
    await follower.child.waitFor(/error applying row/);
    expect(follower.child.output).not.toContain(session);
  });

  test("a link that an error has stopped mends itself", async () => {
    const set = await tracked(ReplicaSet.start());
    const [store, [follower]] = [await open(set.nodes), set.others(await set.leader())];
    await follower.fillDisk(true);
    const session = await create(store);
    await until("the status to show it", () => store.nodes().some(({ problem }) => problem?.includes("is stopped")));
    await follower.fillDisk(false);
    await set.whole();
    await until("it to catch up", () => follower.lua(`return box.space.sessions:get('${session}')`));
  });

  test("a former leader that mistakes its successor's rows for old ones restarts, and rejoins", async () => {
    const set = await tracked(ReplicaSet.start());
    const [store, old] = [await open(set.nodes), await set.leader()];
    old.freeze();
    await set.leader(set.others(old));
    old.thaw();
    await set.whole();
    // Tarantool's own race is too rare to wait for. A trigger gives its error, and like it lasts until a restart.
    await old.lua("box.space.sessions:on_replace(function() error('lsn from an already processed range') end)");
    const session = await create(store);
    await old.child.waitFor(/restarting, since this former leader/);
    await until("it to catch up", () => old.lua(`return box.space.sessions:get('${session}')`));
    await set.whole();
  });

  test("a leader whose disk is full gives way to another", async () => {
    const set = await tracked(ReplicaSet.start());
    const [store, old] = [await open(set.nodes), await set.leader()];
    await old.fillDisk(true);
    expect(await send(store, "entryIncrement", { key: "count", by: 1, ttlMs })).toEqual({ count: 1 });
    await old.kill();
    await old.start();
    await set.whole();
  });

  test("a node is replaced by starting an empty one in its place, while writes never pause", async () => {
    const set = await tracked(ReplicaSet.start());
    const [store, lost] = [await open(set.nodes), await set.leader()];
    const session = await create(store);
    await lost.kill();
    // Overlapping writes, so that at every moment of the join one awaits its confirmation.
    await (await set.leader(set.others(lost))).lua(`
      local fiber, transaction = require('fiber'), require('flockwork.transaction')
      fiber.new(function()
        while true do
          fiber.new(transaction.background, function() end)
          fiber.sleep(0.0002)
        end
      end)`);
    lost.dataDir = tempDir("store");
    await lost.start();
    expect(await lost.lua("return box.space._cluster:len()")).toBe(3);
    await set.whole();
    await set.others(lost)[0].kill();
    expect(await read(store, session)).toBe("live");
  });

  test("a fourth node is turned away", async () => {
    const set = await tracked(ReplicaSet.start());
    const fourth = new StoreNode(await freePort());
    fourth.env = { STORE_PEERS: [...set.nodes, fourth].map(({ address }) => address).join() };
    expect((await fourth.launch().child.exited).code).not.toBe(0);
    expect(fourth.child.stderr).toMatch(/replaces exactly one of the 3 in STORE_PEERS, and 0 are absent/);
    expect(await (await set.whole()).lua("return box.space._cluster:len()")).toBe(3);
    expect(await create(await open(set.nodes))).toMatch(/^fw/);
  });

  test("an empty node does not keep the other two from starting", async () => {
    const set = await tracked(ReplicaSet.start());
    const [store, [emptied, ...others]] = [await open(set.nodes), set.nodes];
    const session = await create(store);
    await Promise.all(set.nodes.map((node) => node.kill()));
    emptied.dataDir = tempDir("store");
    await emptied.launch().child.waitFor(/SocketError/);
    await Promise.all(others.map((node) => node.start()));
    await set.whole();
    await until("the service to follow", async () => (await read(store, session)) === "live");
  });

  test("a single node's data moves into a set, from the system's Tarantool too", async () => {
    const set = await tracked(ReplicaSet.plan());
    const [first, ...others] = set.nodes;
    const { env } = first;
    first.env = { TARANTOOL_BIN: (await run(["which", "tarantool"])).stdout.trim() || (await need("tarantool")) };
    await first.start();
    const store = await open(set.nodes);
    const [kept, destroyed] = [await create(store), await create(store)];
    await send(store, "sessionDestroy", { session: destroyed });
    await first.stop();

    first.env = env;
    for (const node of others) await node.launch().child.waitFor(/SocketError/);
    await first.start();
    await set.whole();
    await first.kill();
    await set.leader(others);
    await until("the service to follow", () => store.ready);
    expect([await read(store, kept), await read(store, destroyed)]).toEqual(["live", undefined]);

    first.env = {};
    expect((await first.launch().child.exited).code).not.toBe(0);
    expect(first.child.stderr).toMatch(/STORE_PEERS: is required/);
  });

  test.each([
    [
      "whose migration fails",
      "schema.VERSION = 2; schema.MIGRATIONS[2] = function() error('oops') end",
      /date: .*oops/,
    ],
    ["of an earlier release", "schema.VERSION = 0", /has schema version 1/],
  ])("a leader %s says so, and gives way to a peer", async (_, release, problem) => {
    const set = await tracked(ReplicaSet.start());
    const [store, old] = [await open(set.nodes), await set.leader()];
    const session = await create(store);
    await old.lua(`
      local schema = require('flockwork.schema')
      ${release}
      require('flockwork.role').prepared_term = nil`);
    await expect.poll(() => store.nodes()[set.nodes.indexOf(old)].problem, { timeout: 20_000 }).toMatch(problem);
    await set.leader(set.others(old));
    await until("the service to follow", async () => (await read(store, session)) === "live");
  });

  test("a migration that its leader does not survive is applied once", async () => {
    const set = await tracked(ReplicaSet.start());
    const old = await set.leader();
    const nextRelease = `
      local schema = require('flockwork.schema')
      schema.VERSION = schema.VERSION + 1
      schema.space('added', { format = { { 'id', 'string' } }, indexes = { { 'primary', { 'id' } } } })
      schema.MIGRATIONS[schema.VERSION] = function()
        box.schema.space.create('made_by_step', { is_sync = true })
        box.space.meta:upsert({ 'steps', 1 }, { { '+', 2, 1 } })
      end`;
    for (const node of set.nodes) await node.lua(nextRelease);
    set.isolate(old);
    await old.lua("require('flockwork.role').prepared_term = nil");
    await until("the step to be under way", () => old.lua("return box.space.meta:get('steps')"));
    await set.leader(set.others(old));
    set.heal();
    await set.whole();
    for (const node of set.nodes) {
      await until("the new space", () => node.lua("return box.space.added.is_sync"));
      expect(await node.lua("return box.space.meta:get('steps').value")).toBe(1);
    }
  });
});

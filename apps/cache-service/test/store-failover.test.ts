import { startProxy, type TcpProxy, tempDir, until } from "@flockwork/testkit";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { connect, type Service, startService, stopEverything } from "./harness.js";
import { Load } from "./store-load.js";
import type { StoreNode } from "./store-nodes.js";
import { ReplicaSet, raftAvailable } from "./store-set.js";

const ROUNDS = Number(process.env.FAILOVER_ROUNDS ?? 3);
/** The promise is for a quiet machine, which is where the long run is made. Elsewhere the calls' timeout stands in. */
const LONGEST_PAUSE_MS = process.env.FAILOVER_ROUNDS ? 2000 : 10_000;

describe.skipIf(!raftAvailable)("under load through three services (needs TARANTOOL_BIN of 2.11 or later)", () => {
  let set: ReplicaSet;
  /** The first service's links to the nodes. */
  let links: TcpProxy[];
  let services: Service[];
  let load: Load;

  beforeEach(async () => {
    set = await ReplicaSet.start();
    links = await Promise.all(set.nodes.map((node) => startProxy(node.port)));
    services = await Promise.all([links, set.nodes, set.nodes].map((store) => startService({ store })));
    load = new Load(connect(services, { timeoutMs: 10_000 }));
    await load.nextWriteMs();
  });
  afterEach(async () => {
    await Promise.all([set.stop(), ...links.map((link) => link.close())]);
    await stopEverything();
  });

  async function expectSoundHistory() {
    const { sessions, violations } = await load.check();
    expect(violations).toEqual([]);
    expect(sessions).toBeGreaterThan(10);
  }

  const faults: Record<string, [(node: StoreNode) => unknown, (node: StoreNode) => unknown]> = {
    killed: [(node) => node.kill(), (node) => node.start()],
    frozen: [(node) => node.freeze(), (node) => node.thaw()],
    "cut off from its peers": [(node) => set.isolate(node), () => set.heal()],
  };
  test.for(Object.entries(faults))(
    `C1, C2: the leader is %s, ${ROUNDS} times; nothing is lost or revived, and it rejoins`,
    { timeout: ROUNDS * 40_000 },
    async ([name, [harm, mend]]) => {
      const pausesMs: number[] = [];
      for (let round = 0; round < ROUNDS; round++) {
        const leader = await set.whole();
        await load.nextWriteMs();
        await harm(leader);
        pausesMs.push(Math.round(await load.nextWriteMs()));
        await mend(leader);
      }
      await set.whole();
      await expectSoundHistory();
      expect(load.failures).toEqual([]);
      expect(await services[1].metric("cache_store_leader_changes_total")).toBeGreaterThanOrEqual(ROUNDS);
      console.log(`Leader ${name}: writes resumed after ${pausesMs.sort((a, b) => a - b).join(", ")} ms`);
      expect(Math.max(...pausesMs)).toBeLessThan(LONGEST_PAUSE_MS);
    },
  );

  test("C6: one service is cut off from the leader; it goes unready, no other node leads, and no call fails", async () => {
    const leader = await set.leader();
    const term = await leader.lua("return box.info.election.term");
    const ownWrites = () => Promise.all(set.others(leader).map((node) => node.lua("return box.info.lsn")));
    const before = await ownWrites();
    links[set.nodes.indexOf(leader)].freeze();
    await until("it goes unready", async () => !(await services[0].isReady()));
    expect(services[0].child.output).toMatch(/no node within reach leads/);
    await load.nextWriteMs();
    await expectSoundHistory();
    expect(load.failures).toEqual([]);
    expect([await leader.lua("return box.info.election.term"), await ownWrites()]).toEqual([term, before]);
  });

  test("a majority is down: writes fail with a named error, and all recovers when it returns", async () => {
    const followers = set.others(await set.leader());
    await Promise.all(followers.map((node) => node.kill()));
    await until(
      "all go unready",
      async () => !(await Promise.all(services.map((each) => each.isReady()))).some(Boolean),
    );
    await expect(connect(services).entries.set("key", 1, { ttlMs: 60_000, timeoutMs: 1000 })).rejects.toMatchObject({
      code: "STORE_UNAVAILABLE",
      outcome: "not-applied",
    });
    await Promise.all(followers.map((node) => node.start()));
    await load.nextWriteMs();
    await set.whole();
    await expectSoundHistory();
  });

  test("each node in turn is replaced by an empty one, and no request fails", async () => {
    for (const node of set.nodes) {
      await node.kill();
      await load.nextWriteMs();
      node.dataDir = tempDir("store");
      await node.start();
      await set.whole();
    }
    await expectSoundHistory();
    expect(load.failures).toEqual([]);
  });

  test("the nodes are restarted one by one, and no request fails", async () => {
    const leader = await set.leader();
    for (const node of [leader, ...set.others(leader)]) {
      await node.stop();
      await node.start();
      await set.whole();
      await load.nextWriteMs();
    }
    await expectSoundHistory();
    expect(load.failures).toEqual([]);
  });
});

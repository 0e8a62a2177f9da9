import { freePort, hasRaft, startProxy, type TcpProxy, until } from "@flockwork/testkit";
import { StoreNode } from "./store-nodes.js";

export const raftAvailable = await hasRaft();
if (!raftAvailable) {
  console.warn("SKIPPED: the Raft tests need Tarantool 2.11 or later. Set TARANTOOL_BIN to such a build to run them.");
}

/** Three nodes, none started yet, with a proxy on each link between them. */
export class ReplicaSet {
  private constructor(
    readonly nodes: StoreNode[],
    private readonly links: { from: StoreNode; to: StoreNode; proxy: TcpProxy }[],
  ) {}

  static async plan(): Promise<ReplicaSet> {
    const nodes = (await Promise.all([freePort(), freePort(), freePort()])).map((port) => new StoreNode(port));
    const set = new ReplicaSet(nodes, []);
    for (const from of nodes) {
      const peers = [from.address];
      for (const to of set.others(from)) {
        const proxy = await startProxy(to.port);
        set.links.push({ from, to, proxy });
        peers.push(`127.0.0.1:${proxy.port}`);
      }
      from.env = { STORE_PEERS: peers.join() };
    }
    return set;
  }

  static async start(): Promise<ReplicaSet> {
    const set = await ReplicaSet.plan();
    await Promise.all(set.nodes.map((node) => node.start()));
    await set.whole();
    return set;
  }

  others(node: StoreNode): StoreNode[] {
    return this.nodes.filter((other) => other !== node);
  }

  leader(among = this.nodes): Promise<StoreNode> {
    return until("a leader", async () => {
      for (const node of among) if (await node.lua("return require('flockwork.role').leading()")) return node;
    });
  }

  /** Resolves with the leader, once every node follows both of the others and all are in one term. */
  async whole(): Promise<StoreNode> {
    const state = `
      local links = 0
      for _, member in pairs(box.info.replication) do
        if member.upstream and member.upstream.status == 'follow' then links = links + 1 end
      end
      return links == 2 and box.info.status == 'running' and box.info.election.leader > 0 and box.info.election.term`;
    await until("a whole replica set", async () => {
      const terms = await Promise.all(this.nodes.map((node) => node.lua(state)));
      return terms.every((term) => term && term === terms[0]);
    }).catch((cause) => {
      const lastWords = (node: StoreNode) => node.child.logs.slice(-15).map(({ message }) => message);
      throw new Error(this.nodes.map((node) => lastWords(node).join("\n")).join("\n---\n"), { cause });
    });
    return this.leader();
  }

  /** Nothing passes between this node and its peers until `heal`. Services still reach it. */
  isolate(node: StoreNode): void {
    for (const { from, to, proxy } of this.links) if (from === node || to === node) proxy.freeze();
  }

  heal(): void {
    for (const { proxy } of this.links) proxy.heal();
  }

  async stop(): Promise<void> {
    await Promise.all(this.nodes.map((node) => node.child && node.kill()));
    await Promise.all(this.links.map(({ proxy }) => proxy.close()));
  }
}

import { Counter, Gauge, type Registry } from "prom-client";
import type { Cluster } from "./cluster.js";
import type { NodeStatus } from "./store.js";

/** All are read from the cluster when they are scraped. */
export function registerStoreMetrics(cluster: Cluster, registry: Registry): void {
  const registers = [registry];

  const byNode = (name: string, help: string, read: (node: NodeStatus) => number | boolean, always = false): Gauge =>
    new Gauge({
      name: `cache_store_node_${name}`,
      help,
      labelNames: ["node"],
      registers,
      collect() {
        this.reset();
        for (const node of cluster.nodes()) {
          if (always || node.role !== "unreachable") this.set({ node: node.address }, Number(read(node)));
        }
      },
    });
  byNode("up", "1 if the node answers this service.", (node) => node.role !== "unreachable", true);
  byNode("leader", "1 if the node says that it leads.", (node) => node.role === "leader", true);
  byNode("in_use", "1 if this service sends its calls to the node.", (node) => node.inUse, true);
  byNode("problem", "1 if the node is full, lacks a link or cannot lead.", (node) => node.problem !== undefined);
  byNode("term", "The node's Raft term; 0 on a single node.", (node) => node.term);
  byNode("lag_seconds", "How far the node is behind the leader.", (node) => node.lagSeconds);
  byNode("memory_used_bytes", "Memory that the node's rows and indexes take.", (node) => node.memoryUsedBytes);
  byNode("memory_limit_bytes", "The node's STORE_MEMORY_MB.", (node) => node.memoryLimitBytes);

  new Gauge({
    name: "cache_store_rows",
    help: "Rows in each space of the leader.",
    labelNames: ["space"],
    registers,
    collect() {
      this.reset();
      const rows = cluster.nodes().find((node) => node.inUse)?.rows ?? {};
      for (const [space, count] of Object.entries(rows)) this.set({ space }, count);
    },
  });

  const total = (name: string, help: string, count: keyof Cluster["counts"]): Counter =>
    new Counter({
      name: `cache_store_${name}_total`,
      help,
      registers,
      collect() {
        this.reset();
        this.inc(cluster.counts[count]);
      },
    });
  total("leader_changes", "Times that this service moved to another leader.", "leaderChanges");
  total("retries", "Batches sent again after a lost connection or a change of leader.", "retries");
}

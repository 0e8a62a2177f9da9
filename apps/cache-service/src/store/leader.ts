import type { NodeStatus } from "./store.js";

/** What a node says of itself. See `status` in lua/flockwork/node.lua. */
export interface Report extends Omit<NodeStatus, "address" | "role" | "inUse"> {
  apiVersion: number;
  /** Its monotonic clock. */
  clockMs: number;
  nodeId: string;
  setId: string;
  leader: boolean;
}

type Claim = Pick<Report, "nodeId" | "setId" | "leader" | "term">;

export type Choice<Node> = { leader: Node } | { leader?: undefined; why: string };

/** Finds the leader that the nodes themselves have settled on. Where they have not, there is none. */
export function chooseLeader<Node extends { report: Claim | undefined }>(nodes: readonly Node[]): Choice<Node> {
  const claims = nodes.flatMap((node) => (node.report?.leader ? [{ node, ...node.report }] : []));
  const [best] = claims.sort((a, b) => b.term - a.term);
  if (!best)
    return { why: nodes.some((node) => node.report) ? "no node within reach leads" : "no node is within reach" };
  // One node may be listed under two names. Terms of different sets say nothing about each other.
  const rivals = claims.filter((claim) => claim.nodeId !== best.nodeId);
  if (rivals.some((rival) => rival.term === best.term || rival.setId !== best.setId)) {
    return { why: "two nodes claim to lead, and no term settles it" };
  }
  return { leader: best.node };
}

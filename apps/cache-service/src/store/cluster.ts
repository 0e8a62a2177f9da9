import { randomUUID } from "node:crypto";
import type { Logger } from "@flockwork/service-kit";
import { type Endpoint, RefusedError } from "./connection.js";
import { chooseLeader } from "./leader.js";
import { StoreNode } from "./node.js";
import { type Deadline, type NodeStatus, StoreError } from "./store.js";

/** Longer than any election. After this long without a leader calls fail at once, so that callers go elsewhere. */
const PATIENCE_MS = 3000;

export interface Answer {
  /** How many of the batch's items the store got through. */
  done: number;
  reply: unknown;
}

/** Follows the leader among the nodes, and never has a say in who it is. */
export class Cluster {
  readonly counts = { leaderChanges: 0, retries: 0 };

  private readonly members: StoreNode[];
  private leader: StoreNode | undefined;
  private lastLeader: StoreNode | undefined;
  private leaderlessSince = performance.now();
  private whyLeaderless = "still connecting";
  /** Until each node has been tried once, one that has not answered yet may be a rival. */
  private surveyed = false;
  private closed = false;
  private readonly waiting = new Set<() => void>();

  constructor(
    endpoints: readonly Endpoint[],
    password: string,
    private readonly logger?: Logger,
  ) {
    this.members = endpoints.map((endpoint) => new StoreNode(endpoint, password, () => this.reconsider()));
  }

  get ready(): boolean {
    return this.leader !== undefined;
  }

  /** Resolves when each node has answered or failed once. */
  async survey(): Promise<void> {
    while (!this.surveyed && !this.closed) await this.nextChange(performance.now() + PATIENCE_MS);
  }

  nodes(): NodeStatus[] {
    return this.members.map((node) => ({
      address: node.address,
      role: node.report ? (node.report.leader ? "leader" : "follower") : "unreachable",
      inUse: node === this.leader,
      term: node.report?.term ?? 0,
      lagSeconds: node.report?.lagSeconds ?? 0,
      memoryUsedBytes: node.report?.memoryUsedBytes ?? 0,
      memoryLimitBytes: node.report?.memoryLimitBytes ?? 0,
      rows: node.report?.rows ?? {},
      problem: node.report?.problem ?? node.failure,
    }));
  }

  /**
   * Calls one of the store's functions on the leader, and again on the next leader if need be. The operation id makes
   * that apply once. Rejects with a StoreError.
   */
  async send(name: string, operationId: string, batch: Buffer, deadline: Deadline, retry = true): Promise<Answer> {
    const args = [operationId || randomUUID(), batch];
    let mayHaveApplied = false;
    for (let tries = 0; performance.now() < deadline && !this.closed; ) {
      const call = this.leader?.call(name, args, deadline);
      if (call) {
        if (tries++ > 0) this.counts.retries++;
        const [status, done, reply] = await call.catch(describeFailure);
        const why = String(status);
        if (why === "ok") return { done: done as number, reply };
        mayHaveApplied ||= why === "unknown";
        if (why === "failed" || why === "full") {
          const message = why === "full" ? "the store is out of memory" : `the store failed: ${reply}`;
          throw new StoreError(mayHaveApplied ? "outcome_unknown" : why, message);
        }
        if (!retry) break;
      } else if (performance.now() > this.leaderlessSince + PATIENCE_MS) break;
      await this.nextChange(Math.min(deadline, performance.now() + PATIENCE_MS));
    }
    throw new StoreError(mayHaveApplied ? "outcome_unknown" : "unavailable", this.describeOutage());
  }

  close(): void {
    this.closed = true;
    for (const node of this.members) node.close();
    this.wake();
  }

  private reconsider(): void {
    this.surveyed ||= this.members.every((node) => node.report ?? node.failure);
    if (!this.surveyed || this.closed) return;
    const choice = chooseLeader(this.members);
    if (choice.leader) this.follow(choice.leader);
    else this.loseLeader(choice.why);
    this.wake();
  }

  private follow(leader: StoreNode): void {
    if (leader === this.leader) return;
    const { lastLeader } = this;
    this.leader = this.lastLeader = leader;
    this.logger?.info(`following the store's leader ${leader.address} in term ${leader.report?.term}`);
    if (!lastLeader || lastLeader === leader) return;
    this.counts.leaderChanges++;
    // A deposed leader can sit on its calls for as long as it is cut off. This frees them to be retried.
    lastLeader.abandonCalls("another node leads now");
  }

  private loseLeader(why: string): void {
    if (this.leader) this.leaderlessSince = performance.now();
    else if (why === this.whyLeaderless) return;
    this.leader = undefined;
    this.whyLeaderless = why;
    this.logger?.warn(this.describeOutage());
  }

  private describeOutage(): string {
    if (this.leader) return "the store is unavailable: the leader did not answer in time";
    const failures = this.members.flatMap((node) => (node.failure ? `; ${node.address}: ${node.failure}` : []));
    return `the store is unavailable: ${this.whyLeaderless}${failures.join("")}`;
  }

  /** Resolves at the next word from any node, or at the deadline. */
  private nextChange(deadline: Deadline): Promise<void> {
    return new Promise((resolve) => {
      const done = (): void => {
        clearTimeout(timer);
        this.waiting.delete(done);
        resolve();
      };
      const timer = setTimeout(done, deadline - performance.now());
      this.waiting.add(done);
    });
  }

  private wake(): void {
    for (const done of this.waiting) done();
  }
}

/** As a status of lua/flockwork/transaction.lua. An error from Tarantool itself means that it rolled back. */
function describeFailure(error: unknown): unknown[] {
  return error instanceof RefusedError ? ["failed", 0, error.message] : ["unknown"];
}

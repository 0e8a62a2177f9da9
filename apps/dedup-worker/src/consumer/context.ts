import type { Member } from "@flockwork/probe";
import type { Report } from "./report.js";
import type { Settler } from "./settler.js";
import type { Topology } from "./topology.js";
import type { ConsumerOptions } from "./types.js";

/** What the parts of a consumer share. */
export interface Context {
  readonly options: ConsumerOptions;
  readonly member: Member;
  readonly topology: Topology;
  readonly settler: Settler;
  readonly report: Report;
  /** Start no more jobs. */
  readonly draining: AbortSignal;
  /** Stop the jobs that are running. */
  readonly aborting: AbortSignal;
}

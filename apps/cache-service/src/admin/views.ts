/** What the JSON API returns, for the service and the page alike. Times are milliseconds since 1970. */
import type { NodeStatus } from "../store/store.js";

export interface Load {
  readonly queueDepth: number;
  readonly queueSize: number;
  readonly busyWorkers: number;
  readonly workers: number;
}

export interface RowCounts {
  readonly sessions: number;
  readonly entries: number;
  readonly devices: number;
  readonly copies: number;
}

/** Counted by the store's leader for all instances, since it started. */
export interface TypeTally {
  readonly type: string;
  readonly hits: number;
  readonly misses: number;
  /** Fetches that the backend failed. */
  readonly failures: number;
  /** Fetches that are running now. */
  readonly fetching: number;
}

export interface StatusView extends Load {
  readonly nodes: NodeStatus[];
  /** Null while the store is out of reach, as are `hitRate` and `types`. */
  readonly rows: RowCounts | null;
  /** From 0 to 1 over all of `types`, or null before the first read. */
  readonly hitRate: number | null;
  readonly types: TypeTally[] | null;
}

export interface SessionView {
  /** Names the session to an operator. It is no session id, and none can be worked out from it. */
  readonly handle: string;
  readonly version: string;
  readonly revision: number;
  readonly updatedAt: number;
  readonly expiresAt: number;
  readonly bytes: number;
}

export interface CopyView {
  readonly type: string;
  readonly version: string;
  readonly storedAt: number;
  readonly expiresAt: number;
  readonly bytes: number;
  /** The handle of the session that asked for it. */
  readonly session?: string;
}

export interface ClientRows {
  /** The store's clock. */
  readonly now: number;
  readonly sessions: SessionView[];
  readonly devices: { readonly deviceId: string; readonly updatedAt: number }[];
  readonly copies: CopyView[];
  readonly fetches: { readonly type: string; readonly version: string }[];
}

export interface ClientView extends ClientRows {
  readonly clientId: string;
  /** The client has more sessions or devices than are listed. */
  readonly truncated: boolean;
}

/** JSON comes as text, so that a long integer in it is not rounded. */
export type ValueView = { readonly json: string } | { readonly base64: string };

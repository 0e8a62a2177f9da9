import type { Holder, Verdict } from "../types.js";

/** Names the run that a parked copy waits for. */
export interface RunRef {
  lock: string;
  run: string;
  member: string;
  /** Set when the copy may be the run's own message. The holder makes the first such copy the run's heir. */
  copy?: string;
}

export interface Receipt {
  run: string;
  /** Absent when the run had no message, or was stopped before it reached one. */
  verdict?: Verdict;
  /** The one copy that stands for the run's own message. */
  heir?: string;
}

/** A run, with the time of its end if it has ended. */
export type Span = Holder & { until?: number };

export type Question =
  /** Calls the roll. `fresh` is a process's first hello. */
  | { type: "hello"; fresh: boolean }
  | { type: "probe"; lock: string; after?: RunRef }
  /** Only the holder, and members that know of the run, answer this. */
  | { type: "follow"; after: RunRef };

export type Answer =
  | { type: "free" }
  | { type: "held"; holder: Holder }
  | { type: "receipt"; receipt: Receipt }
  /** The member could not read the question or its lock directory. An answer that we cannot read counts as this. */
  | { type: "unknown" };

export type Notice =
  /** The last probe of a round, which a member sends to itself. */
  | { type: "ping"; sequence: number }
  | { type: "running"; span: Span }
  | { type: "ended"; receipt: Receipt }
  /** "We did not know of you, and may have run your keys." The other answers by announcing its runs. */
  | { type: "missed" }
  | { type: "goodbye" };

export type FarmMessage = Question | Answer | Notice;

/** The host's locks. Holding one of these is the truth; all the rest is asking other hosts about theirs. */
export interface LockTable {
  take(holder: Holder): TakenLock | undefined;
  inspect(lock: string): Holder | undefined;
}

export interface TakenLock {
  readonly path: string;
  readonly fd: number;
  write(holder: Holder): void;
  release(): void;
}

/** A Lua procedure, as its callers see it. `Args` and `Result` are its arguments and return values in order. */
export interface Procedure<Args extends unknown[], Result extends unknown[]> {
  name: string;
  /** Positions of the return values that are bytes. They arrive as Buffers; every other Lua string is read as UTF-8. */
  bytesAt?: readonly number[];
  /** For the type checker only. */
  signature?: (...args: Args) => Result;
}

/** The instant, on the clock of `performance.now()`, after which a call is neither awaited nor applied. */
export type Deadline = number;

export interface Store {
  /**
   * Runs a procedure on the leader, once, by the deadline, across failovers. Calls made in one turn of the event loop
   * share a round trip and a transaction, in order. A Uint8Array reaches Lua as a string, and null as nil; a nil
   * comes back as null. Rejects only with a StoreError.
   */
  call<A extends unknown[], R extends unknown[]>(procedure: Procedure<A, R>, args: A, deadline: Deadline): Promise<R>;

  /**
   * Runs a `procedures.waiting` procedure on the leader, on its own, and never retries it. It holds one of the store's
   * limited request slots while it waits, so keep to one for each process.
   */
  wait<A extends unknown[], R extends unknown[]>(procedure: Procedure<A, R>, args: A, deadline: Deadline): Promise<R>;

  /** Whether the leader is known and within reach. */
  readonly ready: boolean;

  /** What each node last said of itself. */
  nodes(): NodeStatus[];

  close(): Promise<void>;
}

export interface NodeStatus {
  address: string;
  role: "leader" | "follower" | "unreachable";
  /** Whether this process sends its calls there. */
  inUse: boolean;
  /** The Raft term; 0 on a single node. */
  term: number;
  lagSeconds: number;
  memoryUsedBytes: number;
  memoryLimitBytes: number;
  /** How many rows each space has. */
  rows: Record<string, number>;
  /** Why it is unreachable, or what is wrong with it. */
  problem?: string;
}

/**
 * - `unavailable`: no leader took the call in time, and it was not applied.
 * - `outcome_unknown`: it was sent, and no answer came in time.
 * - `full`: no memory or disk was left, and it was not applied.
 * - `failed`: the procedure threw, and was rolled back.
 */
export type StoreErrorCode = "unavailable" | "outcome_unknown" | "full" | "failed";

export class StoreError extends Error {
  override readonly name = "StoreError";

  constructor(
    readonly code: StoreErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

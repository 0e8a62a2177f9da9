import type { Lane } from "@flockwork/wire";
import type { Replies } from "./replies.js";

/** One message on its way to a handler. A plain message arrives as a batch of one. */
export interface Request {
  /** Walk it with a BatchReader. Every header is valid and of the handler's lane; the bodies are unchecked. */
  readonly items: Buffer;
  readonly count: number;
  /** When the caller stops waiting for all of the items, on the clock of `performance.now()`. */
  readonly deadline: number;
  /** Stands for the items that have none of their own. May be empty. */
  readonly requestId: string;
  /** A retry brings the same items under the same id, and must not apply them again. Empty: no such promise. */
  readonly operationId: string;
}

/**
 * Does the work of one lane, in the broker's process or another.
 *
 * A worker is busy until the promise settles. Items may be answered after that, in any order, so a handler that
 * waits for something slow resolves first and answers later. The broker answers whatever is still open at the
 * deadline, or when the promise rejects. Nothing in the warm-up lane is answered.
 */
export type Handler = (request: Request, replies: Replies) => Promise<void>;

export type Handlers = Record<Lane, Handler>;

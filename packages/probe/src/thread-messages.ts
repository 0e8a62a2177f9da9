import type { Acquired, FarmEvent } from "./types.js";

/** From a FarmLock to its thread. A lock is known by the id of the call that acquired it. */
export type Call =
  | { call: "acquire"; key: string; waitMs: number | undefined }
  | { call: "abort" | "release"; of: number }
  | { call: "close" };

export type Granted = Acquired<{ path: string; fd: number }>;

/** An error loses its class and its code on the way between threads, so those travel beside it. */
export interface Failure {
  error: Error;
  name: string;
  code: string | undefined;
}

/** The reply with id 0 says that the member has joined. */
export type Reply = { id: number; value?: Granted; failure?: Failure } | { event: FarmEvent };

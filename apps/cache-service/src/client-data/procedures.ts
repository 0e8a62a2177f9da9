import type { Procedure } from "../store/store.js";
import type { BackendFault } from "./source.js";

/** These mirror lua/flockwork/client_data.lua, which says what each does. */

/** Names one row, and the lease on it. */
export type Key = [clientId: string, type: string, version: string];

/** A failed fetch, as other processes hear of it. */
export type Failure = [code: BackendFault, message: string, status: number];

/** The running fetch's token or an empty text, and when the copy that is too old was stored or 0. */
export type Miss = [token: string, storedAt: number];

export const read: Procedure<
  [type: string, version: string, clientIds: string[], maxAgesMs: number[], refreshAfterMs: number],
  [values: Buffer, sizes: number[], agesMs: number[], misses: Miss[], dueForRefresh: number[]]
> = { name: "data.read", bytesAt: [0] };

export const readStale: Procedure<[...Key, maxAgeMs: number], [ageMs?: number, value?: Buffer]> = {
  name: "data.read_stale",
  bytesAt: [1],
};

export const look: Procedure<[...Key, maxAgeMs: number, storedAfter: number], [token: string]> = { name: "data.look" };

export const claim: Procedure<
  [...Key, maxAgeMs: number, storedAfter: number, token: string, leaseMs: number],
  [token: string]
> = { name: "data.claim" };

export const renew: Procedure<[...Key, token: string, leaseMs: number], [held: boolean]> = { name: "data.renew" };

export const holds: Procedure<[...Key, token: string], [held: boolean]> = { name: "data.holds" };

export const finish: Procedure<
  [...Key, token: string, sessionId: string, keepMs: number, value: Buffer],
  [accepted: boolean]
> = { name: "data.finish" };

export const release: Procedure<[...Key, token: string, failure: Failure | null, dropCopy: boolean], []> = {
  name: "data.release",
};

export const follow: Procedure<
  [...Key, token: string, watcher: string],
  [state: "running", remainingMs: number] | [state: "stored", ageMs: number, value: Buffer] | [state: "gone"]
> = { name: "data.follow", bytesAt: [2] };

export const ended: Procedure<[watcher: string], [leases: [token: string, failure?: Failure][]]> = {
  name: "data.ended",
};

export const invalidate: Procedure<[clientId: string, type: string | null], [copies: number]> = {
  name: "data.invalidate",
};

export const clientsOfDevices: Procedure<[deviceIds: string[]], [clientIds: string[]]> = {
  name: "data.clients_of_devices",
};

import type { Procedure } from "../store/store.js";
import type { BackendFault, Source } from "./source.js";

/** These mirror hits.lua and client_data.lua in lua/flockwork, which say what each does. */

/** Names one row, and the lease on it. */
export type Key = [clientId: string, type: string, version: string];

/** A failed fetch, as other processes hear of it. */
export type Failure = [code: BackendFault, message: string, status: number];

/**
 * The running fetch's token, or an empty text. Then, of the copy that was too old to serve, when it was stored and its
 * age; or 0 and -1 when there is none.
 */
export type Miss = [token: string, storedAt: number, ageMs: number];

/** What is left to do about the item at an offset: fetch and answer, refresh its copy, or say what is wrong with it. */
export type Note = ["miss", at: number, ...Miss] | ["due" | "unusable", at: number];

export type ReadPolicy = Pick<Source, "type" | "version" | "ttlMs" | "refreshAheadMs">;

export const read: Procedure<
  [items: Buffer, sources: ReadPolicy[]],
  [replies: Buffer, bytesDone: number, notes: Note[], hitsBySource: number[]]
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

export const release: Procedure<[...Key, token: string, failure: Failure | null, verdict: boolean], []> = {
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

export type { Json, Value } from "@flockwork/wire";
export { CacheClient, type Devices } from "./cache-client.js";
export type { ClientData, ClientDataOptions, ClientDataResult } from "./client-data.js";
export type { Entries, EntryOptions, SetOptions } from "./entries.js";
export { CacheError, type CacheErrorCode, type Outcome } from "./errors.js";
export type { CacheClientOptions, CallOptions, CurveOptions } from "./options.js";
export type { NewSession, Session, Sessions, UpdateOptions } from "./sessions.js";

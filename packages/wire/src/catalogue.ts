import type { Lane } from "./lane.js";

/**
 * The messages of the cache. A body is its fields in order, with nothing between or after them:
 *
 *   text    one byte of length, then that much UTF-8; empty where the field is optional means absent
 *   key     two bytes of length, then that much UTF-8
 *   flag    one byte, 0 or 1
 *   byte    one byte
 *   number  an IEEE 754 double, big-endian; 0 where the field is optional means absent
 *   value   a ValueKind byte and the content, to the end of the body; only the two clients' ends look inside
 *
 * A session id travels in the header. A reply with the data-error flag holds a `text` with a DataErrorCode, then a
 * line of UTF-8 for people.
 */
export type FieldType = "text" | "key" | "flag" | "byte" | "number" | "value";

export interface MessageSpec {
  type: number;
  /** Its class of work, and so its priority. */
  lane: Lane;
  /**
   * When a caller may send it again after an unknown outcome: `always`, or only as the `sameOperation`, which is the
   * same message (for a batch, the same items in the same order) with the same operation id, by its first deadline.
   */
  retry: "always" | "sameOperation";
  /** Whether the header carries a session id. */
  session: "required" | "optional" | "none";
  args: Record<string, FieldType>;
  /** `null` when no reply is sent. */
  result: Record<string, FieldType> | null;
  /** An empty body in place of the result means that there is no such record. */
  mayMiss?: true;
}

const read = { lane: "store", retry: "always" } as const;
const write = { lane: "store", retry: "sameOperation" } as const;

export const catalogue = {
  /** With a session id in the header, the caller has chosen the id. Optional: all but `ttlMs` and `data`. */
  sessionCreate: {
    ...write,
    type: 16,
    session: "optional",
    args: { clientId: "text", deviceId: "text", version: "text", ttlMs: "number", maxAgeMs: "number", data: "value" },
    result: { id: "text" },
  },
  sessionGet: {
    ...read,
    type: 17,
    session: "required",
    args: { touch: "flag" },
    result: { clientId: "text", version: "text", revision: "number", data: "value" },
    mayMiss: true,
  },
  /** Slides the TTL. Each optional field that is absent stays as it is; `clientId` binds a session made before login. */
  sessionUpdate: {
    ...write,
    type: 18,
    session: "required",
    args: { clientId: "text", deviceId: "text", version: "text", ttlMs: "number", ifRevision: "number", data: "value" },
    result: { revision: "number" },
  },
  sessionRotate: { ...write, type: 19, session: "required", args: {}, result: { id: "text" } },
  sessionDestroy: { ...write, type: 20, session: "required", args: {}, result: { existed: "flag" } },
  sessionDestroyAll: { ...write, type: 21, session: "none", args: { clientId: "text" }, result: { count: "number" } },

  /** With a session id the key is that session's own, here and below. `type` is an optional label. */
  entrySet: {
    ...write,
    type: 32,
    session: "optional",
    args: { key: "key", type: "text", ttlMs: "number", ifAbsent: "flag", data: "value" },
    result: { stored: "flag" },
  },
  entryGet: { ...read, type: 33, session: "optional", args: { key: "key" }, result: { data: "value" }, mayMiss: true },
  entryTake: {
    ...write,
    type: 34,
    session: "optional",
    args: { key: "key" },
    result: { data: "value" },
    mayMiss: true,
  },
  /** A counter is a JSON whole number. `ttlMs` counts from the increment that creates it. */
  entryIncrement: {
    ...write,
    type: 35,
    session: "optional",
    args: { key: "key", by: "number", ttlMs: "number" },
    result: { count: "number" },
  },
  entryDelete: { ...write, type: 36, session: "optional", args: { key: "key" }, result: { existed: "flag" } },

  deviceUnlink: { ...write, type: 48, session: "none", args: { deviceId: "text" }, result: { existed: "flag" } },
  appStart: {
    type: 49,
    lane: "warmUp",
    retry: "always",
    session: "none",
    args: { deviceId: "text" },
    result: null,
  },

  /** A negative `maxAgeMs` leaves the age to the source's TTL, and 0 forces a fetch. `source` is a DataSource. */
  clientDataGet: {
    type: 64,
    lane: "read",
    retry: "always",
    session: "optional",
    args: { clientId: "text", dataType: "text", maxAgeMs: "number" },
    result: { source: "byte", refreshing: "flag", ageMs: "number", data: "value" },
  },
  /** Without a `dataType`, all of them. */
  clientDataInvalidate: {
    type: 65,
    lane: "invalidate",
    retry: "always",
    session: "none",
    args: { clientId: "text", dataType: "text" },
    result: {},
  },
} as const satisfies Record<string, MessageSpec>;

export type MessageName = keyof typeof catalogue;
export type Message = MessageSpec & { name: MessageName };

const byType: Message[] = [];
for (const [name, spec] of Object.entries(catalogue)) byType[spec.type] = { ...spec, name: name as MessageName };

export function messageOfType(type: number): Message | undefined {
  return byType[type];
}

/** Where client data came from, by the number in the reply. */
export const DataSource = ["cache", "backend", "stale"] as const;

/** Why a request that was handled has no result. None of these was applied. */
export const DataErrorCode = {
  bad_argument: "A field is missing, malformed or out of range.",
  value_too_large: "The value is past the limit.",
  session_gone: "The session was destroyed, has expired or never existed.",
  session_exists: "A live session already has this id.",
  conflict: "The session has moved on from the given revision.",
  not_a_counter: "The entry holds something other than a whole number, or the sum would not be exact.",
  store_full: "The store has no memory or disk left for this write.",
  unknown_data_type: "No source is configured for this data type.",
  backend_failed: "The backend could not be reached, or answered with an error.",
  backend_timeout: "The backend did not answer in time.",
  backend_bad_reply: "The backend's reply was too large or could not be parsed.",
} as const;
export type DataErrorCode = keyof typeof DataErrorCode;

export const limits = {
  /** The content of a value, without its kind byte. */
  valueBytes: 1024 * 1024,
  keyBytes: 1024,
  /** Any TTL or age: ten years. */
  durationMs: 10 * 365 * 24 * 3600 * 1000,
} as const;

import { isKey, MAX_TIMEOUT_MS, type MessageName, type MessageSpec, messageOfType } from "@flockwork/wire";
import { badArgument } from "./errors.js";
import { positive } from "./fields.js";

/** Keys as `cache-service keygen` prints them. */
export interface CurveOptions {
  /** The service's public key. */
  readonly serverKey: string;
  /** This client's secret key. Its public key must be among the service's CACHE_CLIENT_KEYS. */
  readonly secretKey: string;
}

export interface CacheClientOptions {
  /** Instances that share one store. `["tcp://127.0.0.1:5555"]` unless given. */
  readonly endpoints?: readonly string[];
  /** How long a call may take, retries included. 5000 unless given. */
  readonly timeoutMs?: number;
  readonly curve?: CurveOptions;
  /** Calls past either bound fail at once with OVERLOADED. 100,000 calls and 64 MiB unless given. */
  readonly maxPendingCalls?: number;
  readonly maxPendingBytes?: number;
}

export interface CallOptions {
  readonly timeoutMs?: number;
  readonly signal?: AbortSignal;
  /** Shown in the service's logs, and passed on to the backend. */
  readonly requestId?: string;
}

export type CheckedOptions = Required<Omit<CacheClientOptions, "curve">> & Pick<CacheClientOptions, "curve">;

export const EVERY_CALL = ["timeoutMs", "signal", "requestId"];
const OWN_OPTIONS: Partial<Record<MessageName, readonly string[]>> = {
  sessionCreate: ["clientId", "data", "ttlMs", "maxAgeMs", "deviceId", "version", "id"],
  sessionGet: ["touch"],
  sessionUpdate: ["ifRevision", "clientId", "deviceId", "version", "ttlMs"],
  entrySet: ["sessionId", "ttlMs", "type", "ifAbsent"],
  entryGet: ["sessionId"],
  entryTake: ["sessionId"],
  entryIncrement: ["sessionId", "ttlMs"],
  entryDelete: ["sessionId"],
  clientDataGet: ["maxAgeMs", "raw", "sessionId"],
};

/** A misspelt option would silently drop the scope or the condition that it asks for. */
export function checkCallOptions({ type }: MessageSpec, options: CallOptions | undefined): void {
  if (options !== undefined) checkNames(options, EVERY_CALL, OWN_OPTIONS[messageOfType(type)?.name as MessageName]);
}

export function checkNames(options: unknown, names: readonly string[], more: readonly string[] = []): void {
  if (typeof options !== "object" || options === null) throw badArgument("the options must be an object");
  for (const name of Object.keys(options)) {
    if (names.includes(name) || more.includes(name)) continue;
    throw badArgument(`${name} is not an option here; these are ${[...more, ...names].join(", ")}`);
  }
}

export function checkOptions(options: CacheClientOptions): CheckedOptions {
  checkNames(options, ["endpoints", "timeoutMs", "curve", "maxPendingCalls", "maxPendingBytes"]);
  const { endpoints = ["tcp://127.0.0.1:5555"], timeoutMs = 5000, curve } = options;
  const { maxPendingCalls = 100_000, maxPendingBytes = 64 * 1024 * 1024 } = options;
  if (!Array.isArray(endpoints) || endpoints.length === 0 || endpoints.some((one) => typeof one !== "string")) {
    throw badArgument('endpoints must be a list such as ["tcp://127.0.0.1:5555"]');
  }
  for (const name of curve ? (["serverKey", "secretKey"] as const) : []) {
    if (!isKey(curve?.[name]))
      throw badArgument(`curve.${name} must be a key of 40 characters from cache-service keygen`);
  }
  return {
    endpoints,
    curve,
    timeoutMs: positive("timeoutMs", timeoutMs, MAX_TIMEOUT_MS),
    maxPendingCalls: positive("maxPendingCalls", maxPendingCalls, Number.POSITIVE_INFINITY),
    maxPendingBytes: positive("maxPendingBytes", maxPendingBytes, Number.POSITIVE_INFINITY),
  };
}

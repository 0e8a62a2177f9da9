import { isKey, MAX_TIMEOUT_MS } from "@flockwork/wire";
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

export function checkOptions(options: CacheClientOptions): CheckedOptions {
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

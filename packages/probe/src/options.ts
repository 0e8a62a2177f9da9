import type { FarmOptions } from "./types.js";

const DEFAULT_PROBE_TIMEOUT_MS = 2000;
const MAX_PROBE_TIMEOUT_MS = 3_600_000;

export function checkFarmOptions(options: FarmOptions): { namespace: string; timeoutMs: number } {
  const { namespace, probeTimeoutMs: timeoutMs = DEFAULT_PROBE_TIMEOUT_MS } = options;
  if (typeof namespace !== "string" || namespace === "") {
    throw new TypeError("namespace must be a string that is not empty");
  }
  if (typeof timeoutMs !== "number" || !(timeoutMs >= 10 && timeoutMs <= MAX_PROBE_TIMEOUT_MS)) {
    throw new RangeError(`probeTimeoutMs must be a number from 10 to ${MAX_PROBE_TIMEOUT_MS}`);
  }
  return { namespace, timeoutMs };
}

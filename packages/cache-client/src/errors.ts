import { type DataErrorCode, type Reader, TransportError } from "@flockwork/wire";

export type CacheErrorCode =
  | Uppercase<DataErrorCode>
  | "TIMEOUT"
  | "UNAVAILABLE"
  | "STORE_UNAVAILABLE"
  | "OVERLOADED"
  | "ABORTED"
  | "CLOSED"
  | "PROTOCOL"
  | "INTERNAL";

/** What a failed call did. `unknown` is only ever said of a write, which can no longer land once its time is up. */
export type Outcome = "not-applied" | "unknown";

export interface CacheErrorOptions extends ErrorOptions {
  readonly kind?: CacheError["kind"];
  readonly outcome?: Outcome;
}

export class CacheError extends Error {
  override readonly name = "CacheError";
  /** `data`: the call itself has no result, here or anywhere. `transport`: it could not be carried out just now. */
  readonly kind: "data" | "transport";
  readonly outcome: Outcome;

  constructor(
    readonly code: CacheErrorCode,
    message: string,
    options: CacheErrorOptions = {},
  ) {
    super(message, options);
    this.kind = options.kind ?? "transport";
    this.outcome = options.outcome ?? "not-applied";
  }
}

/** Why an attempt failed. */
export interface Fault {
  readonly code: CacheErrorCode;
  readonly reason: string;
  readonly mayHaveApplied?: boolean;
  /** `elsewhere`: once on each other endpoint. `again`: for as long as there is time. */
  readonly retry?: "elsewhere" | "again";
  /** The instance takes nothing new, but will answer what it has. */
  readonly draining?: boolean;
}

const faults: Record<number, Omit<Fault, "reason">> = {
  [TransportError.badRequest]: { code: "BAD_ARGUMENT" },
  [TransportError.unsupportedVersion]: { code: "PROTOCOL" },
  [TransportError.unknownType]: { code: "PROTOCOL" },
  [TransportError.tooLarge]: { code: "VALUE_TOO_LARGE" },
  [TransportError.overloaded]: { code: "OVERLOADED", retry: "elsewhere" },
  [TransportError.expired]: { code: "TIMEOUT", retry: "again" },
  [TransportError.timedOut]: { code: "TIMEOUT", retry: "again", mayHaveApplied: true },
  [TransportError.draining]: { code: "UNAVAILABLE", retry: "again", draining: true },
  [TransportError.noWorkers]: { code: "UNAVAILABLE", retry: "again" },
  [TransportError.storeUnavailable]: { code: "STORE_UNAVAILABLE", retry: "again" },
  [TransportError.outcomeUnknown]: { code: "STORE_UNAVAILABLE", retry: "again", mayHaveApplied: true },
};

export function faultOf(error: number, reason: string): Fault {
  return { ...(faults[error] ?? { code: "INTERNAL", mayHaveApplied: true }), reason };
}

/** A full store cannot record its refusal, so that one says nothing about an earlier attempt. */
export function readDataError(body: Reader, afterUnknownAttempt: boolean): CacheError {
  const code = body.text8().toUpperCase() as CacheErrorCode;
  const outcome = afterUnknownAttempt && code === "STORE_FULL" ? "unknown" : "not-applied";
  return new CacheError(code, body.utf8(), { kind: "data", outcome });
}

export function badArgument(message: string): CacheError {
  return new CacheError("BAD_ARGUMENT", message, { kind: "data" });
}

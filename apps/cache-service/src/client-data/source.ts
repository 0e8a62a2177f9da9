/** What a fetch is told besides the client's id. */
export interface FetchContext {
  /** That of the request which started the fetch. */
  readonly requestId: string;
  /** Aborts when the fetch has timed out, or its result would no longer be accepted. */
  readonly signal: AbortSignal;
}

/** One data type: how it is fetched, and for how long it is kept. */
export interface Source {
  readonly type: string;
  readonly version: string;
  readonly ttlMs: number;
  readonly timeoutMs: number;
  readonly maxConcurrent: number;
  readonly staleIfErrorMs: number;
  readonly refreshAheadMs: number;
  readonly warmUp: boolean;
  /** Resolves to a value as the wire carries it: its kind, then its content. */
  fetch(clientId: string, context: FetchContext): Promise<Buffer>;
}

export type BackendFault = "backend_failed" | "backend_timeout" | "backend_bad_reply";

/** A fetch gave no data. The message goes to callers, so it holds no URL, header or part of a reply. */
export class BackendError extends Error {
  override readonly name = "BackendError";

  constructor(
    readonly code: BackendFault,
    message: string,
    /** The backend's HTTP status, or 0 without one. */
    readonly status = 0,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }

  /** The backend works, and says that the client has no such data or may not see it. Old data must not stand in. */
  get isVerdict(): boolean {
    return this.status === 403 || this.status === 404 || this.status === 410;
  }
}

export function tooLarge(maxBytes: number): BackendError {
  return new BackendError("backend_bad_reply", `the backend's reply is larger than maxBytes (${maxBytes})`);
}

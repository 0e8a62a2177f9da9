import type { Logger } from "@flockwork/service-kit";
import type { TypeMetrics } from "./metrics.js";
import { BackendError, type Source } from "./source.js";

const LOG_INTERVAL_MS = 1000;

/** Calls one source: within its timeout, counted, and with its failures logged. */
export class Backend {
  private quietUntil = 0;

  constructor(
    private readonly source: Source,
    private readonly metrics: TypeMetrics,
    private readonly logger: Logger,
  ) {}

  /** Rejects with a BackendError, or with the reason of `controller` when the caller aborts that. */
  async fetch(clientId: string, requestId: string, controller: AbortController): Promise<Buffer> {
    const { signal } = controller;
    const { timeoutMs } = this.source;
    signal.throwIfAborted();
    const timer = setTimeout(() => {
      controller.abort(new BackendError("backend_timeout", `the backend did not answer within ${timeoutMs} ms`));
    }, timeoutMs);
    const ended = this.metrics.backendCall();
    try {
      // A module's function may ignore its signal, and must not keep the slot and the lease by that.
      const aborted = new Promise<never>((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
      const value = await Promise.race([aborted, this.source.fetch(clientId, { requestId, signal })]);
      ended("ok");
      return value;
    } catch (error) {
      ended(error instanceof BackendError ? error.code : "abandoned");
      if (error instanceof BackendError && !error.isVerdict) this.log(error, requestId);
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  /** A backend that is down fails thousands of times a second. The metrics count them all. */
  private log(error: BackendError, requestId: string): void {
    const now = performance.now();
    if (now < this.quietUntil) return;
    this.quietUntil = now + LOG_INTERVAL_MS;
    const fields = { "labels.data_type": this.source.type, "http.request.id": requestId, err: error.cause };
    this.logger.warn(fields, `a fetch failed: ${error.message}`);
  }
}

import { Writer, writeValue } from "@flockwork/wire";
import { BackendError, type FetchContext, type Source, tooLarge } from "./source.js";

/** What a sources module gives in place of a URL. It returns a JSON value or a `Uint8Array`. */
export type FetchFunction = (clientId: string, context: FetchContext) => unknown;

export function moduleFetch(fetch: FetchFunction, maxBytes: number): Source["fetch"] {
  return async (clientId, context) => {
    let result: unknown;
    try {
      result = await fetch(clientId, context);
    } catch (cause) {
      // A driver's message may quote a query or a password, so callers are not shown it.
      const status = statusOf(cause);
      const message = `the source's fetch function failed${status ? ` (status ${status})` : ""}`;
      throw new BackendError("backend_failed", message, status, { cause });
    }
    const writer = new Writer();
    try {
      writeValue(writer, result);
    } catch (error) {
      throw new BackendError("backend_bad_reply", `the source's result is unusable: ${(error as Error).message}`);
    }
    if (writer.length - 1 > maxBytes) throw tooLarge(maxBytes);
    return writer.finish();
  };
}

function statusOf(error: unknown): number {
  const status = Number((error as { status?: unknown } | undefined)?.status);
  return Number.isInteger(status) && status >= 100 && status <= 599 ? status : 0;
}

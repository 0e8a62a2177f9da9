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
      throw new BackendError("backend_failed", message, status, { cause: withoutQuote(cause) });
    }
    const writer = new Writer();
    try {
      writeValue(writer, result);
      if (!(result instanceof Uint8Array)) checkExact(result);
    } catch (error) {
      throw new BackendError("backend_bad_reply", `the source's result is unusable: ${(error as Error).message}`);
    }
    if (writer.length - 1 > maxBytes) throw tooLarge(maxBytes);
    return writer.finish();
  };
}

/** A parser's message quotes the backend's reply, which must not reach the log. Its stack still says where it ran. */
function withoutQuote(error: unknown): unknown {
  if (!(error instanceof SyntaxError)) return error;
  const plain = new SyntaxError("a text could not be parsed");
  plain.stack = `${plain}${error.stack?.startsWith(`${error}`) ? error.stack.slice(`${error}`.length) : ""}`;
  return plain;
}

/** Such a number may have been rounded already, and the caller would take its digits for an exact bigint. */
function checkExact(json: unknown): void {
  if (typeof json === "object" && json !== null) for (const member of Object.values(json)) checkExact(member);
  else if (Number.isInteger(json) && !Number.isSafeInteger(json)) {
    throw new RangeError("it contains a whole number too large to be exact; return that as a string");
  }
}

function statusOf(error: unknown): number {
  const status = Number((error as { status?: unknown } | undefined)?.status);
  return Number.isInteger(status) && status >= 100 && status <= 599 ? status : 0;
}

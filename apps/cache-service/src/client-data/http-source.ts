import { isUtf8 } from "node:buffer";
import http, { type IncomingMessage, type RequestOptions } from "node:http";
import https from "node:https";
import { ValueKind } from "@flockwork/wire";
import { BackendError, type Source, tooLarge } from "./source.js";

export const CLIENT_ID = "{clientId}";

export interface HttpSource {
  /** Has `{clientId}` in its path or query, if anywhere. */
  readonly url: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly maxBytes: number;
}

const JSON_KIND = Buffer.of(ValueKind.json);
const NO_CONTENT = Buffer.from("null");
const BYTE_ORDER_MARK = Buffer.from("\uFEFF");

/** Fetches JSON with a GET, and keeps its bytes as they came. Follows no redirect: the secrets would go along. */
export function httpFetch({ url, headers, maxBytes }: HttpSource): Source["fetch"] {
  return async (clientId, { requestId, signal }) => {
    const response = await get(urlFor(url, clientId), {
      signal,
      headers: { accept: "application/json", ...headers, "x-request-id": headerText(requestId) },
    });
    const status = response.statusCode ?? 0;
    if (status < 200 || status > 299) {
      response.destroy();
      throw new BackendError("backend_failed", `the backend answered with status ${status}`, status);
    }
    const body = await readBody(response, maxBytes);
    return Buffer.concat([JSON_KIND, status === 204 ? NO_CONTENT : checkJson(body)]);
  };
}

/** Throws for an id that would act as `.` or `..` in the path: no escaping keeps a server from resolving those. */
export function urlFor(template: string, clientId: string): URL {
  const text = template.replaceAll(CLIENT_ID, encodeURIComponent(clientId));
  if (/^\.\.?$/.test(clientId) && /\/\.\.?(\/|$)/.test(text.split("?")[0] as string)) {
    throw new BackendError("backend_failed", `the client id "${clientId}" cannot be part of a URL's path`);
  }
  return new URL(text);
}

function headerText(text: string): string {
  return text.replace(/[^\x20-\x7e]+/g, encodeURIComponent);
}

function get(url: URL, options: RequestOptions): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    let answered = false;
    const request = (url.protocol === "https:" ? https : http).get(url, options, (response) => {
      answered = true;
      resolve(response);
    });
    request.on("error", (cause: NodeJS.ErrnoException) => {
      if (answered) return;
      // The backend closed an idle connection just as we took it up again. Once more, on a new one.
      if (request.reusedSocket && cause.code === "ECONNRESET") resolve(get(url, { ...options, agent: false }));
      else reject(new BackendError("backend_failed", `the backend gave no answer (${cause.code})`, 0, { cause }));
    });
  });
}

async function readBody(response: IncomingMessage, maxBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of response as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size > maxBytes) break;
      chunks.push(chunk);
    }
  } catch (cause) {
    throw new BackendError("backend_failed", "the backend's reply broke off", 0, { cause });
  }
  if (size > maxBytes) throw tooLarge(maxBytes);
  return Buffer.concat(chunks);
}

function checkJson(body: Buffer): Buffer {
  if (!isUtf8(body)) throw new BackendError("backend_bad_reply", "the backend's reply is not UTF-8");
  const json = body.subarray(0, 3).equals(BYTE_ORDER_MARK) ? body.subarray(3) : body;
  try {
    JSON.parse(json.toString());
    return json;
  } catch {
    // The parser's own message quotes the reply, which must not reach a log.
    throw new BackendError("backend_bad_reply", "the backend's reply is not JSON");
  }
}

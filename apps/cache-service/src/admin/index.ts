import { readFile } from "node:fs/promises";
import type { IncomingMessage, ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import type { Logger, Route } from "@flockwork/service-kit";
import { type Store, StoreError } from "../store/store.js";
import { createEndpoints } from "./api.js";
import { Gate } from "./gate.js";
import { HttpError } from "./http-error.js";
import type { Load } from "./views.js";

export interface AdminOptions {
  readonly token: string;
  readonly store: Store;
  readonly logger: Logger;
  readonly load: () => Load;
}

const MAX_BODY_BYTES = 4096;

const SOURCE = new URL("../../admin-page/", import.meta.url);
const COMPILED = new URL("../browser/admin-page/", import.meta.url);
const FILE_TYPES: Readonly<Record<string, [directory: URL, contentType: string]>> = {
  html: [SOURCE, "text/html; charset=utf-8"],
  css: [SOURCE, "text/css; charset=utf-8"],
  svg: [SOURCE, "image/svg+xml"],
  js: [COMPILED, "text/javascript; charset=utf-8"],
};

const HEADERS = {
  "cache-control": "no-store",
  "content-security-policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
};

/** Serves `/admin`. The page's files hold no data and are open to all; the API below `/admin/api/` needs the token. */
export function adminRoute({ token, store, logger, load }: AdminOptions): Route {
  const gate = new Gate(token, (address) => logger.warn({ "client.ip": address }, "admin: a wrong token"));
  const endpoints = createEndpoints(store, load);

  async function callApi(request: IncomingMessage, name: string, query: URLSearchParams): Promise<object> {
    const address = request.socket.remoteAddress ?? "";
    gate.admit(request.headers.authorization, address, performance.now());
    const endpoint = endpoints.get(name);
    if (!endpoint) throw new HttpError(404, `the API has ${[...endpoints.keys()].join(", ")}`);
    const { method } = endpoint;
    if (request.method !== method) throw new HttpError(405, `use ${method}`, { allow: method });
    const input = method === "GET" ? Object.fromEntries(query) : await readJson(request);
    const run = endpoint.prepare(input);
    if (!endpoint.audited) return run();
    const audit = (outcome: string): void => {
      const fields = { "event.action": name, "event.outcome": outcome, "client.ip": address, labels: input };
      logger.info(fields, `admin: ${name}`);
    };
    const result = await run().catch((error: unknown) => {
      audit(error instanceof StoreError && error.code === "outcome_unknown" ? "unknown" : "failure");
      throw error;
    });
    audit("success");
    return result;
  }

  return async (request, response, url) => {
    try {
      const name = /^\/admin\/api\/(.*)$/.exec(url.pathname)?.[1];
      if (name === undefined) await sendFile(response, url.pathname);
      else sendJson(response, 200, await callApi(request, name, url.searchParams));
    } catch (error) {
      if (error instanceof HttpError) sendJson(response, error.status, { error: error.message }, error.headers);
      else if (error instanceof StoreError) sendJson(response, 503, { error: error.message, code: error.code });
      else throw error;
    }
  };
}

async function sendFile(response: ServerResponse, path: string): Promise<void> {
  // This and all of the page's own URLs are relative, so that it also works below a proxy's prefix.
  if (path === "/admin") return void response.writeHead(308, { location: "admin/" }).end();
  const [, name, extension = ""] =
    /^\/admin\/([a-z-]+\.(html|css|svg|js))$/.exec(path.replace(/\/$/, "/index.html")) ?? [];
  const [directory, contentType] = FILE_TYPES[extension] ?? [];
  const content = name && (await readFile(new URL(name, directory)).catch(() => undefined));
  if (!content) throw new HttpError(404, "not found");
  response.writeHead(200, { ...HEADERS, "content-type": contentType }).end(content);
}

function sendJson(response: ServerResponse, status: number, body: object, headers = {}): void {
  response.writeHead(status, { ...HEADERS, ...headers, "content-type": "application/json" });
  response.end(`${JSON.stringify(body)}\n`);
}

async function readJson(request: IncomingMessage): Promise<unknown> {
  const length = Number(request.headers["content-length"]);
  if (Number.isNaN(length)) throw new HttpError(411, "send a JSON body with a Content-Length");
  if (length > MAX_BODY_BYTES) throw new HttpError(413, `the body is longer than ${MAX_BODY_BYTES} bytes`);
  return json(request).catch(() => Promise.reject(new HttpError(400, "the body is not JSON")));
}

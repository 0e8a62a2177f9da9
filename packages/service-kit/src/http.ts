import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { Registry } from "prom-client";
import type { Address } from "./address.js";
import type { Logger } from "./logger.js";

export type Route = (request: IncomingMessage, response: ServerResponse, url: URL) => void | Promise<void>;

export interface HttpOptions {
  readonly address: Address;
  readonly logger: Logger;
  readonly registry: Registry;
  /** `/metrics` unless given. */
  readonly metricsPath?: string;
  /** Why the app cannot take work now, or undefined when it can. */
  readonly whyUnready: () => string | undefined;
  /** By path. Each also serves the paths below its own, so `/` serves whatever nothing else does. */
  readonly routes?: Readonly<Record<string, Route>>;
}

export interface HttpServer {
  /** With the port that was really bound. */
  readonly address: Address;
  close(): Promise<void>;
}

/** Serves metrics, `/healthz` (the process answers) and `/readyz` (it can take work). Rejects when it cannot listen. */
export async function serveHttp(options: HttpOptions): Promise<HttpServer> {
  const server = createServer({ requestTimeout: 30_000 }, (request, response) => {
    answer(options, request, response).catch((err: unknown) => {
      options.logger.error({ err }, "an HTTP request failed");
      if (response.headersSent) response.destroy();
      else reply(response, 500, "internal error");
    });
  });
  server.maxConnections = 1000;
  await once(server.listen(options.address), "listening");
  return {
    address: { host: options.address.host, port: (server.address() as AddressInfo).port },
    async close(): Promise<void> {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

async function answer(options: HttpOptions, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const { registry, metricsPath = "/metrics", routes = {} } = options;
  const url = URL.parse(request.url ?? "", "http://localhost");
  if (!url) return reply(response, 400, "bad request");
  if (url.pathname === metricsPath) {
    const text = await registry.metrics();
    return void response.writeHead(200, { "content-type": registry.contentType }).end(text);
  }
  if (url.pathname === "/healthz") return reply(response, 200, "ok");
  if (url.pathname === "/readyz") {
    const reason = options.whyUnready();
    return reason === undefined ? reply(response, 200, "ready") : reply(response, 503, reason);
  }
  const found = Object.entries(routes).find(([path]) => path === "/" || `${url.pathname}/`.startsWith(`${path}/`));
  return found ? found[1](request, response, url) : reply(response, 404, "not found");
}

function reply(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, { "content-type": "text/plain; charset=utf-8" }).end(`${text}\n`);
}

import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { tempDir, until } from "@flockwork/testkit";

export interface BackendCall {
  clientId: string;
  type: string;
  url: string;
  headers: IncomingHttpHeaders;
  /** Counts this client's calls for this type, from 1. */
  n: number;
  /** Whether the caller still waits. */
  open: boolean;
  response: ServerResponse;
  /** By default with `{ clientId, n }`. */
  answer(body?: string | Buffer, status?: number): void;
}

/** A bank's backend that records its calls, and answers each client at once unless told otherwise. */
export class TestBackend {
  readonly calls: BackendCall[] = [];
  private readonly counts = new Map<string, number>();
  private readonly behaviours = new Map<string, (call: BackendCall) => void>();
  private readonly server = createServer(({ url = "", headers }, response) => {
    const [, type = "", clientId = ""] = url.split(/[/?]/).map(decodeURIComponent);
    const n = (this.counts.get(url) ?? 0) + 1;
    this.counts.set(url, n);
    const answer = (body: string | Buffer = JSON.stringify({ clientId, n }), status = 200) =>
      void response.writeHead(status).end(body);
    const call = { clientId, type, url, headers, n, open: true, response, answer };
    response.on("close", () => {
      call.open = false;
    });
    this.calls.push(call);
    (this.behaviours.get(clientId) ?? this.behaviours.get(type) ?? (() => answer()))(call);
  });

  async start(): Promise<this> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    return this;
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }

  url(type: string): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/${type}/{clientId}`;
  }

  /** Writes a file for CACHE_SOURCES, with these data types served from here. */
  sources(types: Record<string, object>): string {
    const path = join(tempDir("sources"), "sources.json");
    const entries = Object.entries(types).map(([type, options]) => [type, { url: this.url(type), ...options }]);
    writeFileSync(path, JSON.stringify(Object.fromEntries(entries)));
    return path;
  }

  on(clientOrType: string, behaviour: (call: BackendCall) => void): void {
    this.behaviours.set(clientOrType, behaviour);
  }

  /** Leaves these calls for the test to answer. */
  hold(clientOrType: string): void {
    this.on(clientOrType, () => {});
  }

  callsOf(clientOrType: string): BackendCall[] {
    return this.calls.filter((call) => call.clientId === clientOrType || call.type === clientOrType);
  }

  /** Waits for the nth such call. */
  call(clientOrType: string, nth = 1): Promise<BackendCall> {
    return until(`backend call ${nth} for ${clientOrType}`, () => this.callsOf(clientOrType)[nth - 1]);
  }
}

import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { bin, type Child, freePort, need, start, startProxy, type TcpProxy, tempDir } from "@flockwork/testkit";

/** One process, and the link on which it is reached or by which it reaches its broker. */
export class Member {
  private child: Child | undefined;

  constructor(
    readonly name: string,
    readonly link: TcpProxy,
    private readonly args: readonly string[],
    private readonly env: NodeJS.ProcessEnv,
  ) {}

  async start(): Promise<void> {
    this.child = start([...bin("cache-service"), ...this.args], { env: { CACHE_HTTP: "127.0.0.1:0", ...this.env } });
    await this.child.waitFor(/"message":"(the store is )?listening/, 60_000);
  }

  async stop(): Promise<void> {
    await this.child?.stop(40_000);
  }

  async kill(): Promise<void> {
    this.signal("SIGKILL");
    await this.child?.exited;
  }

  signal(signal: NodeJS.Signals): void {
    this.child?.killGroup(signal);
  }
}

export interface CacheFleet {
  readonly members: readonly Member[];
  readonly endpoints: readonly string[];
  /** What the backend knows of each client. It reads when asked, and answers a little later. */
  readonly balances: Map<string, number>;
  close(): Promise<void>;
}

const tcp = ({ port }: { port: number }): string => `tcp://127.0.0.1:${port}`;

/** A store, two whole instances, and a broker with two worker processes. */
export async function startCacheFleet(): Promise<CacheFleet> {
  await need("tarantool");
  const balances = new Map<string, number>();
  const backend = createServer((request, response) => {
    const balance = balances.get(request.url?.slice(1) ?? "") ?? 0;
    setTimeout(() => response.setHeader("content-type", "application/json").end(String(balance)), 20);
  });
  const backendPort = await freePort();
  await once(backend.listen(backendPort, "127.0.0.1"), "listening");
  const CACHE_SOURCES = join(tempDir("chaos"), "sources.json");
  const balance = { url: `http://127.0.0.1:${backendPort}/{clientId}`, timeoutMs: 20_000 };
  writeFileSync(CACHE_SOURCES, JSON.stringify({ balance }));

  const storePort = await freePort();
  const storeEnv = { STORE_LISTEN: `127.0.0.1:${storePort}`, STORE_DATA_DIR: tempDir("store") };
  const store = new Member("store", await startProxy(storePort), ["store"], storeEnv);
  const shared = { CACHE_SOURCES, STORE_NODES: `127.0.0.1:${store.link.port}` };
  const listening = async (name: string, args: string[], env: NodeJS.ProcessEnv): Promise<Member> => {
    const port = await freePort();
    return new Member(name, await startProxy(port), args, { ...env, CACHE_LISTEN: tcp({ port }) });
  };
  const workerPort = await freePort();
  const worker = async (name: string): Promise<Member> => {
    const link = await startProxy(workerPort);
    return new Member(name, link, ["worker"], { ...shared, CACHE_BROKER: tcp(link) });
  };
  const fronts = [
    await listening("instance 1", [], shared),
    await listening("instance 2", [], shared),
    await listening("broker", ["broker"], { CACHE_WORKER_LISTEN: tcp({ port: workerPort }) }),
  ];
  const members = [store, ...fronts, await worker("worker 1"), await worker("worker 2")];
  for (const member of members) await member.start();
  return {
    members,
    endpoints: fronts.map(({ link }) => tcp(link)),
    balances,
    async close(): Promise<void> {
      for (const member of members.toReversed()) await member.stop();
      for (const { link } of members) await link.close();
      backend.close().closeAllConnections();
    },
  };
}

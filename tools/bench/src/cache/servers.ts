import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { CacheClient, type CacheClientOptions } from "@flockwork/cache-client";
import { bin, childrenOf, freePort, need, tempDir } from "@flockwork/testkit";
import { afterwards, launch } from "../clean-up.js";
import { type Contender, forEach, times } from "../measure.js";
import { checkSession, type SessionData, sessionData, sessionIds, ttlMs } from "./pair.js";

export interface Store {
  readonly env: { readonly STORE_NODES: string };
  readonly pids: readonly number[];
}

export interface Service {
  readonly endpoint: string;
  readonly pid: number;
  /** The service and its store. */
  readonly serverPids: readonly number[];
}

export async function startStore(size = 1): Promise<Store> {
  await need("tarantool");
  const nodes = await times(size, async () => `127.0.0.1:${await freePort()}`);
  const STORE_PEERS = size > 1 ? nodes.join() : undefined;
  const launchers = nodes.map((STORE_LISTEN) =>
    launch([...bin("cache-service"), "store"], {
      env: { STORE_LISTEN, STORE_PEERS, STORE_DATA_DIR: tempDir("store") },
    }),
  );
  await Promise.all(launchers.map((child) => child.waitFor(/the store is listening/)));
  return { env: { STORE_NODES: nodes.join() }, pids: launchers.flatMap(({ pid }) => childrenOf(pid)) };
}

/** At its default settings, but for the addresses and what `env` says. */
export async function startService(store: Store, env: NodeJS.ProcessEnv = {}, ...command: string[]): Promise<Service> {
  const endpoint = `tcp://127.0.0.1:${await freePort()}`;
  const CACHE_HTTP = `127.0.0.1:${await freePort()}`;
  const child = launch([...bin("cache-service"), ...command], {
    env: { ...store.env, CACHE_LISTEN: endpoint, CACHE_HTTP, ...env },
  });
  await child.until("it is ready", async () => (await fetch(`http://${CACHE_HTTP}/readyz`)).ok);
  return { endpoint, pid: child.pid, serverPids: [child.pid, ...store.pids] };
}

export function connect({ endpoint }: Service, options?: CacheClientOptions): CacheClient {
  const client = new CacheClient({ endpoints: [endpoint], ...options });
  afterwards(() => client.close());
  return client;
}

/** Serves `/CLIENT/TYPE` with what `answer` gives, and resolves with the setting that makes it a service's source. */
export async function startBackend(
  types: readonly string[],
  answer: (clientId: string) => Promise<unknown>,
): Promise<{ CACHE_SOURCES: string }> {
  const port = await freePort();
  const server = createServer(async ({ url = "" }, response) => {
    response.end(JSON.stringify(await answer(url.split("/")[1] ?? "")));
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  afterwards(() => server.close().closeAllConnections());
  const CACHE_SOURCES = join(tempDir("sources"), "sources.json");
  const sources = types.map((type) => [type, { url: `http://127.0.0.1:${port}/{clientId}/${type}`, ttlMs }]);
  writeFileSync(CACHE_SOURCES, JSON.stringify(Object.fromEntries(sources)));
  return { CACHE_SOURCES };
}

export interface PairOptions {
  readonly bytes?: number;
  /** How many sessions are stored, and take turns. */
  readonly pool?: number;
  /** Shared out among the callers. One at its defaults unless given. */
  readonly clients?: readonly CacheClient[];
}

export async function ourPairs(service: Service, options: PairOptions = {}): Promise<Contender> {
  const { bytes = 100, pool, clients = [connect(service)] } = options;
  const ids = sessionIds(pool);
  const data = sessionData(bytes);
  const client = (caller: number): CacheClient => clients[caller % clients.length] as CacheClient;
  await forEach(ids.all, bytes > 10_000 ? 8 : 64, (id, index) =>
    client(index).sessions.create({ id, clientId: `client-${index}`, data: data(), ttlMs }),
  );
  const operation = async (caller: number): Promise<void> => {
    const [id, written, { sessions }] = [ids.take(), data(), client(caller)];
    await sessions.update(id, written);
    checkSession((await sessions.get<SessionData>(id))?.data, written);
    ids.giveBack(id);
  };
  return { name: "Flockwork", operation, serverPids: service.serverPids };
}

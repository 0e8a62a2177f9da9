import { freePort, hasRaft } from "@flockwork/testkit";
import { generateKeyPair } from "@flockwork/wire";
import { cleanUp } from "../clean-up.js";
import type { Contender, Pace } from "../measure.js";
import { nodeRedisPairs, startRedis } from "../rivals/redis.js";
import { type Row, race } from "../row.js";
import { plainPairs } from "./plain.js";
import { connect, ourPairs, type Service, startService, startStore } from "./servers.js";

interface Layout {
  readonly work: string;
  readonly inFlight: number;
  readonly ours: () => Promise<Contender>;
  readonly rival?: () => Promise<Contender>;
}

const plainService = async (): Promise<Service> => startService(await startStore());

const sized = (work: string, bytes: number, pool: number, inFlight: number): Layout => ({
  work,
  inFlight,
  ours: async () => ourPairs(await plainService(), { bytes, pool }),
  rival: async () => nodeRedisPairs(await startRedis(), bytes, pool),
});

async function withCurve(): Promise<Contender> {
  const [server, client] = [generateKeyPair(), generateKeyPair()];
  const env = { CACHE_SECRET_KEY: server.secretKey, CACHE_CLIENT_KEYS: client.publicKey };
  const service = await startService(await startStore(), env);
  const curve = { serverKey: server.publicKey, secretKey: client.secretKey };
  return ourPairs(service, { clients: [connect(service, { curve })] });
}

async function apart(): Promise<Contender> {
  const store = await startStore();
  const link = `tcp://127.0.0.1:${await freePort()}`;
  const [broker, worker] = await Promise.all([
    startService(store, { CACHE_WORKER_LISTEN: link }, "broker"),
    startService(store, { CACHE_BROKER: link }, "worker"),
  ]);
  return ourPairs({ ...broker, serverPids: [...broker.serverPids, worker.pid] });
}

async function manyClients(): Promise<Contender> {
  const service = await plainService();
  return ourPairs(service, { clients: Array.from({ length: 200 }, () => connect(service)) });
}

/** Session pairs under other sizes and deployments, each on fresh servers. */
export async function* layouts(pace: Pace): AsyncGenerator<Row> {
  const all: Layout[] = [
    sized("Pairs of 10 bytes", 10, 10_000, 1024),
    sized("Pairs of 1 KB", 1000, 10_000, 1024),
    sized("Pairs of 10 KB, 256 in flight", 10_000, 1000, 256),
    sized("Pairs of 100 KB, 32 in flight", 100_000, 100, 32),
    sized("Pairs of 1 MB, 8 in flight", 1_000_000, 16, 8),
    sized("Pairs over a million sessions", 100, 1_000_000, 1024),
    { work: "Pairs with CURVE", inFlight: 1024, ours: withCurve },
    { work: "Pairs with a separate worker process", inFlight: 1024, ours: apart },
    { work: "Pairs from 200 clients", inFlight: 1024, ours: manyClients },
    { work: "Unbatched pairs, 256 in flight", inFlight: 256, ours: async () => plainPairs(await plainService(), 256) },
  ];
  if (await hasRaft()) {
    const ours = async (): Promise<Contender> => ourPairs(await startService(await startStore(3)));
    all.push({ work: "Pairs on three store nodes", inFlight: 1024, ours });
    all.push({ work: "Pairs on three store nodes, one caller", inFlight: 1, ours });
  } else console.error("SKIPPED: three store nodes need Tarantool 2.11 or later. Set TARANTOOL_BIN to such a build.");
  for (const { work, inFlight, ours, rival } of all) {
    yield await race({ ...pace, rounds: 3 }, work, inFlight, await ours(), await rival?.());
    await cleanUp();
  }
}

import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { CacheClient } from "@flockwork/cache-client";
import { check, forEach, inTurn, type Pace, quantile, type Sample, timeMs } from "../measure.js";
import { bentoReader } from "../rivals/bentocache.js";
import { startRedis } from "../rivals/redis.js";
import { type Row, race } from "../row.js";
import { ttlMs } from "./pair.js";
import { connect, type Store, startBackend, startService, startStore } from "./servers.js";

/** 1 KB of JSON, shaped like a list of accounts. */
export const accounts = Array.from({ length: 10 }, (_, index) => ({
  iban: `DE8937040044053201300${index}`,
  name: `Account number ${index}`,
  currency: "EUR",
  balance: 1234.56 + index,
  open: true,
}));

/** Reads a client's data, and checks it and, if given, where it came from. */
export async function readAccounts(
  cache: CacheClient,
  clientId: string,
  type: string,
  expected: { readonly source?: "cache" | "backend"; readonly maxAgeMs?: number } = {},
): Promise<void> {
  const { value, source } = await cache.clientData.get<typeof accounts>(clientId, type, {
    maxAgeMs: expected.maxAgeMs,
  });
  checkAccounts(value);
  check(source === (expected.source ?? source), "where the data came from");
}

function checkAccounts(value: typeof accounts): void {
  check(value[9]?.iban === accounts[9]?.iban, "the accounts");
}

export async function* clientData(pace: Pace): AsyncGenerator<Row> {
  const store = await startStore();
  yield await warmReads(pace, store);
  yield await logins(pace, store);
  yield await waiters(pace, store);
}

async function warmReads(pace: Pace, store: Store): Promise<Row> {
  const clientIds = Array.from({ length: 1000 }, (_, index) => `c${index}`);
  const service = await startService(store, await startBackend(["accounts"], async () => accounts));
  const cache = connect(service);
  const redis = await startRedis();
  const bento = bentoReader(redis, () => accounts);
  await forEach(clientIds, 16, (id) => Promise.all([readAccounts(cache, id, "accounts"), bento(id)]));
  let reads = 0;
  const next = (): string => clientIds[reads++ % clientIds.length] as string;
  const ours = (): Promise<void> => readAccounts(cache, next(), "accounts", { source: "cache" });
  const row = await race(
    pace,
    "Warm reads of 1 KB, 256 in flight",
    256,
    { name: "Flockwork", operation: ours, serverPids: service.serverPids },
    {
      name: "BentoCache on Redis, no local tier",
      operation: async () => checkAccounts(await bento(next())),
      serverPids: [redis.pid],
    },
  );
  return { ...row, target: { ratio: 2 } };
}

async function logins(pace: Pace, store: Store): Promise<Row> {
  const types = ["savings", "cards", "loans"];
  let backendCalls = 0;
  const backend = await startBackend(types, () => {
    backendCalls++;
    return sleep(200, accounts);
  });
  const cache = connect(await startService(store, backend));
  const session = { clientId: "login", deviceId: "phone", data: {}, ttlMs };
  await cache.sessions.create(session);
  const login = (warmed: boolean) => async (): Promise<Sample> => {
    await cache.clientData.invalidate(session.clientId);
    backendCalls = 0;
    if (warmed) {
      cache.appStart(session.deviceId);
      await sleep(300);
    }
    await cache.sessions.create(session);
    const source = warmed ? "cache" : "backend";
    const value = await timeMs(() =>
      Promise.all(types.map((type) => readAccounts(cache, session.clientId, type, { source }))),
    );
    check(backendCalls === types.length, "one backend call for each type");
    return { value };
  };
  const [ours, samples] = await inTurn(pace.quick ? 3 : 21, login(true), login(false));
  const rival = { name: "the same login, cold", samples };
  return { work: "Products after a warmed login", unit: "ms", ours, rival, target: { ratio: 100 } };
}

/** Timed from the backend's reply, which comes before the store write, to the reply on the other instance. */
async function waiters(pace: Pace, store: Store): Promise<Row> {
  const gate = new EventEmitter();
  const backend = await startBackend(["offers"], async () => {
    gate.emit("asked");
    await once(gate, "answer");
    return accounts;
  });
  const fetcher = connect(await startService(store, backend));
  const waiter = connect(await startService(store, backend));
  let clients = 0;
  const wait = async (): Promise<number> => {
    const clientId = `waiter-${clients++}`;
    const fetched = readAccounts(fetcher, clientId, "offers");
    await once(gate, "asked");
    const waited = readAccounts(waiter, clientId, "offers");
    await sleep(8);
    gate.emit("answer");
    const waitedMs = await timeMs(() => waited);
    await fetched;
    return waitedMs;
  };
  const [ours] = await inTurn(pace.quick ? 1 : 5, async () => {
    const waitsMs: number[] = [];
    while (waitsMs.length < (pace.quick ? 50 : 200)) waitsMs.push(await wait());
    return { value: quantile(waitsMs, 0.99) };
  });
  return { work: "Waiter on another instance, p99", unit: "ms", ours, target: { atMost: 10 } };
}

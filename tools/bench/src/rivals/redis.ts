import { fileURLToPath } from "node:url";
import { type Child, freePort, need, tempDir, untilListening } from "@flockwork/testkit";
import { Redis as Ioredis } from "ioredis";
import { createClient } from "redis";
import { Pool } from "undici";
import { checkSession, type Ids, type SessionData, sessionData, sessionIds, ttlMs } from "../cache/pair.js";
import { afterwards, launch } from "../clean-up.js";
import { type Contender, check, forEach } from "../measure.js";

export interface Redis {
  readonly port: number;
  readonly pid: number;
}

/** As durable as our store: each write reaches the log file before its reply, with no fsync. */
export async function startRedis(): Promise<Redis> {
  const port = await freePort();
  const settings = { port, bind: "127.0.0.1", dir: tempDir("redis"), appendonly: "yes", appendfsync: "no", save: "" };
  const args = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, String(value)]);
  const child = launch([await need("redis"), ...args]);
  await untilListening(child, port);
  return { port, pid: child.pid };
}

/** Runs one of the programs in this directory. */
export function launchRival(name: string, ...args: number[]): Child {
  return launch([process.execPath, fileURLToPath(new URL(`${name}.js`, import.meta.url)), ...args.map(String)]);
}

const expiration = { type: "PX", value: ttlMs } as const;

/** Stores a session under each id. Not through node-redis: V8 would learn from the burst to tenure its commands. */
async function seed({ port }: Redis, ids: Ids, data: () => SessionData): Promise<void> {
  const client = new Ioredis(port, "127.0.0.1", { enableAutoPipelining: true });
  await forEach(ids.all, 64, (id) => client.set(id, JSON.stringify(data()), "PX", ttlMs));
  client.disconnect();
}

export async function nodeRedisPairs(redis: Redis, bytes?: number, pool?: number): Promise<Contender> {
  const { port, pid } = redis;
  // Its default timeout costs a timer for each command, so it is fastest without.
  const client = createClient({ url: `redis://127.0.0.1:${port}`, commandOptions: { timeout: undefined } });
  await client.connect();
  afterwards(() => client.destroy());
  const ids = sessionIds(pool);
  const data = sessionData(bytes);
  await seed(redis, ids, data);
  const ifPresent = { expiration, condition: "XX" } as const;
  const operation = async (): Promise<void> => {
    const [id, written] = [ids.take(), data()];
    check(await client.set(id, JSON.stringify(written), ifPresent), "the session exists");
    checkSession(JSON.parse((await client.getEx(id, expiration)) ?? "{}"), written);
    ids.giveBack(id);
  };
  return { name: "node-redis straight to Redis", operation, serverPids: [pid] };
}

export async function fastifyPairs(redis: Redis): Promise<Contender> {
  const port = await freePort();
  const service = launchRival("fastify-main", port, redis.port);
  await untilListening(service, port);
  const pool = new Pool(`http://127.0.0.1:${port}`, { connections: 256 });
  afterwards(() => pool.destroy());
  const ids = sessionIds();
  const data = sessionData();
  await seed(redis, ids, data);
  const headers = { "content-type": "text/plain" };
  const operation = async (): Promise<void> => {
    const [id, written] = [ids.take(), data()];
    const path = `/sessions/${id}`;
    const put = await pool.request({ method: "PUT", path, headers, body: JSON.stringify(written) });
    check(put.statusCode === 204, "the write is taken");
    checkSession((await (await pool.request({ method: "GET", path })).body.json()) as SessionData, written);
    ids.giveBack(id);
  };
  return { name: "Fastify and ioredis before Redis", operation, serverPids: [redis.pid, service.pid] };
}

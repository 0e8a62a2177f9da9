import type { Pace } from "../measure.js";
import { fastifyPairs, nodeRedisPairs, startRedis } from "../rivals/redis.js";
import { type Row, race, recast } from "../row.js";
import { ourPairs, startService, startStore } from "./servers.js";

export async function* sessions(pace: Pace): AsyncGenerator<Row> {
  const ours = await ourPairs(await startService(await startStore()));
  const redis = await startRedis();

  const direct = await race(pace, "Session pairs, 1,024 in flight", 1024, ours, await nodeRedisPairs(redis));
  yield { ...direct, target: { ratio: 2 } };
  const callerCpu = recast(direct, "CPU per pair in the caller", "µs", ({ cost }) => ({ value: cost?.callerUs ?? 0 }));
  yield { ...callerCpu, target: { ratio: 2 } };

  const fastify = await fastifyPairs(redis);
  yield { ...(await race(pace, "Session pairs, 256 in flight", 256, ours, fastify)), target: { ratio: 5 } };
  const alone = await race(pace, "", 1, ours, fastify);
  const perPair = recast(alone, "One caller, time per pair", "ms", ({ value, cost }) => ({
    value: 1000 / value,
    cost,
  }));
  yield { ...perPair, target: { ratio: 1 } };
}

import { BentoCache, bentostore } from "bentocache";
import { redisDriver } from "bentocache/drivers/redis";
import { ttlMs } from "../cache/pair.js";
import { afterwards } from "../clean-up.js";
import type { Redis } from "./redis.js";

/** Reads through BentoCache with Redis as its only tier. */
export function bentoReader<Value>({ port }: Redis, factory: () => Value): (key: string) => Promise<Value> {
  const driver = redisDriver({ connection: { host: "127.0.0.1", port, enableAutoPipelining: true } });
  const bento = new BentoCache({ default: "redis", stores: { redis: bentostore().useL2Layer(driver) } });
  afterwards(() => bento.disconnectAll());
  return (key) => bento.getOrSet({ key, ttl: ttlMs, factory });
}

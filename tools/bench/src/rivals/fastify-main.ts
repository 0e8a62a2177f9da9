// A session service as a team would write it over HTTP. Values pass through unparsed, as they do in ours.
import { fastify } from "fastify";
import { Redis } from "ioredis";
import { ttlMs } from "../cache/pair.js";

const [port, redisPort = 0] = process.argv.slice(2).map(Number);
const redis = new Redis(redisPort, "127.0.0.1", { enableAutoPipelining: true });

await fastify()
  .put<{ Params: { id: string }; Body: string }>("/sessions/:id", async ({ params, body }, reply) => {
    reply.code((await redis.set(params.id, body, "PX", ttlMs, "XX")) ? 204 : 404);
  })
  .get<{ Params: { id: string } }>("/sessions/:id", ({ params }) => redis.getex(params.id, "PX", ttlMs))
  .listen({ port, host: "127.0.0.1" });

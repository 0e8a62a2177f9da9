// A user's program, run in the directory where Flockwork was installed. PREFIX is "@flockwork" or "flockwork".
import assert from "node:assert/strict";

const { PREFIX, AMQP_URL, CACHE_LISTEN } = process.env;
const { CacheClient } = await import(`${PREFIX}/cache-client`);
const { FarmLock } = await import(`${PREFIX}/probe`);

const cache = new CacheClient({ endpoints: [CACHE_LISTEN], timeoutMs: 30_000 });
const { id } = await cache.sessions.create({ clientId: "7", data: { name: "Åsa" }, ttlMs: 60_000 });
assert.deepEqual((await cache.sessions.get(id)).data, { name: "Åsa" });
assert.equal((await cache.clientData.get("7", "cards")).source, "backend");
assert.equal((await cache.clientData.get("7", "cards")).source, "cache");

// Without its mends, the Tarantool driver hangs on these replies and damages their bytes.
const bytes = new Uint8Array(60_000).fill(0xff);
await cache.entries.set("large", bytes, { ttlMs: 60_000 });
for (const value of await Promise.all(Array.from({ length: 64 }, () => cache.entries.get("large")))) {
  assert.equal(Buffer.compare(value, bytes), 0);
}
await cache.close();

// FarmLock starts a thread from a file of its own.
const farm = await FarmLock.connect({ url: AMQP_URL, namespace: "install", lockDir: "locks", probeTimeoutMs: 200 });
assert.deepEqual(await farm.withLock("key", async () => "ran"), { acquired: true, value: "ran" });
await farm.close();

import type { CacheClient } from "@flockwork/cache-client";
import { until } from "@flockwork/testkit";
import { TestBackend } from "./backend.js";
import { connect, type Service, startService, stopEverything } from "./harness.js";
import { type StoreNode, startStoreNode } from "./store-nodes.js";

const slow = { timeoutMs: 60_000, ttlMs: 600_000 };
const types = {
  accounts: slow,
  cards: slow,
  narrow: { ...slow, maxConcurrent: 1 },
  brief: { ttlMs: 100, warmUp: false },
  impatient: { timeoutMs: 100, warmUp: false },
  lenient: { ...slow, ttlMs: 100, staleIfErrorMs: 600_000, warmUp: false },
  eager: { ...slow, refreshAheadMs: 599_000, warmUp: false },
};

export const backend = new TestBackend();
export let store: StoreNode;
export let services: Service[];
export let one: CacheClient;
export let other: CacheClient;
export let clients: CacheClient[];

/** Three instances on one store and one backend, and a client of each. */
export async function startFleet(): Promise<void> {
  await backend.start();
  store = await startStoreNode();
  // The third instance is of a release in which the shape of cards has changed.
  const files = [types, types, { ...types, cards: { ...slow, version: 2 } }].map((each) => backend.sources(each));
  services = await Promise.all(files.map((CACHE_SOURCES) => startService({ store, env: { CACHE_SOURCES } })));
  clients = services.map((service) => connect(service));
  [one, other] = clients;
}

export async function stopFleet(): Promise<void> {
  backend.stop();
  await stopEverything();
}

export async function total(name: string, labels = {}): Promise<number> {
  const each = await Promise.all(services.map((service) => service.metric(name, labels)));
  return each.reduce((sum, value) => sum + value);
}

export const waiting = (count: number) =>
  until(`${count} reads to wait`, async () => (await total("cache_client_data_waiters")) === count);

/** Until some process has signed up to be woken. */
export const followed = (clientId: string) =>
  until("a follower", () =>
    store.lua(`
      local token = box.space.leases:select('${clientId}')[1].token
      for _, watcher in pairs(require('flockwork.watchers').by_id) do
        if watcher.tokens[token] then return true end
      end`),
  );

import { setTimeout as sleep } from "node:timers/promises";
import { memoryBytes } from "@flockwork/testkit";
import { accounts, readAccounts } from "./cache/client-data.js";
import { connect, ourPairs, startBackend, startService, startStore } from "./cache/servers.js";
import { Farm } from "./lock/farm.js";
import { shortJobs } from "./lock/workers.js";
import { type Pace, type Sample, times } from "./measure.js";
import type { Row } from "./row.js";

/** Both apps under a steady mixed load for ten minutes. Memory is flat when the last fifth matches the third. */
export async function* soak({ quick }: Pace): AsyncGenerator<Row> {
  const store = await startStore();
  const service = await startService(store, await startBackend(["accounts"], async () => accounts));
  const cache = connect(service);
  const [small, large] = [await ourPairs(service), await ourPairs(service, { bytes: 200_000, pool: 10 })];
  const farm = await Farm.start(1, "--executable=true", "--concurrency=4");
  let clients = 0;
  const turn = (): Promise<unknown> =>
    Promise.all([
      times(500, small.operation),
      large.operation(0),
      times(10, () => readAccounts(cache, `c${clients++ % 2000}`, "accounts", { maxAgeMs: 5000 })),
      times(10, () => cache.entries.set(`k${clients++}`, accounts, { ttlMs: 5000 })),
      // Enough that the worker's bounded tables, of up to 20,000 receipts, are full by the middle fifth.
      shortJobs(farm, 16)(),
      sleep(100),
    ]);

  const pids = { "cache-service": service.pid, "dedup-worker": farm.workers[0]?.pid, Tarantool: store.pids[0] };
  const watched = Object.entries(pids).map(([name, pid = 0]) => ({ name, pid, samples: [] as Sample[] }));
  for (const end = performance.now() + (quick ? 20_000 : 600_000); performance.now() < end; await turn()) {
    for (const { pid, samples } of watched) samples.push({ value: memoryBytes(pid) / 1e6 });
  }
  for (const { name, samples } of watched) {
    const fifth = (index: number): Sample[] =>
      samples.slice((samples.length * index) / 5, (samples.length * (index + 1)) / 5);
    const rival = { name: "the middle fifth", samples: fifth(2) };
    yield { work: `Memory of ${name} in the last fifth`, unit: "MB", ours: fifth(4), rival };
  }
}

import { setTimeout as sleep } from "node:timers/promises";
import type { CacheError } from "@flockwork/cache-client";
import { memoryBytes, until } from "@flockwork/testkit";
import { check, inTurn, type Pace, quantile, type Sample, throughput, timeMs } from "../measure.js";
import type { Row } from "../row.js";
import { accounts, readAccounts } from "./client-data.js";
import { connect, ourPairs, startBackend, startService, startStore } from "./servers.js";

/** Memory at an ordinary rate, and then memory and session calls while the backend hangs. */
export async function* pressure(pace: Pace): AsyncGenerator<Row> {
  const backend = await startBackend(["healthy", "hanging"], (clientId) =>
    clientId.startsWith("hanging") ? new Promise(() => {}) : Promise.resolve(accounts),
  );
  const service = await startService(await startStore(), backend);
  const pairs = await ourPairs(service, { pool: 100 });
  const peak = (): Sample[] => [{ value: memoryBytes(service.pid, "peak") / 1e6 }];

  const steady = async (): Promise<unknown> => Promise.all([pairs.operation(0), sleep(10)]);
  await throughput({ ...pairs, operation: steady }, 1, pace.quick ? 1000 : 30_000);
  yield { work: "Service memory at 200 messages a second", unit: "MB", ours: peak(), target: { atMost: 100 } };

  const reader = connect(service);
  let reads = 0;
  let refusals = 0;
  const read = (type: string): void => {
    const clientId = `${type}-${type === "healthy" ? reads++ % 1000 : reads++}`;
    readAccounts(reader, clientId, type).catch(({ code }: CacheError) => {
      if (code === "OVERLOADED") refusals++;
      else check(type === "hanging", `a healthy backend is read, but got ${code}`);
    });
  };
  /** The p99 of eight callers' pairs, beside 2,000 reads of this type a second. */
  const beside = (type: string) => async (): Promise<Sample> => {
    const refusedBefore = refusals;
    const burst = (count: number): void => {
      for (let index = 0; index < count; index++) read(type);
    };
    const timer = setInterval(burst, 10, 20);
    if (type === "hanging") {
      burst(3000);
      await until("the queue is full", () => refusals > refusedBefore);
    }
    const timesMs: number[] = [];
    const operation = async (): Promise<unknown> => timesMs.push(await timeMs(() => pairs.operation(0)));
    await throughput({ ...pairs, operation, serverPids: [] }, 8, pace.roundMs);
    clearInterval(timer);
    return { value: quantile(timesMs, 0.99) };
  };
  // Not in turn: the reads that hang would still be there in the healthy rounds.
  const [samples] = await inTurn(pace.rounds, beside("healthy"));
  const [ours] = await inTurn(pace.rounds, beside("hanging"));
  const rival = { name: "the same with a healthy backend", samples };
  yield { work: "Session pairs at p99 while the backend hangs", unit: "ms", ours, rival, target: { ratio: 0.5 } };
  yield { work: "Service memory with a full queue", unit: "MB", ours: peak(), target: { atMost: 150 } };
}

import { until } from "@flockwork/testkit";
import { expect } from "vitest";
import type { Farm, Flags, Worker } from "./farm.js";

export const parkingQueue = (farm: Farm): string => `flockwork.parked.${farm.queue}`;

/** The lines that a worker has logged with this `event.action`. */
export function logged(worker: Worker, action: string): Record<string, unknown>[] {
  return worker.logs.filter((line) => line["event.action"] === action);
}

/** Waits until these workers, between them, have logged the action this often. */
export async function untilLogged(workers: Worker | Worker[], action: string, times = 1): Promise<void> {
  const count = () => [workers].flat().flatMap((worker) => logged(worker, action)).length;
  await until(`"${action}" is logged ${times} times`, () => count() >= times);
}

/** Starts a worker, and waits until it has called the roll. */
export async function member(farm: Farm, flags: Flags = {}): Promise<Worker> {
  const worker = await farm.worker(flags);
  await untilLogged(worker, "ready");
  return worker;
}

/**
 * Drains the workers, so that whatever they held unacked would be back in a queue, and checks that no message is left.
 * After this, no job can run again.
 */
export async function expectNothingLeft(farm: Farm, workers: Worker[]): Promise<void> {
  const left = async () => (await farm.depth()) + (await farm.depth(parkingQueue(farm)));
  const live = workers.filter((worker) => !worker.ended);
  const held = async () => {
    const gauges = live.flatMap((worker) => [
      worker.metric("dedup_parked_copies"),
      worker.metric("dedup_jobs_running"),
    ]);
    return (await Promise.all(gauges)).some(Boolean);
  };
  await until("the queues are empty", async () => !(await held()) && (await left()) === 0);
  for (const { code } of await Promise.all(live.map((worker) => worker.stop(30_000)))) expect(code).toBe(0);
  await until("the queues stay empty", async () => (await left()) === 0, 3000);
}

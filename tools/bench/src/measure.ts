import { writeFileSync } from "node:fs";
import { cpuMs, memoryBytes } from "@flockwork/testkit";

/** How long and how often each contender runs. */
export interface Pace {
  readonly rounds: number;
  readonly roundMs: number;
  /** Leave out what takes long whatever the pace. */
  readonly quick: boolean;
}

/** What one round cost. */
export interface Cost {
  /** CPU per operation in the caller's process, and in all servers together. */
  readonly callerUs: number;
  readonly serverUs: number;
  /** The servers' peak resident memory, added up. */
  readonly peakBytes: number;
}

export interface Sample {
  readonly value: number;
  readonly cost?: Cost;
}

/** Does its work once and checks the reply. `caller` numbers the loop that it runs in. */
export type Operation = (caller: number) => Promise<unknown>;

export interface Contender {
  readonly name: string;
  readonly operation: Operation;
  readonly serverPids: readonly number[];
}

export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))] ?? Number.NaN;
}

export const median = (values: readonly number[]): number => quantile(values, 0.5);

/** Cheaper than node:assert, which matters at a few microseconds an operation. */
export function check(holds: unknown, what: string): asserts holds {
  if (!holds) throw new Error(`Wrong reply: ${what}`);
}

export async function timeMs(action: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await action();
  return performance.now() - startedAt;
}

export function times<T>(count: number, action: (index: number) => Promise<T>): Promise<T[]> {
  return Promise.all(Array.from({ length: count }, (_, index) => action(index)));
}

/** Runs `action` on every item, `inFlight` at a time. */
export async function forEach<T>(
  items: readonly T[],
  inFlight: number,
  action: (item: T, index: number) => Promise<unknown>,
): Promise<void> {
  const rest = items.entries();
  await times(inFlight, async () => {
    for (const [index, item] of rest) await action(item, index);
  });
}

/** Starts a process's peak memory afresh from what it holds now. */
export function resetPeak(pid: number): void {
  writeFileSync(`/proc/${pid}/clear_refs`, "5");
}

/** Operations a second, with `inFlight` callers that each start the next as soon as the last is answered. */
export async function throughput(contender: Contender, inFlight: number, durationMs: number): Promise<Sample> {
  const { operation, serverPids } = contender;
  const total = (read: (pid: number) => number): number => serverPids.reduce((sum, pid) => sum + read(pid), 0);
  for (const pid of serverPids) resetPeak(pid);
  const serversBefore = total(cpuMs);
  const callerBefore = process.cpuUsage();
  let count = 0;
  let going = true;
  setTimeout(() => {
    going = false;
  }, durationMs);
  const loop = async (caller: number): Promise<void> => {
    for (; going; count++) await operation(caller);
  };
  const elapsedMs = await timeMs(() => times(inFlight, loop));
  const { user, system } = process.cpuUsage(callerBefore);
  const cost = {
    callerUs: (user + system) / count,
    serverUs: ((total(cpuMs) - serversBefore) * 1000) / count,
    peakBytes: total((pid) => memoryBytes(pid, "peak")),
  };
  return { value: (count * 1000) / elapsedMs, cost };
}

/** Runs the trials in turn, so that a change in the machine's mood meets them all. The first round only warms up. */
export async function inTurn<const Trials extends readonly (() => Promise<Sample>)[]>(
  rounds: number,
  ...trials: Trials
): Promise<{ [Index in keyof Trials]: Sample[] }> {
  const samples = trials.map((): Sample[] => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [index, trial] of trials.entries()) {
      const sample = await trial();
      if (round > 0) samples[index]?.push(sample);
    }
  }
  return samples as { [Index in keyof Trials]: Sample[] };
}

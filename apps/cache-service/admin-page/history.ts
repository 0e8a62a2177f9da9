import type { StatusView } from "../src/admin/views.js";

export const WINDOW_MS = 60_000;

type Count = "hits" | "misses" | "failures";

export interface Sample {
  readonly at: number;
  readonly status: StatusView;
}

export interface Rates {
  readonly readsPerSecond: number | undefined;
  readonly hitRate: number | undefined;
  readonly failures: number;
}

/** The rates across consecutive samples, of one data type or all. */
export function ratesOf(samples: readonly Sample[], type?: string): Rates {
  let [hits, reads, failures, seconds] = [0, 0, 0, 0];
  for (const [i, after] of samples.entries()) {
    const before = samples[i - 1];
    if (!before?.status.types || !after.status.types || leaderOf(before) !== leaderOf(after)) continue;
    const added = (field: Count): number => total(after, field, type) - total(before, field, type);
    // The counts start again with the store.
    if (Math.min(added("hits"), added("misses"), added("failures")) < 0) continue;
    hits += added("hits");
    reads += added("hits") + added("misses");
    failures += added("failures");
    seconds += (after.at - before.at) / 1000;
  }
  return {
    readsPerSecond: seconds > 0 ? reads / seconds : undefined,
    hitRate: reads > 0 ? hits / reads : undefined,
    failures,
  };
}

function total({ status }: Sample, field: Count, type: string | undefined): number {
  return (status.types ?? []).reduce((sum, reads) => sum + ((type ?? reads.type) === reads.type ? reads[field] : 0), 0);
}

function leaderOf({ status }: Sample): string | undefined {
  return status.nodes.find((node) => node.inUse)?.address;
}

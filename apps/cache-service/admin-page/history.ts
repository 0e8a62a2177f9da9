import type { StatusView } from "../src/admin/views.js";

export const WINDOW_MS = 60_000;

export interface Sample {
  readonly at: number;
  readonly status: StatusView;
}

export interface Rates {
  readonly readsPerSecond: number | undefined;
  readonly hitRate: number | undefined;
}

/** The rates across consecutive samples, of one data type or all. */
export function ratesOf(samples: readonly Sample[], type?: string): Rates {
  let [hits, reads, seconds] = [0, 0, 0];
  for (const [i, after] of samples.entries()) {
    const before = samples[i - 1];
    if (!before?.status.types || !after.status.types || leaderOf(before) !== leaderOf(after)) continue;
    const newHits = total(after, "hits", type) - total(before, "hits", type);
    const newMisses = total(after, "misses", type) - total(before, "misses", type);
    // The counts start again with the store.
    if (newHits < 0 || newMisses < 0) continue;
    hits += newHits;
    reads += newHits + newMisses;
    seconds += (after.at - before.at) / 1000;
  }
  return { readsPerSecond: seconds > 0 ? reads / seconds : undefined, hitRate: reads > 0 ? hits / reads : undefined };
}

function total({ status }: Sample, field: "hits" | "misses", type: string | undefined): number {
  return (status.types ?? []).reduce((sum, reads) => sum + ((type ?? reads.type) === reads.type ? reads[field] : 0), 0);
}

function leaderOf({ status }: Sample): string | undefined {
  return status.nodes.find((node) => node.inUse)?.address;
}

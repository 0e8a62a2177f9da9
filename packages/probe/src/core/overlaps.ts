import type { Span } from "./messages.js";
import { RecentMap } from "./recent-map.js";
import type { Run, Runs } from "./runs.js";

const KEPT = 500;

/** Finds, once a partition has healed, the keys that were run on both sides of it. */
export class Overlaps {
  /** Runs that have ended, but that somebody may have doubled: won on silence, or ended while we were away. */
  readonly #suspects = new RecentMap<Span>(KEPT);
  readonly #untold = new RecentMap<Span>(KEPT);
  readonly #reported = new RecentMap<true>(KEPT);

  constructor(private readonly runs: Runs) {}

  ended(run: Run, until: number, away: boolean): void {
    if (!run.lock || !(away || run.wonOnSilence)) return;
    const span = { ...run.holder, until };
    this.#suspects.set(span.lock, span);
    this.#untold.set(span.lock, span);
  }

  /** What to tell a farm, or a member, that we have been apart from. Each ended run is told once. */
  news(): Span[] {
    const ended = this.#untold.values();
    for (const { lock } of ended) this.#untold.delete(lock);
    return [...this.runs.all.filter((run) => run.lock).map((run) => ({ ...run.holder })), ...ended];
  }

  /** Our run that overlaps theirs, the first time that the pair is seen. Ended runs are compared by the clock. */
  match(theirs: Span): Span | undefined {
    const overlaps = (ours: Span | undefined): ours is Span =>
      ours !== undefined &&
      ours.run !== theirs.run &&
      (ours.since ?? 0) < (theirs.until ?? Number.POSITIVE_INFINITY) &&
      (theirs.since ?? 0) < (ours.until ?? Number.POSITIVE_INFINITY);
    const ours = [this.runs.get(theirs.lock)?.holder, this.#suspects.get(theirs.lock)].find(overlaps);
    const pair = `${ours?.run} ${theirs.run}`;
    if (!ours || this.#reported.get(pair)) return undefined;
    this.#reported.set(pair, true);
    return { ...ours };
  }
}

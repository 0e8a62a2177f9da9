import type { Span } from "./messages.js";
import { RecentMap } from "./recent-map.js";
import type { Run, Runs } from "./runs.js";

const RUNS_KEPT = 2000;

/** Finds, once a partition has healed, the keys that were run on both sides of it. */
export class Overlaps {
  /** The last run here of each recent key. */
  readonly #ended = new RecentMap<Span>(RUNS_KEPT);
  readonly #reported = new RecentMap<true>(RUNS_KEPT);
  #endedWhileAway: Span[] = [];

  /** `skewMs` is how far apart two hosts' clocks may be. */
  constructor(
    private readonly runs: Runs,
    private readonly skewMs: number,
  ) {}

  /** Whether we have run anything that another member could have doubled. */
  get possible(): boolean {
    return !this.#ended.empty || this.runs.all.length > 0;
  }

  ended(run: Run, until: number, away: boolean): void {
    if (!run.lock) return;
    const span = { ...run.holder, until };
    this.#ended.set(span.lock, span);
    if (away) this.#endedWhileAway.push(span);
  }

  absenceBegins(): void {
    this.#endedWhileAway = [];
  }

  /** What to tell a farm, or a member, that we have been apart from. */
  news(): Span[] {
    return [...this.runs.all.filter((run) => run.lock).map((run) => ({ ...run.holder })), ...this.#endedWhileAway];
  }

  /** Our run that overlaps theirs, the first time that the pair is seen. Ended runs are compared by the clock. */
  match(theirs: Span): Span | undefined {
    const beganWithin = (a: Span, b: Span): boolean => b.until === undefined || (a.since ?? 0) + this.skewMs < b.until;
    const overlaps = (ours: Span | undefined): boolean =>
      ours !== undefined && ours.run !== theirs.run && beganWithin(ours, theirs) && beganWithin(theirs, ours);
    const ours = [this.runs.get(theirs.lock)?.holder, this.#ended.get(theirs.lock)].find(overlaps);
    const pair = `${ours?.run} ${theirs.run}`;
    if (!ours || this.#reported.get(pair)) return undefined;
    this.#reported.set(pair, true);
    return { ...ours };
  }
}

import { type Contender, inTurn, median, type Pace, type Sample, throughput } from "./measure.js";

export interface Row {
  readonly work: string;
  /** More is better for `/s`, and less for every other. */
  readonly unit: "/s" | "µs" | "ms" | "s" | "MB" | "%";
  readonly ours: readonly Sample[];
  readonly rival?: { readonly name: string; readonly samples: readonly Sample[] };
  /** How many times better than the rival we mean to be, or the most that we allow ourselves. */
  readonly target?: { readonly ratio: number } | { readonly atMost: number };
}

export type Benchmark = (pace: Pace) => AsyncGenerator<Row>;

export const middle = (samples: readonly Sample[]): number => median(samples.map(({ value }) => value));

/** How many times better ours is. */
export function ratio({ unit, ours, rival }: Row): number | undefined {
  if (!rival) return undefined;
  return unit === "/s" ? middle(ours) / middle(rival.samples) : middle(rival.samples) / middle(ours);
}

/** Operations a second of one contender, or of two in turn. */
export async function race(
  pace: Pace,
  work: string,
  inFlight: number,
  ours: Contender,
  rival?: Contender,
): Promise<Row> {
  const trials = (rival ? [ours, rival] : [ours]).map((one) => () => throughput(one, inFlight, pace.roundMs));
  const [ourSamples = [], samples = []] = await inTurn(pace.rounds, ...trials);
  return { work, unit: "/s", ours: ourSamples, rival: rival && { name: rival.name, samples } };
}

/** The same rounds, seen as another quantity. */
export function recast(row: Row, work: string, unit: Row["unit"], as: (sample: Sample) => Sample): Row {
  const rival = row.rival && { name: row.rival.name, samples: row.rival.samples.map(as) };
  return { work, unit, ours: row.ours.map(as), rival };
}

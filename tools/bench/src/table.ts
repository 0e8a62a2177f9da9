import { type Cost, median, type Sample } from "./measure.js";
import { middle, type Row, ratio } from "./row.js";

export const figure = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 }).format;

/** The median, half the range of the rounds as a share of it, and what an operation cost. */
function summary(samples: readonly Sample[], unit: Row["unit"]): string {
  const values = samples.map(({ value }) => value);
  const spread = Math.round((50 * (Math.max(...values) - Math.min(...values))) / middle(samples));
  const text = `${figure(middle(samples))} ${unit}${values.length > 1 && middle(samples) > 0 ? ` ±${spread}%` : ""}`;
  const costs = samples.flatMap(({ cost }) => cost ?? []);
  if (costs.length === 0) return text;
  const part = (name: keyof Cost): number => median(costs.map((cost) => cost[name]));
  return `${text} (${figure(part("callerUs"))} + ${figure(part("serverUs"))} µs, ${figure(part("peakBytes") / 1e6)} MB)`;
}

function verdict(row: Row): string {
  const { target, unit } = row;
  if (!target) return "";
  const [goal, met] =
    "ratio" in target
      ? [`${target.ratio}x`, (ratio(row) ?? 0) >= target.ratio]
      : [`${target.atMost} ${unit}`, middle(row.ours) <= target.atMost];
  return `${goal}: ${met ? "met" : "**missed**"}`;
}

export const tableHead =
  "| Work | Flockwork | Beside | Theirs | Ratio | Target |\n| --- | --- | --- | --- | --- | --- |";

export function tableRow(row: Row): string {
  const { work, unit, ours, rival } = row;
  const times = ratio(row);
  const cells = [
    work,
    summary(ours, unit),
    rival?.name ?? "",
    rival ? summary(rival.samples, unit) : "",
    times !== undefined && Number.isFinite(times) ? `${figure(times)}x` : "",
    verdict(row),
  ];
  return `| ${cells.join(" | ")} |`;
}

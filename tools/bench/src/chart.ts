import { type Row, ratio } from "./row.js";
import { figure } from "./table.js";

const rowHeight = 40;
const parityX = 500;
const pixelsPerDecade = 130;

/** One bar for each row that has a rival: how many times better or worse we are, on a logarithmic scale. */
export function chart(rows: readonly Row[]): string {
  const x = (times: number): number => Math.round(parityX + Math.log10(times) * pixelsPerDecade);
  const bars = rows
    .flatMap((row) => (row.target && "ratio" in row.target ? { row, goal: row.target.ratio } : []))
    .map(({ row, goal }, index) => {
      const times = ratio(row) ?? 1;
      const y = 50 + index * rowHeight;
      const [left, right] = [Math.min(parityX, x(times)), Math.max(parityX, x(times))];
      return `<text x="12" y="${y + 8}">${row.work}</text>
<text x="12" y="${y + 23}" fill="#666" font-size="11">beside ${row.rival?.name}</text>
<rect x="${left}" y="${y}" width="${right - left}" height="20" fill="${times >= goal ? "#2a7ab0" : "#d9822b"}"/>
<path d="M${x(goal)} ${y - 3}v26" stroke="#111" stroke-width="2"/>
<text x="${Math.max(right, x(goal)) + 8}" y="${y + 15}">${figure(times)}x</text>`;
    });
  const height = 55 + bars.length * rowHeight;
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 900 ${height}" font-family="sans-serif" font-size="13">
<title>Flockwork beside its alternatives</title>
<rect width="900" height="${height}" fill="#fff"/>
<text x="12" y="24" font-weight="bold">Times better than the alternative (log scale). A tick marks the target, and orange misses it.</text>
<path d="M${parityX} 40V${height - 10}" stroke="#bbb"/>
${bars.join("\n")}
</svg>
`;
}

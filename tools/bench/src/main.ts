import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { join } from "node:path";
import { repositoryRoot, stopAll } from "@flockwork/testkit";
import { Argument, Command, Option } from "commander";
import { calls } from "./cache/calls.js";
import { clientData } from "./cache/client-data.js";
import { layouts } from "./cache/layouts.js";
import { pressure } from "./cache/pressure.js";
import { sessions } from "./cache/sessions.js";
import { chart } from "./chart.js";
import { cleanUp } from "./clean-up.js";
import { admission, farmSizes } from "./lock/admission.js";
import { jobs, parked, takeover } from "./lock/workers.js";
import type { Benchmark, Row } from "./row.js";
import { soak } from "./soak.js";
import { startUp } from "./start-up.js";
import { tableHead, tableRow } from "./table.js";

/** Each is one table of docs/performance.md. */
const suites: Record<string, readonly Benchmark[]> = {
  rivals: [sessions, clientData, pressure, admission, takeover, jobs],
  cache: [calls, layouts],
  farm: [farmSizes, parked],
  start: [startUp],
  soak: [soak],
};

const benchmarkNames = Object.values(suites).flatMap((suite) => suite.map(({ name }) => name));

const command = new Command("pnpm bench")
  .description("Starts every server on loopback, and measures Flockwork and its alternatives in turn.")
  .addArgument(
    new Argument("[suites...]", "the tables of docs/performance.md").choices(Object.keys(suites)).default(["rivals"]),
  )
  .option("--quick", "short rounds, and none of the slow rows")
  .addOption(new Option("--only <name>", "one benchmark, of whichever suite").choices(benchmarkNames))
  .addOption(new Option("--save", "put the results into docs/performance.md").conflicts(["quick", "only"]))
  .parse();
const { quick = false, only, save } = command.opts<{ quick?: boolean; only?: string; save?: boolean }>();
const pace = quick ? { rounds: 3, roundMs: 300, quick } : { rounds: 5, roundMs: 1500, quick };
const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`;

function saveTable(suite: string, rows: readonly Row[]): void {
  const page = join(repositoryRoot, "docs/performance.md");
  const table = [tableHead, ...rows.map(tableRow)].join("\n");
  const place = new RegExp(`(?<=<!-- ${suite} -->\n).*?(?=<!-- end -->)`, "s");
  writeFileSync(page, readFileSync(page, "utf8").replace(place, `\n${table}\n\n`));
  if (suite === "rivals") writeFileSync(join(repositoryRoot, "docs/performance.svg"), chart(rows));
}

console.log(`${machine}. Medians ± half the range. In brackets: CPU per operation (caller + servers), peak memory.`);
const suiteOfOnly = Object.keys(suites).filter((suite) => suites[suite]?.some(({ name }) => name === only));
for (const suite of only ? suiteOfOnly : (command.processedArgs[0] as string[])) {
  console.log(`\n${tableHead}`);
  const rows: Row[] = [];
  for (const benchmark of suites[suite] ?? []) {
    if (only && benchmark.name !== only) continue;
    for await (const row of benchmark(pace)) {
      rows.push(row);
      console.log(tableRow(row));
    }
    await cleanUp();
  }
  if (save) saveTable(suite, rows);
}
await stopAll(0);

import { randomInt } from "node:crypto";
import { duration, integer, parseSettings } from "@flockwork/service-kit";
import { stopAll } from "@flockwork/testkit";
import { Argument, Command } from "commander";
import { unsafeUniformIntDistribution, xoroshiro128plus } from "pure-rand";
import { z } from "zod";
import type { Scenario } from "./scenario.js";

const names = ["worker", "cache"];
const command = new Command("pnpm chaos")
  .description("Runs each app under random faults on private servers, and checks what it promised.")
  .addArgument(new Argument("[app]", "only this one").choices(names))
  .option("--duration <time>", "for how long each app suffers faults", "60s")
  .option("--seed <number>", "repeats an earlier run's choice of faults", String(randomInt(2 ** 31)))
  .parse();
const schema = z.object({ duration, seed: integer(0, 2 ** 31) });
const settings = parseSettings(schema, command.opts(), (key) => `--${key}`);

for (const name of command.args.length > 0 ? command.args : names) {
  console.log(`\n${name}, with --seed ${settings.seed}`);
  // Loaded on demand, so that one app's scenario does not load the other's native modules.
  const { scenario }: { scenario: Scenario } = await import(`./${name}.js`);
  const generator = xoroshiro128plus(settings.seed);
  const { counts, violations } = await scenario({
    durationMs: settings.duration,
    random: (min, max) => unsafeUniformIntDistribution(min, max, generator),
    say: (text) => console.log(`  ${text}`),
  }).finally(stopAll);
  console.table(counts);
  for (const violation of violations) console.error(`BROKEN: ${violation}`);
  if (violations.length > 0) process.exitCode = 1;
}

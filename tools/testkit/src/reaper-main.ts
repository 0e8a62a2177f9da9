// Standard input closes when the parent ends, even by kill -9. What it has not called off by then is removed.
import { rmSync } from "node:fs";
import { createInterface } from "node:readline";
import { type Leftover, signalGroup } from "./reaper.js";

const leftovers = new Set<Leftover>();
for await (const line of createInterface({ input: process.stdin })) {
  const [leftover, wanted] = JSON.parse(line) as [Leftover, boolean];
  if (wanted) leftovers.add(leftover);
  else leftovers.delete(leftover);
}
for (const group of leftovers) if (typeof group === "number") signalGroup(group, "SIGKILL");
for (const path of leftovers)
  if (typeof path === "string") rmSync(path, { recursive: true, force: true, maxRetries: 5 });

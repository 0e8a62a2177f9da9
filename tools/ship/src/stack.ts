// `pnpm stack ARGS` is `docker compose ARGS` on infra/compose.yaml, whose secrets it generates on first use.
import { spawnSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { composeFile, generateSecrets } from "./compose.js";

const envFile = join(dirname(composeFile), ".env");
if (!existsSync(envFile)) {
  // A key may hold $ and #, which compose, Node and a shell all leave alone between single quotes.
  const lines = Object.entries(generateSecrets()).map(([name, value]) => `${name}='${value}'\n`);
  writeFileSync(envFile, lines.join(""), { mode: 0o600, flag: "wx" });
  console.error(`Wrote new secrets to ${envFile}.`);
}

// Ctrl-C reaches compose too, which needs time to stop what it runs.
process.on("SIGINT", () => {});
const args = ["compose", "--file", composeFile, ...process.argv.slice(2)];
const { status, error } = spawnSync("docker", args, { stdio: "inherit" });
if (error) console.error(`Cannot run docker: ${error.message}`);
process.exitCode = status ?? 1;

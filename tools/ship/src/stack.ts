// `pnpm stack ARGS` is `docker compose ARGS` on infra/compose.yaml, whose secrets it generates on first use.
import { spawnSync } from "node:child_process";
import { appendFileSync, chmodSync, existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseEnv } from "node:util";
import { composeFile, generateSecrets } from "./compose.js";

const envFile = join(dirname(composeFile), ".env");
// The file may be there before the first use, with a port or a password of the user's own.
const text = existsSync(envFile) ? readFileSync(envFile, "utf8") : "";
const given = parseEnv(text) as NodeJS.Dict<string>;
const missing = Object.entries(generateSecrets(given)).filter(([name]) => !given[name]);
if (missing.length > 0) {
  if (existsSync(envFile)) chmodSync(envFile, 0o600);
  // A key may hold $ and #, which compose, Node and a shell all leave alone between single quotes.
  const lines = missing.map(([name, value]) => `${name}='${value}'\n`);
  appendFileSync(envFile, (/[^\n]$/.test(text) ? "\n" : "") + lines.join(""), { mode: 0o600 });
  console.error(`Wrote new secrets to ${envFile}.`);
}

// Ctrl-C reaches compose too, which needs time to stop what it runs.
process.on("SIGINT", () => {});
const args = ["compose", "--file", composeFile, ...process.argv.slice(2)];
const { status, error } = spawnSync("docker", args, { stdio: "inherit" });
if (error) console.error(`Cannot run docker: ${error.message}`);
process.exitCode = status ?? 1;

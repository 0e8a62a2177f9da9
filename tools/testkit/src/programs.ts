import { spawnSync } from "node:child_process";
import { createInterface } from "node:readline/promises";
import { fileURLToPath } from "node:url";
import which from "which";

interface Source {
  /** Where it may be, best first. A bare name is looked up on PATH. */
  readonly paths: readonly string[];
  readonly debian: readonly string[];
  /** The variable that selects another build. */
  readonly variable?: string;
  /** Arguments with which it succeeds only when its modules are there too. */
  readonly check?: readonly string[];
}

const sources = {
  rabbitmq: {
    // Debian's rabbitmq-server on PATH is a wrapper that insists on the system's user and directories.
    paths: ["/usr/lib/rabbitmq/bin/rabbitmq-server", "rabbitmq-server"],
    debian: ["rabbitmq-server"],
    variable: "RABBITMQ_BIN",
  },
  tarantool: { paths: ["tarantool"], debian: ["tarantool"], variable: "TARANTOOL_BIN" },
  php: { paths: ["php"], debian: ["php-cli"] },
  pyzmq: {
    paths: ["/usr/bin/python3", "python3"],
    debian: ["python3-zmq", "python3-msgpack"],
    check: ["-c", "import zmq, msgpack"],
  },
  chromium: {
    paths: ["chromium", "chromium-browser", "google-chrome"],
    debian: ["chromium"],
    variable: "CHROMIUM_BIN",
  },
  openssl: { paths: ["openssl"], debian: ["openssl"] },
  flock: { paths: ["flock"], debian: ["util-linux"] },
  curl: { paths: ["curl"], debian: ["curl"] },
  git: { paths: ["git"], debian: ["git"] },
  redis: { paths: ["redis-server"], debian: ["redis-server"] },
  prometheus: { paths: ["prometheus"], debian: ["prometheus"] },
  promtool: { paths: ["promtool"], debian: ["prometheus"] },
} as const satisfies Record<string, Source>;

export type Program = keyof typeof sources;

/** The program's path, or undefined when it is not installed. */
export function find(program: Program): string | undefined {
  const { paths, variable, check }: Source = sources[program];
  const chosen = variable && process.env[variable];
  const found = (chosen ? [chosen] : paths)
    .flatMap((path) => which.sync(path, { nothrow: true }) ?? [])
    .find((path) => !check || spawnSync(path, check).status === 0);
  if (chosen && !found) throw new Error(`${variable} is ${chosen}, which is not a program that can be run.`);
  return found;
}

/** Installs those of `programs` that are missing, and resolves with the path of the first. */
export async function need(...programs: [Program, ...Program[]]): Promise<string> {
  const missing = programs.filter((program) => !find(program));
  if (missing.length > 0) await install([...new Set(missing.flatMap((program) => sources[program].debian))]);
  const path = find(programs[0]);
  if (!path) throw new Error(`${programs[0]} is installed, but cannot be found on PATH.`);
  return path;
}

async function install(packages: string[]): Promise<void> {
  const names = packages.join(" ");
  const refuse = (reason: string, command = "Install them with: sudo apt-get install"): Error =>
    new Error(`Missing packages: ${names}. ${reason}\n${command} ${names}`);
  if (!which.sync("apt-get", { nothrow: true })) {
    throw refuse("This system has no apt-get.", "Install what Debian calls:");
  }
  const script = fileURLToPath(new URL("../scripts/apt-install.sh", import.meta.url));
  const [program = "", ...args] = [...(process.getuid?.() === 0 ? [] : await sudo(names, refuse)), "sh", script];
  console.error(`Installing ${names}. No system service is started or enabled.`);
  if (spawnSync(program, [...args, ...packages], { stdio: "inherit" }).status !== 0) throw refuse("Installing failed.");
}

/** A person is asked first. In CI, sudo is used if it needs no password. */
async function sudo(names: string, refuse: (reason: string) => Error): Promise<string[]> {
  if (!which.sync("sudo", { nothrow: true })) throw refuse("You are not root, and there is no sudo.");
  if (!process.stdin.isTTY) {
    if (process.env.CI && spawnSync("sudo", ["-n", "true"]).status === 0) return ["sudo", "-n"];
    throw refuse("You are not root, and there is no terminal to ask on.");
  }
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(`Install ${names} with sudo apt-get? [Y/n] `).finally(() => terminal.close());
  if (!/^(y|yes|)$/i.test(answer.trim())) throw refuse("Nothing was installed.");
  return ["sudo"];
}

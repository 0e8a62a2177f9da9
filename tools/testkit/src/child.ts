import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { reapOnExit, signalGroup } from "./reaper.js";
import { until } from "./until.js";

const keptOutputChars = 16 * 1024 * 1024;
/** A developer's own settings must not reach the apps under test, least of all the address of a real server. */
const ownSetting = /^(AMQP_URL$|DEDUP_|CACHE_|STORE_|RABBITMQ_)/;
const running = new Set<Child>();

export interface StartOptions {
  /** Added to our own environment, from which the apps' settings are left out. */
  readonly env?: NodeJS.ProcessEnv;
  readonly cwd?: string;
  /** Written to standard input, which is then closed. Otherwise it stays open. */
  readonly input?: string | Uint8Array;
  /** Called with each line of standard output and standard error. */
  readonly onLine?: (line: string) => void;
}

export interface Exit {
  readonly code: number | null;
  readonly signal: NodeJS.Signals | null;
}

export interface Result extends Exit {
  readonly stdout: string;
  readonly stderr: string;
}

/** A process in a group of its own, which cannot outlive ours. */
export class Child {
  readonly process: ChildProcessWithoutNullStreams;
  readonly pid: number;
  /** Settles once the process has ended and its output has been read. */
  readonly exited: Promise<Exit>;
  stdout = "";
  stderr = "";
  #ended = false;

  constructor(command: readonly string[], { env, cwd, input, onLine }: StartOptions) {
    const [program = "", ...args] = command;
    const inherited = Object.entries(process.env).filter(([name]) => !ownSetting.test(name));
    this.process = spawn(program, args, { cwd, detached: true, env: { ...Object.fromEntries(inherited), ...env } });
    this.process.on("error", () => {});
    if (this.process.pid === undefined) throw new Error(`Cannot start ${program}`);
    this.pid = this.process.pid;
    // A child is free to exit without reading its input.
    this.process.stdin.on("error", () => {});
    if (input !== undefined) this.process.stdin.end(input);
    for (const name of ["stdout", "stderr"] as const) {
      this.process[name].setEncoding("utf8").on("data", (text: string) => {
        if (this[name].length > keptOutputChars) this[name] = this[name].slice(-keptOutputChars / 2);
        this[name] += text;
      });
      if (onLine) createInterface({ input: this.process[name] }).on("line", onLine);
    }
    running.add(this);
    this.exited = this.#watch(reapOnExit(this.pid));
  }

  async #watch(release: () => void): Promise<Exit> {
    const closed = once(this.process, "close");
    const [code, signal] = await once(this.process, "exit");
    // A grandchild may hold the pipes for longer than we care to wait. It stays on the reaper's list until it lets go.
    await Promise.race([closed.then(release), sleep(500, undefined, { ref: false })]);
    this.#ended = true;
    running.delete(this);
    return { code, signal };
  }

  get output(): string {
    return this.stdout + this.stderr;
  }

  get ended(): boolean {
    return this.#ended;
  }

  /** Every line of output that is a JSON object. */
  get logs(): Record<string, unknown>[] {
    return (this.output.match(/^\{.*\}$/gm) ?? []).map((line) => JSON.parse(line));
  }

  /** Resolves when `check` holds. Fails, showing the output, as soon as the process ends or the time is up. */
  async until(what: string, check: () => unknown, timeoutMs?: number): Promise<void> {
    const settled = async (): Promise<"met" | "ended" | false> => {
      const ended = this.ended;
      const met = await Promise.resolve()
        .then(check)
        .catch(() => false);
      return met ? "met" : ended && "ended";
    };
    const outcome = await until(what, settled, timeoutMs).catch(() => "ran out of time");
    if (outcome === "met") return;
    throw new Error(`${this.process.spawnargs[0]} ${outcome} before: ${what}\n${this.output.slice(-4000)}`);
  }

  /** Resolves with the first match of `pattern` in the output. */
  async waitFor(pattern: RegExp, timeoutMs?: number): Promise<RegExpMatchArray> {
    await this.until(`output that matches ${pattern}`, () => this.output.match(pattern), timeoutMs);
    return this.output.match(pattern) as RegExpMatchArray;
  }

  /** Signals this process alone. */
  kill(signal: NodeJS.Signals = "SIGTERM"): void {
    this.process.kill(signal);
  }

  /** Signals this process and those of its descendants that stayed in its group. */
  killGroup(signal: NodeJS.Signals = "SIGKILL"): void {
    if (!this.ended) signalGroup(this.pid, signal);
  }

  /** Asks with SIGTERM, and kills the whole group when `graceMs` is over. */
  async stop(graceMs = 10_000): Promise<Exit> {
    this.kill("SIGTERM");
    this.killGroup("SIGCONT");
    const timer = setTimeout(() => this.killGroup(), graceMs);
    return this.exited.finally(() => clearTimeout(timer));
  }
}

export function start(command: readonly string[], options: StartOptions = {}): Child {
  return new Child(command, options);
}

/** Runs a command to its end. A failure is a result, not a rejection. */
export async function run(command: readonly string[], options: StartOptions = {}): Promise<Result> {
  const child = start(command, { input: "", ...options });
  return { ...(await child.exited), stdout: child.stdout, stderr: child.stderr };
}

/** Stops every process that is still running, the newest first, so that apps go before their servers. */
export async function stopAll(graceMs = 2000): Promise<void> {
  for (const child of [...running].reverse()) await child.stop(graceMs);
}

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { uptime } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { markVariable } from "./watchdog.js";

const ticksPerSecond = 100;
/** Process ids cannot go all the way round in less time than this. */
const pidCycleSeconds = 2;
/** systemd's `ProcSubset=pid` hides this file. */
const showsNewestPid = existsSync("/proc/loadavg");

interface Member {
  readonly pid: number;
  readonly group: number;
}

/** A job's first process and all that came from it: its session, and on Linux whatever else carries its mark. */
export class ProcessTree {
  readonly #leader: number;
  readonly #mark: string;
  readonly #leaders: ReadonlySet<number>;
  readonly #startedAtSeconds = uptime();

  /** `leaders` are the first processes of all our jobs, whose sessions need no look. */
  constructor(leader: number, mark: string, leaders: ReadonlySet<number>) {
    this.#leaders = leaders;
    this.#leader = leader;
    this.#mark = `${markVariable}=${mark}`;
  }

  /** Resolves with whether every process had ended within the time. */
  async endsWithin(timeMs: number): Promise<boolean> {
    const deadline = performance.now() + timeMs;
    for (let pauseMs = 2; (await this.#members()).length > 0; pauseMs = Math.min(2 * pauseMs, 200)) {
      if (performance.now() >= deadline) return false;
      await sleep(Math.min(pauseMs, deadline - performance.now()));
    }
    return true;
  }

  /** TERM, then KILL after `graceMs`. Resolves only when none is left, since until then the lock must be held. */
  async end(graceMs: number): Promise<void> {
    if (graceMs > 0) {
      await this.#signal("SIGTERM", "SIGCONT");
      if (await this.endsWithin(graceMs)) return;
    }
    do await this.#signal("SIGKILL");
    while (!(await this.endsWithin(100)));
  }

  async #signal(...signals: NodeJS.Signals[]): Promise<void> {
    const strays = (await this.#members()).filter(({ group }) => group !== this.#leader).map(({ pid }) => pid);
    for (const target of [-this.#leader, ...strays]) for (const signal of signals) send(target, signal);
  }

  async #members(): Promise<Member[]> {
    if (process.platform !== "linux") {
      if (send(-this.#leader, 0)) return [{ pid: this.#leader, group: this.#leader }];
      return send(this.#leader, 0) ? [{ pid: this.#leader, group: 0 }] : [];
    }
    const found = await Promise.all(this.#candidates().map((pid) => this.#member(pid).catch(() => undefined)));
    return found.filter((member) => member !== undefined);
  }

  /** After a short job, only the few ids given out since it began need a look. */
  #candidates(): number[] {
    const newest = showsNewestPid ? Number(readFileSync("/proc/loadavg", "latin1").split(" ")[4]) : 0;
    const young = uptime() - this.#startedAtSeconds < pidCycleSeconds && newest >= this.#leader;
    if (young && newest === this.#leader) return send(newest, 0) ? [newest] : [];
    const pids = readdirSync("/proc").map(Number);
    return pids.filter((pid) => pid === this.#leader || (pid > (young ? this.#leader : 0) && !this.#leaders.has(pid)));
  }

  /** Rejects when the process has gone meanwhile, or is not ours to read. */
  async #member(pid: number): Promise<Member | undefined> {
    const stat = readFileSync(`/proc/${pid}/stat`, "latin1");
    // See proc_pid_stat(5). The name in front of these fields may hold spaces and brackets.
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    const [state, , group, session] = fields;
    // A zombie does no work, and in a container without an init nobody will ever reap it.
    if (state === "Z" || !send(pid, 0)) return undefined;
    const member = { pid, group: Number(group) };
    if (pid === this.#leader || Number(session) === this.#leader) return member;
    const isOlder = Number(fields[19]) / ticksPerSecond < this.#startedAtSeconds - 1;
    if (isOlder || this.#leaders.has(Number(session))) return undefined;
    return (await readFile(`/proc/${pid}/environ`)).includes(this.#mark) ? member : undefined;
  }
}

/** Whether there was such a process, or group when negative, that we may signal. */
export function send(target: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(target, signal);
  } catch {
    return false;
  }
}

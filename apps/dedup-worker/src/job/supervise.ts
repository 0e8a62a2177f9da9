import { type ChildProcess, type StdioOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { ProcessTree } from "./process-tree.js";
import { markVariable, type Watchdog } from "./watchdog.js";

/** Time for a `tee` or the like to write its last lines after the job's first process has exited. */
const lingerMs = 250;

export type Command = readonly [program: string, ...args: string[]];

export interface Launch {
  readonly command: Command;
  readonly env: NodeJS.ProcessEnv;
  readonly stdio: StdioOptions;
  /** From `watchdog.newMark()`. */
  readonly mark: string;
  /** Leaves the process in our session, where it can use our terminal. */
  readonly sharesTerminal?: boolean;
  /** Ends the job early. */
  readonly stop?: AbortSignal;
  /** From TERM to KILL. */
  readonly killAfterMs: number;
  readonly onStart?: (pid: number) => void;
}

export interface Exit {
  readonly code: number | null;
  readonly signal: NodeJS.Signals | null;
  /** The stop came while the first process still ran, so its exit code says nothing about the work. */
  readonly stopped: boolean;
  /** The first process exited and left others running, which were then ended. */
  readonly leftProcesses: boolean;
}

/** Runs a command, and resolves when it and all that it started are gone. Rejects when it cannot be started. */
export async function supervise(watchdog: Watchdog, launch: Launch): Promise<Exit> {
  const { command, mark, stdio, stop, killAfterMs } = launch;
  const env = { ...launch.env, [markVariable]: mark };
  const child = spawn(command[0], command.slice(1), { env, stdio, detached: !launch.sharesTerminal });
  const { pid } = child;
  if (pid === undefined) throw (await once(child, "error"))[0];
  watchdog.watch(pid);
  try {
    const tree = new ProcessTree(pid, mark, watchdog.leaders);
    const exited = once(child, "exit");
    launch.onStart?.(pid);
    const stopped = await stopsFirst(child, stop);
    if (stopped) await tree.end(killAfterMs);
    const [code, signal] = await exited;
    // The children of a killed job get no grace: its message is about to run again.
    const leftProcesses = !(await tree.endsWithin(signal ? 0 : lingerMs));
    if (leftProcesses) await tree.end(signal ? 0 : killAfterMs);
    return { code, signal, stopped, leftProcesses };
  } finally {
    watchdog.forget(pid);
  }
}

function stopsFirst(child: ChildProcess, stop: AbortSignal | undefined): Promise<boolean> {
  return new Promise((resolve) => {
    if (stop?.aborted) return resolve(true);
    const onStop = (): void => resolve(true);
    stop?.addEventListener("abort", onStop);
    child.once("exit", () => {
      stop?.removeEventListener("abort", onStop);
      resolve(false);
    });
  });
}

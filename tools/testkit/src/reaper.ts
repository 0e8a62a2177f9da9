import { type ChildProcess, spawn } from "node:child_process";
import type { Socket } from "node:net";
import { fileURLToPath } from "node:url";

/** A process group's id, or a directory's path. */
export type Leftover = number | string;

let reaper: ChildProcess | undefined;

/** Has `leftover` removed when this process ends, however it ends. Returns the way to call that off. */
export function reapOnExit(leftover: Leftover): () => void {
  reaper ??= startReaper();
  const tell = (wanted: boolean): void => void reaper?.stdin?.write(`${JSON.stringify([leftover, wanted])}\n`);
  tell(true);
  return () => tell(false);
}

function startReaper(): ChildProcess {
  const script = fileURLToPath(new URL("../dist/reaper-main.js", import.meta.url));
  // Detached, so that the Ctrl-C which ends us does not end it first.
  const child = spawn(process.execPath, [script], { detached: true, stdio: ["pipe", "ignore", "ignore"] });
  child.unref();
  (child.stdin as Socket).unref();
  return child;
}

export function signalGroup(id: number, signal: NodeJS.Signals): void {
  try {
    process.kill(-id, signal);
  } catch {
    // The group has already ended.
  }
}

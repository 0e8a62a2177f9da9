import { readFileSync } from "node:fs";

/** The fields of /proc/PID/stat from the third on, so that a name with spaces in it shifts nothing. */
function stat(pid: number): string[] {
  const text = readFileSync(`/proc/${pid}/stat`, "utf8");
  return text.slice(text.lastIndexOf(")") + 2).split(" ");
}

/** A zombie does not count: in a container, nothing may ever collect it. */
export function isRunning(pid: number): boolean {
  try {
    return stat(pid)[0] !== "Z";
  } catch {
    return false;
  }
}

/** The CPU time of all its threads so far, in steps of 10 ms. */
export function cpuMs(pid: number): number {
  const fields = stat(pid);
  return (Number(fields[11]) + Number(fields[12])) * 10;
}

/** Its resident memory now, or the most that it ever had. */
export function memoryBytes(pid: number, which: "now" | "peak" = "now"): number {
  const pattern = which === "now" ? /^VmRSS:\s*(\d+)/m : /^VmHWM:\s*(\d+)/m;
  return Number(readFileSync(`/proc/${pid}/status`, "utf8").match(pattern)?.[1]) * 1024;
}

export function childrenOf(pid: number): number[] {
  return (readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g) ?? []).map(Number);
}

import { closeSync, existsSync, openSync, readSync } from "node:fs";
import which from "which";

/** As much of a script's first line as Linux reads. */
const firstLineBytes = 256;

export interface Obstacle {
  readonly exists: boolean;
  readonly reason: string;
}

/** Why a program could not be started, as far as that shows beforehand. */
export function obstacleTo(program: string): Obstacle | undefined {
  const name = JSON.stringify(program);
  const path = which.sync(program, { nothrow: true });
  if (!path) {
    const exists = program.includes("/") && existsSync(program);
    return { exists, reason: `${name} ${exists ? "is not executable" : "was not found"}` };
  }
  // The kernel would report only ENOENT, for a script that is plainly there.
  const interpreter = interpreterOf(path);
  if (!interpreter || existsSync(interpreter)) return undefined;
  const fault = interpreter.endsWith("\r") ? "ends in CR, as on Windows" : `names ${interpreter}, which was not found`;
  return { exists: true, reason: `the #! line of ${name} ${fault}` };
}

function interpreterOf(path: string): string | undefined {
  const start = Buffer.alloc(firstLineBytes);
  try {
    const fd = openSync(path, "r");
    readSync(fd, start);
    closeSync(fd);
  } catch {
    // A binary may be executable and not readable.
    return undefined;
  }
  return /^#![ \t]*([^ \t\n\0]+)/.exec(start.toString())?.[1];
}

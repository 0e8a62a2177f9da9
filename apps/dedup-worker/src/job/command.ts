import { split } from "shlex";
import type { Command } from "./supervise.js";

const quotedOrBackslash = /'[^']*'|"(?:\\.|[^"\\])*"|\\[\s'"]|\\/gs;

/**
 * Splits a command line at spaces outside quotes, and expands nothing. A backslash escapes only a space or a quote, so
 * a PHP class name such as `App\Jobs\Resize` arrives whole. Throws when a quote is left open or there is no word.
 */
export function splitCommand(line: string): Command {
  const [program, ...args] = split(line.replace(quotedOrBackslash, (text) => (text === "\\" ? "\\\\" : text)));
  if (!program) throw new Error("names no program");
  return [program, ...args];
}

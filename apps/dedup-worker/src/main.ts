import { CommanderError } from "commander";
import { type Invocation, readCommandLine } from "./settings/command-line.js";
import type { CommandName } from "./settings/commands.js";

const flushMs = 5000;
const services: readonly CommandName[] = ["consume", "responder"];

/** Loaded on demand, so that each command starts with only the libraries that it uses. */
const modules: Record<CommandName, () => Promise<{ main(invocation: Invocation): Promise<number> }>> = {
  consume: () => import("./commands/consume.js"),
  send: () => import("./commands/send.js"),
  run: () => import("./commands/run.js"),
  responder: () => import("./commands/responder.js"),
  status: () => import("./commands/status.js"),
};

/** Log rotation sends these. Left to Node, USR1 opens a debugger to every local user, and the others end our jobs. */
function ignoreStraySignals(): void {
  // Node undoes what nohup has set up, so only a terminal shows that a hang-up is meant for us.
  for (const signal of ["SIGUSR1", "SIGUSR2", ...(process.stdout.isTTY ? [] : ["SIGHUP"])])
    process.on(signal, () => {});
}

async function exitCode(): Promise<number> {
  try {
    const invocation = readCommandLine(process.argv.slice(2), { ...process.env });
    if (services.includes(invocation.command)) ignoreStraySignals();
    const { main } = await modules[invocation.command]();
    return await main(invocation);
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode;
    console.error((error as Error).message.replace(/^/gm, "dedup-worker: "));
    return 1;
  }
}

// A reader of our output that goes away must not take the running jobs with it.
const streams = [process.stdout, process.stderr].map((stream) => stream.on("error", () => {}));
const code = await exitCode();
// Exit outright, since a broker that does not answer can keep a socket open, but first let our last words out.
setTimeout(() => process.exit(code), flushMs);
await Promise.all(streams.map((stream) => new Promise((done) => stream.write("", done))));
process.exit(code);

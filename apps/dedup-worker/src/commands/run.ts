import { closeSync, openSync } from "node:fs";
import { constants } from "node:os";
import { BrokerError, defaultLockDir, type FarmEvent, Member } from "@flockwork/probe";
import { holdsKey, jobEnvironment } from "../job/environment.js";
import { send } from "../job/process-tree.js";
import { obstacleTo } from "../job/program.js";
import { type Command, type Launch, supervise } from "../job/supervise.js";
import { Watchdog } from "../job/watchdog.js";
import { namedKey } from "../message/key.js";
import type { Invocation } from "../settings/command-line.js";
import { farmOf, namespaceOf, readSettings } from "../settings/settings.js";
import { describeHolder, printable } from "../status-text.js";

/** From sysexits.h and the shell. */
const exitCodes = { unavailable: 69, held: 75, cannotRun: 126, notFound: 127, signalBase: 128 };
const forwarded = ["SIGTERM", "SIGINT", "SIGHUP", "SIGQUIT", "SIGUSR1", "SIGUSR2"] as const;
/** A terminal sends these to a whole group, and so do we for a command that is out of the terminal's reach. */
const typed: readonly string[] = ["SIGINT", "SIGQUIT"];
/** Beyond the roll call and `--wait`, before a broker that passes no probes is given up on. */
const patienceMs = 30_000;

export async function main(invocation: Invocation): Promise<number> {
  const settings = readSettings(invocation);
  const [name, ...command] = invocation.operands as [string, ...Command];
  const key = namedKey(name);
  const obstacle = obstacleTo(command[0]);
  if (obstacle) return fail(obstacle.exists ? exitCodes.cannotRun : exitCodes.notFound, obstacle.reason);
  const killAfterMs = settings["kill-after"];
  // Waiting for the key would be waiting for ourselves.
  if (holdsKey(invocation.env, namespaceOf(settings), key)) {
    return execute({ command, env: invocation.env, stdio: "inherit", killAfterMs });
  }

  const farm = farmOf(settings);
  const lockDir = settings["lock-dir"] ?? defaultLockDir();
  const limitMs = settings.wait + 5 * farm.probeTimeoutMs + patienceMs;
  const giveUp = new AbortController();
  const { signal } = giveUp;
  if (limitMs < 2 ** 31) setTimeout(() => giveUp.abort("late"), limitMs);
  let member: Member | undefined;
  try {
    member = await Member.join({ ...farm, lockDir, role: "run", onEvent });
    // To die without a goodbye would cost each other member a probe timeout.
    for (const each of forwarded) process.on(each, () => giveUp.abort(each));
    const result = await member.acquire(key, { waitMs: settings.wait, signal });
    if (!result.acquired) return fail(exitCodes.held, `${printable(key)} is held by ${describeHolder(result.holder)}`);
    const facts = { key, namespace: farm.namespace, lockDir, attempt: 1, redelivered: false };
    const stdio: Launch["stdio"] = ["inherit", "inherit", "inherit", "ignore", result.lock.fd];
    const env = jobEnvironment(invocation.env, facts);
    return await execute({ command, env, stdio, killAfterMs }).finally(() => result.lock.release());
  } catch (error) {
    if (error instanceof BrokerError) return fail(exitCodes.unavailable, error.message);
    if (error === "late") return fail(exitCodes.unavailable, "the broker is away, or passes no probes");
    if (error === signal.reason) return exitCodeFor(signal.reason);
    throw error;
  } finally {
    await member?.close();
  }
}

async function execute(launch: Omit<Launch, "mark">): Promise<number> {
  const sharesTerminal = hasTerminal();
  let leader: number | undefined;
  // Listening starts first, so that no signal can end us between the command's start and its `onStart`.
  for (const signal of forwarded) {
    process.on(signal, () => {
      if (leader === undefined) return;
      if (!typed.includes(signal)) send(leader, signal);
      else if (!sharesTerminal) send(-leader, signal);
    });
  }
  try {
    const watchdog = new Watchdog();
    const onStart = (pid: number): void => {
      leader = pid;
    };
    const { code, signal } = await supervise(watchdog, {
      ...launch,
      mark: watchdog.newMark(),
      sharesTerminal,
      onStart,
    });
    return code ?? exitCodeFor(signal as NodeJS.Signals);
  } catch (error) {
    return fail(exitCodes.cannotRun, `cannot run ${launch.command[0]}: ${(error as Error).message}`);
  } finally {
    leader = undefined;
  }
}

/** ssh and sudo prompt on /dev/tty, whatever standard input is. */
function hasTerminal(): boolean {
  try {
    closeSync(openSync("/dev/tty", "r"));
    return true;
  } catch {
    return false;
  }
}

function exitCodeFor(signal: NodeJS.Signals): number {
  return exitCodes.signalBase + constants.signals[signal];
}

function onEvent(event: FarmEvent): void {
  if (event.type === "overlap") console.error(`dedup-worker: the key is also held by ${describeHolder(event.theirs)}`);
}

function fail(code: number, message: string): number {
  console.error(`dedup-worker: ${message}`);
  return code;
}

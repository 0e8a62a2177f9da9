import type { Job } from "../consumer/index.js";
import type { Logs } from "../logs.js";
import { jobEnvironment } from "./environment.js";
import { BodyTooLargeError, type Input, type InputMode, openInput } from "./input.js";
import { Output } from "./output.js";
import { type Command, supervise } from "./supervise.js";
import type { Ending } from "./verdict.js";
import { Watchdog } from "./watchdog.js";

export interface RunnerOptions {
  readonly command: Command;
  readonly mode: InputMode;
  readonly env: NodeJS.ProcessEnv;
  readonly namespace: string;
  readonly lockDir: string;
  /** Zero or unset: no limit. */
  readonly timeoutMs: number | undefined;
  readonly killAfterMs: number;
  /** Copy all output to the logs. */
  readonly streamsOutput: boolean;
  readonly logs: Logs;
}

/** Turns a message into a process. */
export class Runner {
  readonly #options: RunnerOptions;
  readonly #watchdog = new Watchdog();

  constructor(options: RunnerOptions) {
    this.#options = options;
  }

  /** Never rejects, and resolves only when all of the job's processes are gone. */
  async run(job: Job): Promise<Ending> {
    const { mode, streamsOutput, logs } = this.#options;
    const outputs: Output[] = [];
    let input: Input | undefined;
    let ending: Ending;
    try {
      const mark = this.#watchdog.newMark();
      input = await openInput(job.message, mode, this.#watchdog.scratchPath(mark));
      // Output that is not copied shares one pipe, which keeps its lines in order.
      for (const sinks of streamsOutput ? [logs.info, logs.error] : [[]]) outputs.push(new Output(sinks));
      ending = await this.#execute(job, mark, input, outputs);
    } catch (error) {
      const fault = error instanceof BodyTooLargeError ? "message" : "host";
      ending = { kind: "not-started", reason: (error as Error).message, fault };
    }
    await Promise.allSettled([input?.close(), ...outputs.map((output) => output.close(job.signal))]);
    const failed = ending.kind !== "exited" || ending.code !== 0;
    const output = failed && !streamsOutput && outputs[0]?.tail;
    if (output) logs.log.error({ key: job.key, output }, "the last output of a failed job");
    return ending;
  }

  async #execute(job: Job, mark: string, input: Input, [stdout, stderr = stdout]: Output[]): Promise<Ending> {
    const { command, env, namespace, lockDir, timeoutMs, killAfterMs, logs } = this.#options;
    const { key, attempt, message, lock } = job;
    if (job.signal.aborted) return { kind: "stopped" };
    const stop = new AbortController();
    const onAbort = (): void => stop.abort();
    job.signal.addEventListener("abort", onAbort);
    const timer = timeoutMs ? setTimeout(onAbort, timeoutMs) : undefined;
    try {
      const exit = await supervise(this.#watchdog, {
        command: [...command, ...input.args],
        env: jobEnvironment(env, { key, namespace, lockDir, attempt, redelivered: message.fields.redelivered }),
        // Should we be killed, the job's copy of the lock keeps its key held until the watchdog has ended it.
        stdio: [input.stdin, stdout?.fd, stderr?.fd, input.fd3, lock?.fd ?? "ignore"],
        mark,
        stop: stop.signal,
        killAfterMs,
      });
      if (exit.stopped) return { kind: job.signal.aborted ? "stopped" : "timed-out" };
      if (exit.code === null) return { kind: "killed", signal: String(exit.signal) };
      if (exit.leftProcesses) logs.log.warn({ key }, "a job exited and left processes running, which were ended");
      return { kind: "exited", code: exit.code };
    } finally {
      clearTimeout(timer);
      job.signal.removeEventListener("abort", onAbort);
    }
  }
}

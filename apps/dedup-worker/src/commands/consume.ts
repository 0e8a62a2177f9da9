import { defaultLockDir } from "@flockwork/probe";
import { createRegistry, SettingsError, shutdownSignals } from "@flockwork/service-kit";
import { classicMetrics } from "../classic-metrics.js";
import { Consumer, type Job, type JobResult } from "../consumer/index.js";
import { serveEndpoints } from "../endpoints.js";
import { Runner } from "../job/runner.js";
import { judge } from "../job/verdict.js";
import { openLogs } from "../logs.js";
import type { Invocation } from "../settings/command-line.js";
import { farmOf, readSettings, required } from "../settings/settings.js";
import { printable } from "../status-text.js";
import { declareTopology } from "../topology.js";

const strictModeBroken = 11;

export async function main(invocation: Invocation): Promise<number> {
  const settings = readSettings(invocation);
  const { ini } = settings;
  const queue = required(settings, "queue-name");
  const command = required(settings, "executable");
  const { namespace, probeTimeoutMs, ...broker } = farmOf(settings);
  const lockDir = settings["lock-dir"] ?? defaultLockDir();
  const logs = openLogs(settings);
  const { log } = logs;
  const registry = createRegistry();
  const countJob = settings.metrics ? classicMetrics(registry) : undefined;
  const policy = { strict: settings["strict-exit-code"], onFailure: ini["rabbitmq.onfailure"] };
  const runner = new Runner({
    command,
    mode: { pipe: settings.pipe, include: settings.include, compression: ini["rabbitmq.compression"] ?? false },
    // A job's error reports often hold its whole environment. AMQP_URL is not ours alone: jobs read it too.
    env: { ...invocation.env, DEDUP_URL: undefined, DEDUP_TLS_PASSPHRASE: undefined },
    namespace,
    lockDir,
    timeoutMs: settings["job-timeout"],
    killAfterMs: settings["kill-after"],
    streamsOutput: settings.output,
    logs,
  });
  let exitCode = 0;
  let hasDeclared = false;

  async function run(job: Job): Promise<JobResult> {
    if (logs.classic) log.info("Processing message...");
    const startedAt = performance.now();
    const ending = await runner.run(job);
    countJob?.(job.message, ending, (performance.now() - startedAt) / 1000);
    if (logs.classic) log.info("Processed!");
    const { breaksStrictMode, ...result } = judge(ending, policy);
    if (breaksStrictMode) {
      fail(strictModeBroken, `strict mode does not allow this end of a job (${result.cause}); exiting`, job.key);
    }
    return result;
  }

  /** Running jobs end first. */
  function fail(code: number, reason: string, key?: string): void {
    log.error({ key }, reason);
    // Whoever started us looks here first, and would otherwise see only an exit code.
    if (!logs.showsErrors) console.error(`dedup-worker: ${printable(reason)}`);
    exitCode = code;
    consumer.drain();
  }

  const consumer = new Consumer({
    broker,
    queue,
    autoDelete: ini["queuesettings.autodelete"],
    namespace,
    lockDir,
    probeTimeoutMs,
    concurrency: settings.concurrency,
    onDuplicate: settings["on-duplicate"],
    maxAttempts: settings["max-attempts"],
    failedQueue: settings["failed-queue"],
    retryDelayMs: settings["retry-delay"],
    maxRetryDelayMs: settings["max-retry-delay"],
    recheckIntervalMs: settings["recheck-interval"],
    parkAfterMs: settings["park-after"],
    keyOf: settings.key,
    async declare(connection): Promise<void> {
      await declareTopology(connection, queue, settings).catch((error) => {
        if (error instanceof SettingsError) fail(1, error.message);
        throw error;
      });
      if (!hasDeclared) log.info("Waiting for messages...");
      hasDeclared = true;
    },
    run,
    log,
    registry,
  });
  const { drain, force } = shutdownSignals();
  const whyUnready = (): string | undefined => (consumer.ready ? undefined : "not consuming");
  await serveEndpoints(settings, { logger: log, registry, whyUnready });
  if (drain.aborted) return 0;
  drain.addEventListener("abort", () => {
    log.info(`${drain.reason}: taking no more jobs; a second signal stops the running ones`);
    consumer.drain();
  });
  force.addEventListener("abort", () => consumer.abort());
  await consumer.run().catch((error) => fail(1, error.message));
  return exitCode;
}

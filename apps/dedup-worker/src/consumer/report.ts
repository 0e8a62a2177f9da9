import type { Holder, Verdict } from "@flockwork/probe";
import type { ClaimOutcome, Step } from "@flockwork/probe/consuming";
import type { Logger } from "@flockwork/service-kit";
import type { Envelope } from "./envelope.js";
import { type Level, type Who, who } from "./farm-report.js";
import type { JobMetrics } from "./metrics.js";

/** The consumer's logs and metrics. `event.action` names each kind of line, and stays the same when its text changes. */
export class Report {
  #jobs = 0;
  #jobSeconds = 0;

  constructor(
    private readonly log: Logger,
    private readonly metrics: JobMetrics,
  ) {}

  /** Returns the function that reports the job's end. */
  started(envelope: Envelope, attempt: number): (verdict: Verdict | undefined) => void {
    const { running, jobs, jobTime } = this.metrics;
    const startedAt = performance.now();
    running.inc();
    this.#about(envelope, "info", "job-started", "Job started", { attempt });
    return (verdict) => {
      const seconds = (performance.now() - startedAt) / 1000;
      const failure = verdict?.action === "ack" ? undefined : verdict;
      const outcome = !verdict ? "stopped" : !failure ? "done" : failure.requeue ? "retry" : "rejected";
      const text = { done: "Job done", retry: "Job failed", rejected: "Job rejected", stopped: "Job stopped" }[outcome];
      running.dec();
      jobs.labels(outcome).inc();
      jobTime.observe(seconds);
      this.#jobs++;
      this.#jobSeconds += seconds;
      const fields = { attempt, outcome, cause: failure?.cause, seconds: Number(seconds.toFixed(3)) };
      this.#about(envelope, outcome === "done" ? "info" : "warn", "job-ended", text, fields);
    };
  }

  claimed(outcome: ClaimOutcome["outcome"], ms: number): void {
    this.metrics.claims.labels(outcome).inc();
    this.metrics.probeTime.observe(ms / 1000);
  }

  metHolder(envelope: Envelope, holder: Holder, step: Step): void {
    if (step.step !== "park") {
      this.skipped(envelope, holder);
      return;
    }
    const reason = step.mark.stamp ? "stamped" : "deferred";
    const text = step.mark.stamp ? "Parked a copy until its key's run ends" : "Deferred a copy to run afterwards";
    this.metrics.parked.labels(reason).inc();
    this.#about(envelope, "info", `copy-${reason}`, text, { holder: who(holder) });
  }

  skipped(envelope: Envelope, holder: Who): void {
    // The copy would have run as long as jobs do here, and at least as long as its twin already has.
    const soFar = (Date.now() - (holder.since ?? Date.now())) / 1000;
    this.metrics.saved.inc(Math.max(soFar, this.#jobSeconds / (this.#jobs || 1)));
    this.metrics.skipped.inc();
    this.#about(envelope, "info", "duplicate-skipped", "Skipped a duplicate", { holder: who(holder) });
  }

  parkedOwn(envelope: Envelope): void {
    this.metrics.parked.labels("own").inc();
    this.#about(envelope, "debug", "own-message-parked", "Parked a running job's message");
  }

  holding(copies: number): void {
    this.metrics.holding.set(copies);
  }

  unclear(envelope: Envelope): void {
    this.metrics.parked.labels("unclear").inc();
    this.#about(envelope, "warn", "claim-unclear", "A member gave no usable answer, so the job will be tried later");
  }

  unkeyed(envelope: Envelope): void {
    this.metrics.unkeyed.inc();
    this.#about(envelope, "warn", "no-key", "The message has no key, so it runs unlocked");
  }

  lostDelivery(envelope: Envelope): void {
    this.metrics.lost.inc();
    this.#about(envelope, "warn", "delivery-lost", "The broker took back a running job's message; the job goes on");
  }

  gaveUp(envelope: Envelope, attempts: number, cause: string | undefined, queue: string): void {
    this.metrics.failed.inc();
    this.#about(envelope, "error", "job-given-up", `Moved the message to "${queue}"`, { attempts, cause });
  }

  cannotLock(envelope: Envelope): void {
    this.#about(envelope, "error", "cannot-lock", "Cannot take the lock, so the message goes back to the queue");
  }

  cannotRepublish(envelope: Envelope, error: Error): void {
    this.#about(envelope, "error", "republish-failed", `Cannot republish the message, which is kept: ${error.message}`);
  }

  say(level: Level, action: string, text: string, fields?: object): void {
    this.log[level]({ "event.action": action, ...fields }, text);
  }

  #about({ key, message }: Envelope, level: Level, action: string, text: string, fields?: object): void {
    const { messageId } = message.properties;
    const names = { key, messageId: messageId === key ? undefined : messageId };
    this.say(level, action, text, { ...names, ...fields });
  }
}

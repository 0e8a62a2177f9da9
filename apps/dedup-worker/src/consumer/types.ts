import type { BrokerOptions, Verdict } from "@flockwork/probe";
import type { Logger } from "@flockwork/service-kit";
import type { ChannelModel, Message } from "amqplib";
import type { Registry } from "prom-client";

export interface Job {
  /** As first published, however often it has been parked since. `fields.redelivered` is true if it may have run. */
  message: Message;
  key: string | undefined;
  /** 1, plus the number of earlier runs whose verdict was to requeue. */
  attempt: number;
  /** Absent when the message has no key. */
  lock: { path: string; fd: number } | undefined;
  /** Stop the job's processes. A job that then fails is requeued at once, and uses no attempt. */
  signal: AbortSignal;
}

export interface JobResult {
  verdict: Verdict;
  /** Why the job failed, for the log and the failed-jobs queue. */
  cause?: string;
}

export interface ConsumerOptions {
  broker: BrokerOptions;
  queue: string;
  /** The queue is auto-delete, so cancelling its last consumer would delete it, with all its messages. */
  autoDelete?: boolean;
  namespace: string;
  lockDir: string;
  concurrency: number;
  probeTimeoutMs: number;
  /** Unset: drop a copy with the same body, defer one whose body differs. */
  onDuplicate?: "drop" | "defer";
  /** Unset: retry for ever. */
  maxAttempts?: number;
  /** Where a message goes after `maxAttempts`; declared durable unless it exists. Default: `<queue>.failed`. */
  failedQueue?: string;
  /** The pause before the first retry, which doubles with each further one up to `maxRetryDelayMs`. */
  retryDelayMs: number;
  maxRetryDelayMs: number;
  /** A parked copy whose holder has died is back in the queue within this time. */
  recheckIntervalMs: number;
  /** A job that has run this long swaps its delivery for a parked copy. Default: 20 minutes, inside RabbitMQ's 30. */
  parkAfterMs?: number;
  /** Absent when keys are turned off. A message with no key runs unlocked, with a warning and a count. */
  keyOf?: (message: Message) => string | undefined;
  /** Runs before consuming, and again after each reconnect or cancel. A refusal by the broker ends the consumer. */
  declare: (connection: ChannelModel) => Promise<void>;
  /** Resolves when all of the job's processes are gone. A rejection counts as a failure to retry. */
  run: (job: Job) => Promise<JobResult>;
  log: Logger;
  registry: Registry;
}

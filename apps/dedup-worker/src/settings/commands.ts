import type { FlagName } from "./flags.js";

/** One command, as `--help` and docs/worker-settings.md show it. */
export interface CommandSpec {
  readonly usage: string;
  readonly summary: string;
  readonly details: string;
  /** The fewest and the most words that are not flags. */
  readonly operands: readonly [min: number, max: number];
  /** Which of those words starts another program's command line, whose flags are not ours even without a `--`. */
  readonly commandAt?: number;
  /** By heading. */
  readonly flags: Readonly<Record<string, readonly FlagName[]>>;
  readonly example: string;
}

const broker = ["url", "configuration", "queue-name"] as const;
const tls = ["tls-ca", "tls-cert", "tls-key", "tls-passphrase"] as const;
const lock = ["namespace", "lock-dir", "probe-timeout"] as const;
const web = ["web.listen-address", "web.telemetry-path"] as const;

export const commands = {
  consume: {
    usage: "--queue-name NAME --executable COMMAND [options]",
    summary: "Runs a command for each message of a RabbitMQ queue, and keeps one job from running on two hosts.",
    details:
      "A job that exits with 0 is acked, and any other is retried after a pause. SIGTERM lets running jobs end, and a second one stops and requeues them.",
    operands: [0, 0],
    flags: {
      Broker: [...broker, "no-declare", ...tls],
      Jobs: ["executable", "concurrency", "pipe", "include", "strict-exit-code", "job-timeout", "kill-after"],
      Retries: ["retry-delay", "max-retry-delay", "max-attempts", "failed-queue"],
      Lock: ["key", "on-duplicate", ...lock, "recheck-interval", "park-after"],
      "Logs and metrics": ["output", "verbose", "no-datetime", "log-format", "log-level", "metrics", ...web],
    },
    example: 'dedup-worker --url amqp://localhost --queue-name reports --executable "php job.php" --concurrency 4',
  },
  send: {
    usage: "send --queue-name NAME [options] [BODY]",
    summary: "Queues one job.",
    details:
      "It declares the queue if there is none, and returns when the broker has confirmed the message. A BODY of - is read from standard input, and without one the body is empty.",
    operands: [0, 1],
    flags: { Message: ["id", "header"], Broker: [...broker, "no-declare", ...tls] },
    example: `dedup-worker send --queue-name reports --id report-42 '{"client":42}'`,
  },
  run: {
    usage: "run KEY --namespace NAME [options] -- COMMAND...",
    summary: "Runs a command unless its key is held anywhere in the farm.",
    details:
      "Standard streams, signals and the exit code are passed on. It exits with 75 and names the holder when the key is taken, and with 69 when the broker cannot be used.",
    operands: [2, Number.POSITIVE_INFINITY],
    commandAt: 1,
    flags: { Lock: ["wait", ...lock, "kill-after"], Broker: [...broker, ...tls] },
    example: "dedup-worker run nightly-backup --namespace cron --wait 10m -- ./backup.sh --full",
  },
  responder: {
    usage: "responder --namespace NAME [options]",
    summary: "Answers the farm for programs on this host that take a key's flock themselves.",
    details: "It runs no jobs. A worker with the same namespace and lock directory gives the same answers.",
    operands: [0, 0],
    flags: { Lock: lock, Broker: [...broker, ...tls], "Logs and metrics": ["log-format", "log-level", ...web] },
    example: "dedup-worker responder --namespace reports --lock-dir /run/flockwork",
  },
  status: {
    usage: "status [KEY] --namespace NAME [options]",
    summary: "Shows the farm's members, and who runs what since when.",
    details:
      "With a KEY it shows that key's holder alone. It listens until the farm has been quiet for half a probe timeout.",
    operands: [0, 1],
    flags: { Farm: ["namespace", "probe-timeout", "json"], Broker: [...broker, ...tls] },
    example: "dedup-worker status report-42 --namespace reports --json",
  },
} as const satisfies Record<string, CommandSpec>;

export type CommandName = keyof typeof commands;

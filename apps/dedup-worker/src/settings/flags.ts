/** One flag, as `--help` and docs/worker-settings.md show it. Nothing here may load a library: help must be quick. */
export interface Flag {
  readonly short?: string;
  /** `<name>` for a value that is required, `[name]` for one that is not. Absent for a switch. */
  readonly value?: string;
  readonly default?: string;
  /** What applies when the flag is unset, where that is no value that could be typed. */
  readonly unset?: string;
  /** Given more than once, it gathers its values. */
  readonly repeats?: true;
  /** Read when the flag's own `DEDUP_*` variable is not set. */
  readonly variable?: string;
  readonly about: string;
}

export const flags = {
  url: {
    short: "u",
    value: "<url>",
    default: "amqp://localhost",
    variable: "AMQP_URL",
    repeats: true,
    about: "The broker. For a cluster, repeat it or put commas between the URLs.",
  },
  configuration: { short: "c", value: "<file>", about: "An INI file in the format of rabbitmq-cli-consumer." },
  "queue-name": { short: "q", value: "<name>", about: "The queue of jobs." },
  "no-declare": { about: "Never declare the queue. An exchange and its bindings are still declared." },
  "tls-ca": { value: "<file>", unset: "Node's own list", about: "PEM certificates to trust for amqps://." },
  "tls-cert": { value: "<file>", about: "A PEM client certificate." },
  "tls-key": { value: "<file>", about: "The client certificate's PEM key." },
  "tls-passphrase": { value: "<text>", about: "The key's passphrase. Prefer the variable, which ps does not show." },

  executable: {
    short: "e",
    value: "<command>",
    about: "The job's command. Quotes group words, and no shell is used. The body is added as a base64 argument.",
  },
  concurrency: { value: "<count>", default: "1", about: "How many jobs run at once." },
  pipe: { short: "p", about: "Give the job the raw body on standard input, and metadata as JSON on descriptor 3." },
  include: { short: "i", about: "Make the argument JSON that holds the body and its metadata." },
  "strict-exit-code": {
    about:
      "Read a job's exit code as 0 ack, 3 reject, 4 reject and requeue, 5 nack, 6 nack and requeue. Any other ends the worker with 11.",
  },
  "job-timeout": {
    value: "<time>",
    unset: "no limit",
    about: "Stop a job that runs this long, and count it as failed.",
  },
  "kill-after": { value: "<time>", default: "10s", about: "How long a job's processes have between TERM and KILL." },
  "retry-delay": { value: "<time>", default: "1s", about: "The pause before the first retry. It doubles with each." },
  "max-retry-delay": { value: "<time>", default: "5m", about: "The longest pause before a retry." },
  "max-attempts": {
    value: "<count>",
    unset: "no limit",
    about: "Move a job to the failed-jobs queue after this many failures.",
  },
  "failed-queue": { value: "<name>", unset: "QUEUE.failed", about: "The failed-jobs queue." },

  key: {
    value: "<source>",
    default: "message-id",
    about: "What makes two messages the same job: message-id, header:NAME, json:/POINTER, body or none.",
  },
  "on-duplicate": {
    value: "<action>",
    unset: "drop if the bodies are the same, else defer",
    about: "What to do with a copy of a running job: drop it, or defer it until that run has ended.",
  },
  namespace: { value: "<name>", unset: "the queue's name", about: "Keys meet only within a namespace." },
  "lock-dir": {
    value: "<dir>",
    unset: "flockwork-UID in the temporary directory",
    about: "A local directory for lock files. One directory is one host.",
  },
  "probe-timeout": {
    value: "<time>",
    default: "2s",
    about: "How long a member may be silent before it counts as gone. Use one value across a farm.",
  },
  "recheck-interval": {
    value: "<time>",
    default: "5s",
    about: "How often a parked copy asks whether its job still runs.",
  },
  "park-after": {
    value: "<time>",
    default: "20m",
    about: "When a running job's message is moved to the parking queue. Best kept under the broker's ack timeout.",
  },

  output: {
    short: "o",
    about: "Copy what jobs print to the logs. Otherwise only the last 16 KiB of a failed job is logged.",
  },
  verbose: { short: "V", about: "Log text to standard output and standard error, beside any log files." },
  "no-datetime": { about: "Log text, with no time in front of each line." },
  "log-format": {
    value: "<format>",
    unset: "text on a terminal, in log files and with --verbose; else json",
    about: "json (ECS fields) or text.",
  },
  "log-level": { value: "<level>", default: "info", about: "debug, info, warn, error or silent." },
  metrics: { short: "m", about: "Listen on :9566, and add the metrics of rabbitmq-cli-consumer." },
  "web.listen-address": {
    value: "<host:port>",
    unset: "a free port on 127.0.0.1, which is logged",
    about: "Where metrics, /healthz and /readyz are served. With no host, on every interface.",
  },
  "web.telemetry-path": { value: "<path>", default: "/metrics", about: "The path of the metrics." },

  id: { value: "<id>", unset: "a random one", about: "The message id, which is the job's key by default." },
  header: { value: "<name=value>", repeats: true, about: "A header to send. It may be repeated." },
  wait: { value: "[time]", about: "Wait for the key instead of exiting with 75, for ever or for this long." },
  json: { about: "Print JSON instead of tables." },
} as const satisfies Record<string, Flag>;

export type FlagName = keyof typeof flags;

export function variableOf(name: FlagName): string {
  return `DEDUP_${name.toUpperCase().replace(/\W/g, "_")}`;
}

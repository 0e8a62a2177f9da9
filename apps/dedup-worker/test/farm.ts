import { randomBytes } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { bin, type Child, type StartOptions, start, tempDir, until } from "@flockwork/testkit";
import { type ConfirmChannel, connect, type Options } from "amqplib";
import { onTestFinished } from "vitest";

const jobScript = fileURLToPath(new URL("job.sh", import.meta.url));

/** Flags by their long names. `true` is a switch, and `undefined` leaves out one of the farm's own. */
export type Flags = Record<string, string | number | boolean | undefined>;

/** One run of job.sh. Times are from Date.now()'s clock. A run that was killed has no end. */
export interface Run {
  pid: number;
  /** Empty when the message had none. */
  key: string;
  body: string;
  worker: string;
  attempt: number;
  redelivered: boolean;
  startedAt: number;
  endedAt?: number;
  code?: number;
}

export type Worker = Child & {
  name: string;
  lockDir: string;
  /** Fetches a path from its metrics and health server. */
  get(path: string): Promise<Response>;
  /** The sum of the series that start with this text, such as `jobs_total` or `jobs_total{outcome="done"`. */
  metric(prefix: string): Promise<number>;
  ready(): Promise<void>;
};

/**
 * One test's queue, its workers and a record of what they ran. Make it inside the test, at whose end its processes are
 * killed. A message's body is a shell script, such as `sleep 1; exit 3`, in which `hold` waits for `release()`.
 */
export class Farm {
  readonly queue = `jobs-${randomBytes(4).toString("hex")}`;
  readonly dir = tempDir("farm");
  readonly url: string;
  readonly #flags: Flags;
  readonly #children: Child[] = [];

  /** `flags` go to every worker. */
  constructor(broker: { url: string }, flags: Flags = {}) {
    this.url = broker.url;
    this.#flags = flags;
    this.file("runs", "");
    onTestFinished(async ({ task }) => {
      for (const child of this.#children) child.killGroup();
      await Promise.all(this.#children.map((child) => child.exited));
      if (task.result?.state !== "fail") return;
      for (const child of this.#children) console.error(`Output of ${child.pid}:\n${child.output.slice(-4000)}`);
    });
  }

  /** Writes a file in the farm's directory, and returns its path. */
  file(name: string, text: string): string {
    writeFileSync(join(this.dir, name), text);
    return join(this.dir, name);
  }

  /** Starts `dedup-worker` with these arguments alone, and this farm's broker in AMQP_URL. */
  command(args: readonly string[], options: StartOptions = {}): Child {
    const child = start([...bin("dedup-worker"), ...args], { ...options, env: { AMQP_URL: this.url, ...options.env } });
    this.#children.push(child);
    return child;
  }

  /** Starts a worker, on a host of its own unless `lock-dir` is given, and does not wait for it. */
  launch(flags: Flags = {}, options?: StartOptions): Worker {
    const name = `worker-${this.#children.length + 1}`;
    const all: Flags = {
      "queue-name": this.queue,
      executable: `"${jobScript}" "${this.dir}" ${name}`,
      "lock-dir": join(this.dir, name),
      "probe-timeout": "1s",
      "retry-delay": "100ms",
      ...this.#flags,
      ...flags,
    };
    const args = Object.entries(all).flatMap(([flag, value]) => (value === undefined ? [] : `--${flag}=${value}`));
    const child = this.command(args, options);
    const get = async (path: string) => {
      const address = all["web.listen-address"] ?? (await child.waitFor(/health at http:..([\d.:]+)/))[1];
      return fetch(`http://${address}${path}`);
    };
    const metric = async (prefix: string) => {
      const lines = (await (await get("/metrics")).text()).split("\n").filter((line) => line.startsWith(prefix));
      return lines.reduce((sum, line) => sum + Number(line.split(" ").at(-1)), 0);
    };
    const ready = () => child.until(`${name} is ready`, async () => (await get("/readyz")).ok);
    return Object.assign(child, { name, lockDir: String(all["lock-dir"]), get, metric, ready });
  }

  /** Starts a worker, and waits until it consumes. */
  async worker(flags: Flags = {}, options?: StartOptions): Promise<Worker> {
    const worker = this.launch(flags, options);
    await worker.ready();
    return worker;
  }

  /** Lends a channel on a new connection, so that it works after a broker restart too. */
  async channel<Result>(use: (channel: ConfirmChannel) => Promise<Result> | Result): Promise<Result> {
    const connection = (await connect(this.url, { noDelay: true })).on("error", () => {});
    try {
      const channel = (await connection.createConfirmChannel()).on("error", () => {});
      const result = await use(channel);
      await channel.waitForConfirms();
      return result;
    } finally {
      await connection.close().catch(() => {});
    }
  }

  /** Queues one job. The queue must exist, as it does once a worker is ready or after `declare()`. */
  async send(messageId: string | undefined, body: string | Buffer = "", options: Options.Publish = {}): Promise<void> {
    await this.channel(async (channel) => {
      await channel.checkQueue(this.queue);
      channel.sendToQueue(this.queue, Buffer.from(body), { messageId, persistent: true, ...options });
    });
  }

  async declare(options: Options.AssertQueue = {}, queue = this.queue): Promise<void> {
    await this.channel((channel) => channel.assertQueue(queue, options));
  }

  /** How many messages wait in a queue, not counting those that a consumer holds. */
  async depth(queue = this.queue): Promise<number> {
    return (await this.channel((channel) => channel.checkQueue(queue))).messageCount;
  }

  /** Every run so far, or those of one key, in the order in which they started. */
  runs(key?: string): Run[] {
    const runs: Run[] = [];
    for (const line of readFileSync(join(this.dir, "runs"), "utf8").split("\n").slice(0, -1)) {
      const [event, pid, ...rest] = line.split("\t");
      if (event === "end") {
        const run = runs.findLast((run) => run.pid === Number(pid)) as Run;
        Object.assign(run, { code: Number(rest[0]), endedAt: Number(rest[1]) });
        continue;
      }
      const [time, worker = "", attempt, redelivered, body = "", key = ""] = rest;
      const facts = { attempt: Number(attempt), redelivered: redelivered === "1", startedAt: Number(time) };
      runs.push({ pid: Number(pid), key, body: Buffer.from(body, "base64").toString(), worker, ...facts });
    }
    return runs.filter((run) => key === undefined || run.key === key);
  }

  /** Waits for the nth run of a key to start. */
  started(key: string, nth = 1, timeoutMs?: number): Promise<Run> {
    return until(`run ${nth} of ${key} starts`, () => this.runs(key)[nth - 1], timeoutMs);
  }

  /** Waits for the nth run of a key to end by itself. */
  ended(key: string, nth = 1, timeoutMs?: number): Promise<Run> {
    const ended = () => this.runs(key).find((run, index) => index === nth - 1 && run.endedAt);
    return until(`run ${nth} of ${key} ends`, ended, timeoutMs);
  }

  /** Ends the `hold` of one run, or of all runs from now on. */
  release(run?: Run): void {
    this.file(`release-${run?.pid ?? "all"}`, "");
  }
}

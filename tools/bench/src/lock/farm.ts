import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { bin, type Child, type Rabbit, startRabbit, tempDir } from "@flockwork/testkit";
import { type ConfirmChannel, connect } from "amqplib";
import { afterwards, launch } from "../clean-up.js";

let shared: Promise<Rabbit> | undefined;

/** One broker at its default settings serves every benchmark. */
export function broker(): Promise<Rabbit> {
  shared ??= startRabbit();
  return shared;
}

export async function openChannel(): Promise<ConfirmChannel> {
  const connection = await connect((await broker()).url, { noDelay: true });
  afterwards(() => connection.close().catch(() => {}));
  return connection.on("error", () => {}).createConfirmChannel();
}

/** A line of a worker's log. */
export interface Logged {
  readonly worker: Child;
  readonly key?: string;
  readonly messageId?: string;
  readonly outcome?: string;
  readonly seconds?: number;
}

/** Real workers on one queue, each on a host of its own. Emits their log lines by `event.action`. */
export class Farm extends EventEmitter<Record<string, [Logged]>> {
  readonly queue = randomUUID();
  readonly workers: Child[] = [];

  private constructor(
    private readonly channel: ConfirmChannel,
    private readonly flags: readonly string[],
  ) {
    super();
  }

  static async start(size: number, ...flags: string[]): Promise<Farm> {
    const farm = new Farm(await openChannel(), flags);
    await Promise.all(Array.from({ length: size }, () => farm.addWorker()));
    return farm;
  }

  /** Resolves once it has called the roll. */
  async addWorker(): Promise<void> {
    const env = { AMQP_URL: (await broker()).url, DEDUP_QUEUE_NAME: this.queue, DEDUP_LOCK_DIR: tempDir("locks") };
    const onLine = (line: string): void => {
      const record = line.startsWith("{") ? JSON.parse(line) : {};
      this.emit(record["event.action"], { ...record, worker });
    };
    const worker = launch([...bin("dedup-worker"), ...this.flags], { env, onLine });
    this.workers.push(worker);
    await worker.waitFor(/"event.action":"ready"/);
  }

  send(messageId: string): void {
    this.channel.sendToQueue(this.queue, Buffer.from(messageId), { messageId, persistent: true });
  }

  /** The next `count` lines with this action. */
  async next(action: string, count = 1): Promise<Logged[]> {
    const lines: Logged[] = [];
    const collect = (line: Logged): unknown => lines.push(line);
    this.on(action, collect);
    while (lines.length < count) await once(this, action, { signal: AbortSignal.timeout(60_000) });
    this.off(action, collect);
    return lines;
  }
}

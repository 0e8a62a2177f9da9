import type { Channel, Message } from "amqplib";
import { Envelope, type WorkQueue } from "./envelope.js";

/** One channel's deliveries. A tag means nothing on another channel, so each is settled here or not at all. */
export class Deliveries {
  /** The broker cancelled our consumer: the queue was deleted, or from 4.3 on a delivery timed out. */
  cancelled = false;
  open = true;
  readonly #unsettled = new Set<AbortController>();

  constructor(
    readonly channel: Channel,
    private readonly workQueue: WorkQueue,
  ) {
    channel.once("close", () => this.#lose());
  }

  add(raw: Message): Delivery {
    const lost = new AbortController();
    if (this.open) this.#unsettled.add(lost);
    else lost.abort();
    return {
      envelope: new Envelope(raw, this.workQueue),
      lost: lost.signal,
      source: this,
      settle: (action, requeue = false) => {
        if (!this.#unsettled.has(lost)) return false;
        try {
          if (action === "ack") this.channel.ack(raw);
          else if (action === "reject") this.channel.reject(raw, requeue);
          else this.channel.nack(raw, false, requeue);
        } catch {
          return false;
        }
        return this.#unsettled.delete(lost);
      },
    };
  }

  /** The broker takes back whatever is unsettled. */
  async close(): Promise<void> {
    this.#lose();
    await this.channel.close().catch(() => {});
  }

  #lose(): void {
    this.open = false;
    const unsettled = [...this.#unsettled];
    this.#unsettled.clear();
    for (const lost of unsettled) lost.abort();
  }
}

export interface Delivery {
  readonly envelope: Envelope;
  /** Aborts when the broker takes the message back before it is settled. */
  readonly lost: AbortSignal;
  readonly source: Deliveries;
  /** False when it was already lost or settled. */
  settle(action: "ack" | "reject" | "nack", requeue?: boolean): boolean;
}

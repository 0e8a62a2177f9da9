import type { ConsumeMessage } from "amqplib";
import type { Deliveries, Delivery } from "./delivery.js";
import type { Topology } from "./topology.js";
import { Bell, pause, unlessAborted } from "./waiting.js";

export interface SubscriptionOptions {
  topology: Topology;
  queue: string;
  prefetch: number;
  onSubscribed: () => void;
  onCancelled: (queue: string) => void;
  /** Subscribing failed, and will be tried again. */
  onFault: (error: Error) => void;
}

const RETRY_MS = 100;

/** A consumer on a channel of its own. It subscribes only when asked for a delivery, however it came to stop. */
export class Subscription {
  readonly #arrived: Delivery[] = [];
  readonly #bell = new Bell();
  #deliveries: Deliveries | undefined;
  #consumerTag: string | undefined;
  #waiting = false;

  constructor(private readonly options: SubscriptionOptions) {}

  /** Subscribed, with room for a message. */
  get idle(): boolean {
    return this.#waiting && this.#consuming;
  }

  get #consuming(): boolean {
    return this.#consumerTag !== undefined && this.#deliveries?.open === true;
  }

  /** Resolves with undefined once the signal has aborted. */
  async next(signal: AbortSignal): Promise<Delivery | undefined> {
    this.#waiting = true;
    try {
      while (!signal.aborted) {
        const delivery = this.#arrived.shift();
        if (delivery && !delivery.lost.aborted) return delivery;
        if (delivery) continue;
        if (this.#consuming) await this.#bell.wait(signal);
        else await unlessAborted(this.#subscribe(signal), signal);
      }
      return undefined;
    } finally {
      this.#waiting = false;
    }
  }

  /** Stops new deliveries until `next` is called again. Those that we hold stay ours. */
  async cancel(): Promise<void> {
    const tag = this.#consumerTag;
    this.#consumerTag = undefined;
    if (tag !== undefined) await this.#deliveries?.channel.cancel(tag).catch(() => {});
  }

  async close(): Promise<void> {
    await this.#deliveries?.close();
  }

  async #subscribe(signal: AbortSignal): Promise<void> {
    const { queue, onSubscribed, onFault } = this.options;
    this.#consumerTag = undefined;
    try {
      const deliveries = this.#deliveries?.open ? this.#deliveries : await this.#open();
      if (signal.aborted) return;
      const { consumerTag } = await deliveries.channel.consume(queue, (raw) => this.#receive(deliveries, raw));
      this.#consumerTag = consumerTag;
      if (signal.aborted) await this.close();
      else onSubscribed();
    } catch (error) {
      onFault(error as Error);
      await pause(RETRY_MS * (1 + Math.random()), signal);
    }
  }

  async #open(): Promise<Deliveries> {
    const deliveries = await this.options.topology.open();
    this.#deliveries = deliveries;
    const { channel } = deliveries;
    channel.once("close", () => this.#bell.ring());
    await channel.prefetch(this.options.prefetch);
    return deliveries;
  }

  #receive(deliveries: Deliveries, raw: ConsumeMessage | null): void {
    if (raw) {
      this.#arrived.push(deliveries.add(raw));
    } else {
      deliveries.cancelled = true;
      void deliveries.close();
      this.options.onCancelled(this.options.queue);
    }
    this.#bell.ring();
  }
}

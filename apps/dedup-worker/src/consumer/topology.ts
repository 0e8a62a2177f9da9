import { brokerName, type Link, openChannel, replyCode } from "@flockwork/probe/consuming";
import type { ChannelModel } from "amqplib";
import { keepPropertiesExact } from "../message/exact-properties.js";
import { Deliveries } from "./delivery.js";
import type { ConsumerOptions } from "./types.js";

/** Quorum, so that parked copies outlive a broker node. From 4.0 on its default would drop one after 20 returns. */
const PARKING_ARGUMENTS = { "x-queue-type": "quorum", "x-delivery-limit": 2 ** 31 - 1 };

/** The queues and the exchange that a worker needs, declared again whenever one of them may have gone. */
export class Topology {
  readonly queue: string;
  readonly parkingQueue: string;
  /** Leads only to the work queue, yet keeps a copy's routing key, which dead-lettering may go by. */
  readonly returnExchange: string;
  readonly failedQueue: string;
  #declaring: { connection: ChannelModel; done: Promise<void> } | undefined;

  constructor(
    private readonly link: Link,
    private readonly options: ConsumerOptions,
  ) {
    this.queue = options.queue;
    this.parkingQueue = brokerName("parked", options.queue);
    this.returnExchange = brokerName("return", options.queue);
    this.failedQueue = options.failedQueue ?? `${options.queue}.failed`;
  }

  /** A new channel to receive on, with everything declared. */
  async open(): Promise<Deliveries> {
    const connection = await this.declare();
    const channel = await openChannel(connection);
    keepPropertiesExact(channel.connection);
    return new Deliveries(channel, this.options);
  }

  /** Callers that come together share one declaration. */
  async declare(): Promise<ChannelModel> {
    const { connection } = this.link;
    if (!connection) throw new Error("not connected");
    if (this.#declaring?.connection !== connection) this.#declaring = { connection, done: this.#declare(connection) };
    const declaring = this.#declaring;
    try {
      await declaring.done;
      return connection;
    } finally {
      if (this.#declaring === declaring) this.#declaring = undefined;
    }
  }

  async #declare(connection: ChannelModel): Promise<void> {
    await this.options.declare(connection);
    const channel = await openChannel(connection);
    try {
      await channel.checkQueue(this.queue);
      await channel.assertExchange(this.returnExchange, "fanout", { durable: true, autoDelete: true });
      await channel.bindQueue(this.queue, this.returnExchange, "");
      await channel.assertQueue(this.parkingQueue, { durable: true, arguments: PARKING_ARGUMENTS });
      if (this.options.maxAttempts === undefined) return;
      // One that exists may have any type and arguments. Asking closes the channel if it does not.
      const asking = await openChannel(connection);
      await asking.checkQueue(this.failedQueue).then(
        () => asking.close(),
        (error) => (replyCode(error) === 404 ? channel.assertQueue(this.failedQueue) : Promise.reject(error)),
      );
    } finally {
      await channel.close().catch(() => {});
    }
  }
}

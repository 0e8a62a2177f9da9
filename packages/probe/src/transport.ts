import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Channel, ChannelModel, ConsumeMessage } from "amqplib";
import { hangUp, openChannel, replyCode } from "./broker.js";
import { decode, encode, type WireMessage } from "./codec.js";
import { RecentMap } from "./core/recent-map.js";
import { Link } from "./link.js";
import { brokerName, memberQueue, parseMemberQueue } from "./names.js";
import type { BrokerOptions, FarmEvent } from "./types.js";

export interface Incoming {
  /** Absent when the sender is not a member. */
  from: string | undefined;
  replyTo: string | undefined;
  reference: string;
  /** An Error when it cannot be read. */
  message: WireMessage | Error;
  /** Whether the sender takes it for an answer. This is known even of a message that cannot be read. */
  isAnswer: boolean;
}

export interface TransportOptions extends BrokerOptions {
  id: string;
  namespace: string;
  timeoutMs: number;
  onMessage: (incoming: Incoming) => void;
  onEvent: (event: FarmEvent) => void;
}

const ANSWERS: ReadonlySet<string> = new Set(["free", "held", "receipt", "unknown", "report"]);
/** A member that is out of touch for less than this has lost no message. */
export const MESSAGE_TTL_TIMEOUTS = 10;
const ADDRESSES_KEPT = 10_000;

/** A member's connection, its own queue on the probe exchange, and the other members' addresses. */
export class Transport {
  readonly link: Link;
  readonly #exchange: string;
  readonly #addresses = new RecentMap<{ queue: string; connection: number }>(ADDRESSES_KEPT);
  #channel: Channel | undefined;
  #queue = "";
  #connections = 0;

  constructor(private readonly options: TransportOptions) {
    this.#exchange = brokerName("probe", options.namespace);
    const name = `flockwork member ${options.id}`;
    const retryMs = Math.min(options.timeoutMs / 10, 500);
    this.link = new Link({ ...options, name, retryMs, setUp: (connection) => this.#setUp(connection) });
  }

  send(to: string | undefined, message: WireMessage, reference: string): void {
    const address = to === undefined ? undefined : this.#addresses.get(to);
    if (to === undefined) this.#publish(this.#exchange, "", message, reference);
    else if (to === this.options.id) this.reply(this.#queue, message, reference);
    else if (address) this.reply(address.queue, message, reference);
  }

  reply(queue: string, message: WireMessage, reference: string): void {
    this.#publish("", queue, message, reference);
  }

  /** A round trip to the broker, which fails, and brings on a new connection, if the exchange is gone. */
  async check(): Promise<void> {
    await this.#open().checkExchange(this.#exchange);
  }

  /** The broker tells nobody when a binding goes. */
  async rebind(): Promise<void> {
    await this.#open().bindQueue(this.#queue, this.#exchange, "");
  }

  /** Resolves once all that has been sent is with the broker, or the broker has had a moment to take it. */
  async close(): Promise<void> {
    await Promise.race([this.#channel?.close().catch(() => {}), sleep(500, undefined, { ref: false })]);
    await this.link.close();
  }

  #open(): Channel {
    if (!this.#channel) throw new Error("not connected");
    return this.#channel;
  }

  async #setUp(connection: ChannelModel): Promise<void> {
    const { id, timeoutMs } = this.options;
    const channel = await this.#channelWithExchange(connection);
    const queue = memberQueue(id, ++this.#connections);
    channel.once("close", () => {
      if (this.#channel === channel) this.#channel = undefined;
      void hangUp(connection);
    });
    const args = { "x-queue-type": "classic", "x-message-ttl": Math.ceil(MESSAGE_TTL_TIMEOUTS * timeoutMs) };
    await channel.assertQueue(queue, { exclusive: true, autoDelete: true, durable: false, arguments: args });
    await channel.bindQueue(queue, this.#exchange, "");
    this.#queue = queue;
    this.#channel = channel;
    const receive = (raw: ConsumeMessage | null): void => (raw ? this.#receive(raw) : void hangUp(connection));
    await channel.consume(queue, receive, { noAck: true });
    if (this.#connections === 1) await this.#checkWritePermission(connection, channel);
  }

  /** A refused publish only closes the channel, which would look like an outage that never ends. */
  async #checkWritePermission(connection: ChannelModel, channel: Channel): Promise<void> {
    const refused = once(channel, "close");
    const blocked = new Promise((resolve) => connection.once("blocked", resolve));
    for (const exchange of ["", this.#exchange]) {
      channel.publish(exchange, this.#queue, encode({ type: "ping", sequence: 0 }));
    }
    await Promise.race([refused, blocked, channel.checkExchange(this.#exchange)]);
  }

  async #channelWithExchange(connection: ChannelModel): Promise<Channel> {
    const channel = await openChannel(connection);
    try {
      await channel.checkExchange(this.#exchange);
      return channel;
    } catch (error) {
      if (replyCode(error) !== 404) throw error;
    }
    // Deleting the exchange unbinds every member. If we made it again at once, a holder that checks four times a
    // timeout would never see it missing, and we would take its silence for "free".
    await sleep(this.options.timeoutMs / 2);
    const second = await openChannel(connection);
    await second.assertExchange(this.#exchange, "fanout", { durable: true });
    return second;
  }

  #publish(exchange: string, routingKey: string, message: WireMessage, correlationId: string): void {
    const type = ANSWERS.has(message.type) ? "answer" : undefined;
    try {
      this.#channel?.publish(exchange, routingKey, encode(message), { replyTo: this.#queue, correlationId, type });
    } catch {
      // The channel is closing. Any message may be lost, and the reconnect makes up for it.
    }
  }

  #receive({ content, properties }: ConsumeMessage): void {
    const { replyTo, correlationId = "", type } = properties;
    const sender = parseMemberQueue(replyTo);
    if (sender && sender.connection > (this.#addresses.get(sender.member)?.connection ?? -1)) {
      this.#addresses.set(sender.member, { queue: replyTo, connection: sender.connection });
    }
    let message: WireMessage | Error;
    try {
      message = decode(content);
    } catch (error) {
      message = error as Error;
    }
    const isAnswer = type === "answer";
    this.options.onMessage({ from: sender?.member, replyTo, reference: correlationId, message, isAnswer });
  }
}

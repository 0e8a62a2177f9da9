import type { Link } from "@flockwork/probe/consuming";
import type { ChannelModel, ConfirmChannel, Message, Options } from "amqplib";

export interface Outgoing {
  exchange: string;
  routingKey: string;
  content: Buffer;
  options: Options.Publish;
}

interface Line {
  channel: ConfirmChannel;
  /** Messages that await their confirm, each with the reason that it failed, once there is one. */
  unconfirmed: Map<Outgoing, Error | undefined>;
}

/** amqplib can receive properties that it cannot send, such as headers of more than 64 KiB. */
export class UnsendableError extends Error {}

/** Publishes copies on a connection of its own, so that an alarm which blocks it holds up no ack. */
export class Outbox {
  #line: Promise<Line> | undefined;

  constructor(private readonly link: Link) {}

  /** Resolves once a queue has taken responsibility for the message. */
  async publish(outgoing: Outgoing): Promise<void> {
    const { connection } = this.link;
    if (!connection) throw new Error("not connected");
    this.#line ??= this.#open(connection);
    const { channel, unconfirmed } = await this.#line;
    const { exchange, routingKey, content, options } = outgoing;
    unconfirmed.set(outgoing, undefined);
    try {
      const refusal = await new Promise((resolve) => {
        channel.publish(exchange, routingKey, content, { ...options, mandatory: true }, resolve);
      });
      const failure = unconfirmed.get(outgoing) ?? refusal;
      if (failure) throw failure;
    } catch (error) {
      throw error instanceof RangeError || error instanceof TypeError ? new UnsendableError(error.message) : error;
    } finally {
      unconfirmed.delete(outgoing);
    }
  }

  async #open(connection: ChannelModel): Promise<Line> {
    const channel = await connection.createConfirmChannel().catch((error) => {
      this.#line = undefined;
      throw error;
    });
    const unconfirmed: Line["unconfirmed"] = new Map();
    channel.once("close", () => {
      this.#line = undefined;
    });
    channel.on("error", (error) => {
      for (const outgoing of unconfirmed.keys()) unconfirmed.set(outgoing, error);
    });
    // A message that no queue took is returned, and then confirmed like any other.
    channel.on("return", ({ fields, content }: Message) => {
      for (const outgoing of unconfirmed.keys()) {
        const same = outgoing.exchange === fields.exchange && outgoing.routingKey === fields.routingKey;
        if (same && outgoing.content.equals(content)) unconfirmed.set(outgoing, new Error("its queue does not exist"));
      }
    });
    return { channel, unconfirmed };
  }
}

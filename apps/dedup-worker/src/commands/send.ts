import { randomUUID } from "node:crypto";
import { buffer } from "node:stream/consumers";
import { connectBroker } from "@flockwork/probe";
import type { ChannelModel, Options } from "amqplib";
import type { Invocation } from "../settings/command-line.js";
import { brokerOf, readSettings, required } from "../settings/settings.js";
import { declareTopology } from "../topology.js";

const confirmTimeoutMs = 30_000;

export async function main(invocation: Invocation): Promise<number> {
  const settings = readSettings(invocation);
  const queue = required(settings, "queue-name");
  const [text = ""] = invocation.operands;
  const body = text === "-" ? await buffer(process.stdin) : Buffer.from(text);
  const messageId = settings.id ?? randomUUID();
  const connection = await connectBroker(brokerOf(settings), "dedup-worker send");
  // An exclusive queue of our own would go when we do, and the message with it.
  if (!settings.ini["queuesettings.exclusive"]) await declareTopology(connection, queue, settings);
  const timestamp = Math.floor(Date.now() / 1000);
  await publish(connection, queue, body, { messageId, timestamp, headers: settings.header });
  await connection.close();
  console.log(`Sent ${messageId} to ${queue} (${body.length} bytes)`);
  return 0;
}

async function publish(connection: ChannelModel, queue: string, body: Buffer, options: Options.Publish): Promise<void> {
  const channel = await connection.createConfirmChannel();
  await new Promise<void>((resolve, reject) => {
    const late = "the broker has not confirmed the message, as under a memory or disk alarm; it may still arrive";
    setTimeout(() => reject(new Error(late)), confirmTimeoutMs).unref();
    channel.on("error", reject);
    channel.on("return", () => reject(new Error(`there is no queue named ${queue}`)));
    channel.sendToQueue(queue, body, { ...options, persistent: true, mandatory: true }, (error) =>
      error ? reject(new Error(`the broker did not take the message: ${error.message}`)) : resolve(),
    );
  });
}

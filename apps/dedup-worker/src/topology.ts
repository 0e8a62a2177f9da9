import { replyCode } from "@flockwork/probe/consuming";
import { SettingsError } from "@flockwork/service-kit/settings";
import type { Channel, ChannelModel, Options } from "amqplib";
import type { Ini } from "./settings/ini.js";
import type { Settings } from "./settings/settings.js";

const notFound = 404;
const commandInvalid = 503;

/** Declares the queue, and the exchange and bindings that the INI file names. Rejects with the broker's refusal. */
export async function declareTopology(connection: ChannelModel, queue: string, settings: Settings): Promise<void> {
  const { ini } = settings;
  const options = queueOptions(ini);
  // With nothing asked of it, a queue that exists is taken as it is. Declaring a quorum queue again would be refused.
  const isAnyQueueFine = Object.values(options).every((option) => option === undefined);
  if (!settings["no-declare"] && !(isAnyQueueFine && (await exists(connection, queue)))) {
    await withChannel(connection, (channel) =>
      channel.assertQueue(queue, { ...options, durable: options.durable ?? true }),
    );
  }
  const exchange = ini["exchange.name"];
  if (!exchange) return;
  await declareExchange(connection, exchange, ini);
  const keys = ini["queuesettings.routingkey"];
  await withChannel(connection, async (channel) => {
    for (const key of keys?.length ? keys : [""]) await channel.bindQueue(queue, exchange, key);
  });
}

/** RabbitMQ 3 answers an unknown type by closing the whole connection, which would pass for an outage. */
async function declareExchange(connection: ChannelModel, exchange: string, ini: Ini): Promise<void> {
  const type = ini["exchange.type"]?.toLowerCase() || "direct";
  const options = { durable: ini["exchange.durable"] ?? false, autoDelete: ini["exchange.autodelete"] ?? false };
  let refusal: Error | undefined;
  const onError = (cause: Error): void => {
    if (replyCode(cause) !== commandInvalid) return;
    refusal = new SettingsError(`[exchange] type: unknown exchange type '${type}'`, { cause });
  };
  connection.on("error", onError);
  try {
    await withChannel(connection, (channel) => channel.assertExchange(exchange, type, options));
  } catch (error) {
    throw refusal ?? error;
  } finally {
    connection.off("error", onError);
  }
}

function queueOptions(ini: Ini): Options.AssertQueue {
  const positive = (value = 0): number | undefined => (value > 0 ? value : undefined);
  const deadLetterExchange = ini["queuesettings.deadletterexchange"];
  return {
    durable: ini["queuesettings.durable"],
    exclusive: ini["queuesettings.exclusive"],
    autoDelete: ini["queuesettings.autodelete"],
    messageTtl: positive(ini["queuesettings.messagettl"]),
    maxPriority: positive(ini["queuesettings.priority"]),
    deadLetterExchange,
    deadLetterRoutingKey: deadLetterExchange === undefined ? undefined : ini["queuesettings.deadletterroutingkey"],
  };
}

async function exists(connection: ChannelModel, queue: string): Promise<boolean> {
  try {
    await withChannel(connection, (channel) => channel.checkQueue(queue));
    return true;
  } catch (error) {
    if (replyCode(error) === notFound) return false;
    throw error;
  }
}

async function withChannel(connection: ChannelModel, use: (channel: Channel) => Promise<unknown>): Promise<void> {
  const channel = await connection.createChannel();
  // A refusal rejects the call that met it, and closes the channel.
  channel.on("error", () => {});
  await use(channel);
  await channel.close();
}

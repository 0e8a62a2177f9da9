import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { lockName } from "@flockwork/flock";
import type { ChannelModel, ConsumeMessage } from "amqplib";
import { BrokerError, connectBroker, hangUp, openChannel, replyCode } from "./broker.js";
import { decode, encode } from "./codec.js";
import { brokerName } from "./names.js";
import { checkFarmOptions } from "./options.js";
import type { FarmOptions, FarmStatus, Holder } from "./types.js";

/** Asks every member what it holds, or only about `key`. It does not join the farm, so no claim waits for it. */
export async function farmStatus(options: FarmOptions & { key?: string }): Promise<FarmStatus> {
  const { namespace, timeoutMs } = checkFarmOptions(options);
  const { key } = options;
  const connection = await connectBroker(options, "flockwork status");
  try {
    const lock = key === undefined ? undefined : lockName(key);
    return summarise(await collect(connection, brokerName("probe", namespace), lock, timeoutMs), key);
  } catch (cause) {
    if (replyCode(cause) === 404) return summarise([], key);
    const code = replyCode(cause) === 403 ? "BROKER_REFUSED" : "BROKER_UNREACHABLE";
    throw new BrokerError(code, `Cannot ask the farm: ${(cause as Error).message}`, { cause });
  } finally {
    await hangUp(connection);
  }
}

async function collect(
  connection: ChannelModel,
  exchange: string,
  lock: string | undefined,
  timeoutMs: number,
): Promise<ConsumeMessage[]> {
  const channel = await openChannel(connection);
  const queue = `flockwork.status.${randomBytes(8).toString("hex")}`;
  const answers: ConsumeMessage[] = [];
  let echoed = false;
  let heardAt = 0;
  await channel.assertQueue(queue, { exclusive: true, durable: false, arguments: { "x-queue-type": "classic" } });
  await channel.bindQueue(queue, exchange, "");
  const receive = (raw: ConsumeMessage | null): void => {
    if (raw?.properties.correlationId !== queue) return;
    if (raw.properties.replyTo === queue) echoed = true;
    else answers.push(raw);
    heardAt = performance.now();
  };
  await channel.consume(queue, receive, { noAck: true });
  channel.publish(exchange, "", encode({ type: "status", lock }), { replyTo: queue, correlationId: queue });
  // Nobody knows how many members there are, so listen until they have been quiet for a while.
  const quietMs = (): number => (echoed ? timeoutMs / 2 : 2 * timeoutMs);
  for (heardAt = performance.now(); performance.now() - heardAt < quietMs(); ) await sleep(20);
  if (!echoed) throw new Error("the broker passes no messages; it may have a memory or disk alarm");
  return answers;
}

function summarise(answers: ConsumeMessage[], key: string | undefined): FarmStatus {
  const reports = answers.flatMap(({ content }) => {
    try {
      const message = decode(content);
      return message.type === "report" ? [message] : [];
    } catch {
      return [];
    }
  });
  // Members that share a directory each report all of its locks.
  const locks = new Map<string, Holder>();
  for (const holder of reports.flatMap((report) => report.locks)) {
    locks.set(holder.run ?? `${holder.host} ${holder.lock} ${holder.pid}`, { key, ...holder });
  }
  return {
    members: reports.map((report) => report.member).sort((a, b) => a.host.localeCompare(b.host) || a.pid - b.pid),
    locks: [...locks.values()].sort((a, b) => (a.since ?? 0) - (b.since ?? 0)),
    unreadable: answers.length - reports.length,
  };
}

import type { Logger } from "@flockwork/service-kit";
import { keyPairOf, MAX_BATCH_BYTES } from "@flockwork/wire";
import type { Registry } from "prom-client";
import { Router } from "zeromq";
import type { Settings } from "../settings.js";
import type { Pool } from "../worker/pool.js";
import { Broker } from "./broker.js";
import { type BrokerStats, Dispatcher } from "./dispatcher.js";
import { Gatekeeper } from "./gatekeeper.js";
import { BrokerMetrics } from "./metrics.js";
import { bind, routerOptions } from "./sockets.js";
import { WorkerPort } from "./worker-port.js";

export interface OpenBroker {
  readonly endpoints: { readonly listen: string; readonly workerListen: string | undefined };
  stats(): BrokerStats;
  whyUnready(): string | undefined;
  drain(giveUp: AbortSignal): Promise<void>;
}

const clientSocketOptions = {
  ...routerOptions,
  // ZeroMQ's own queues are a hidden one in front of ours, and are counted in messages of any size.
  sendHighWaterMark: 32,
  receiveHighWaterMark: 16,
  // Past this the sender is cut off without a reply. Between our limit and this one, it is told what was wrong.
  maxMessageSize: 2 * MAX_BATCH_BYTES,
  backlog: 1024,
};

/** Listens for clients, and for worker processes if the settings say where. `pool` is this process's own workers. */
export async function openBroker(
  settings: Settings,
  logger: Logger,
  registry: Registry,
  pool?: Pool,
): Promise<OpenBroker> {
  const { CACHE_SECRET_KEY: secretKey, CACHE_WORKER_LISTEN: workerAddress } = settings;
  const metrics = new BrokerMetrics(registry);
  const dispatcher = new Dispatcher({ count: settings.CACHE_QUEUE_SIZE, bytes: settings.CACHE_QUEUE_MB * 2 ** 20 });
  metrics.watch(dispatcher);
  if (pool) dispatcher.addPool(pool);

  const clients = new Router(clientSocketOptions);
  // What goes to a worker process is bounded by its capacity.
  const workers = new Router({ ...routerOptions, sendHighWaterMark: 0 });
  let gatekeeper: Gatekeeper | undefined;
  if (secretKey) {
    gatekeeper = await Gatekeeper.open(secretKey, metrics.rejectedKeys, logger);
    gatekeeper.guard(clients, "clients", settings.CACHE_CLIENT_KEYS ?? []);
    // A worker sees every client's sessions, so a client's key must not do here.
    gatekeeper.guard(workers, "workers", [keyPairOf(secretKey).publicKey]);
  }
  const listen = await bind(clients, settings.CACHE_LISTEN, "CACHE_LISTEN");
  const workerListen = workerAddress && (await bind(workers, workerAddress, "CACHE_WORKER_LISTEN"));
  const port = workerAddress && new WorkerPort(workers, dispatcher, logger);
  const broker = new Broker(clients, dispatcher, metrics, logger);
  return {
    endpoints: { listen, workerListen },
    stats: () => dispatcher.stats(),
    whyUnready: () => broker.whyUnready(),
    async drain(giveUp) {
      await broker.drain(giveUp);
      if (dispatcher.openJobs > 0) logger.warn({ messages: dispatcher.openJobs }, "stopped with requests unanswered");
      (port ?? workers).close();
      gatekeeper?.close();
    },
  };
}

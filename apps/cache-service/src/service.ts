import { once } from "node:events";
import {
  createRegistry,
  formatAddress,
  isLoopback,
  type Logger,
  type Route,
  SettingsError,
  type Shutdown,
  serveHttp,
} from "@flockwork/service-kit";
import type { Registry } from "prom-client";
import { adminRoute } from "./admin/index.js";
import { openBroker } from "./broker/index.js";
import { ClientData, loadSources } from "./client-data/index.js";
import type { Role, Settings } from "./settings.js";
import { openStore, type Store } from "./store/index.js";
import { BrokerLink } from "./worker/broker-link.js";
import { LocalPool, type Pool } from "./worker/pool.js";

export { LINGER_MS } from "./broker/sockets.js";

export interface ServiceOptions {
  readonly role: Role;
  readonly settings: Settings;
  /** For the secrets that sources name. */
  readonly env: NodeJS.ProcessEnv;
  readonly logger: Logger;
  readonly shutdown: Shutdown;
}

interface Context extends ServiceOptions {
  readonly registry: Registry;
  /** Run in reverse when the process stops, or fails to start. */
  readonly closers: (() => Promise<void>)[];
}

/** Where a process gets its work from: its own broker, or the link to another's. */
interface Front {
  readonly endpoints?: object;
  readonly routes?: Record<string, Route>;
  whyUnready(): string | undefined;
  drain(giveUp: AbortSignal): Promise<void>;
}

/** Puts one process together, and runs it until it is told to stop. */
export async function runService(options: ServiceOptions): Promise<void> {
  const { settings, logger, shutdown } = options;
  const context: Context = { ...options, registry: createRegistry(), closers: [] };
  try {
    const front = await openFront(context);
    const http = await serveHttp({
      address: settings.CACHE_HTTP,
      logger,
      registry: context.registry,
      routes: front.routes,
      whyUnready: () => front.whyUnready(),
    }).catch((cause: Error) => {
      throw new SettingsError(`CACHE_HTTP: ${cause.message}`, { cause });
    });
    context.closers.push(() => http.close());
    logger.info({ ...front.endpoints, httpAddress: formatAddress(http.address) }, "listening");

    if (!shutdown.drain.aborted) await once(shutdown.drain, "abort");
    logger.info({ signal: shutdown.drain.reason }, "stopping");
    const late = new AbortController();
    setTimeout(() => late.abort(), settings.CACHE_DRAIN_TIMEOUT).unref();
    await front.drain(AbortSignal.any([shutdown.force, late.signal]));
  } finally {
    for (const close of context.closers.toReversed()) await close();
  }
  logger.info("stopped");
}

async function openFront(context: Context): Promise<Front> {
  const { role, settings, logger, registry } = context;
  const workers = role === "broker" ? undefined : await openWorkers(context);
  if (workers && role === "worker") {
    return new BrokerLink(settings.CACHE_BROKER, settings.CACHE_SECRET_KEY, workers.pool, logger);
  }
  const broker = await openBroker(settings, logger, registry, workers?.pool);
  const token = settings.CACHE_ADMIN_TOKEN;
  if (!token) return broker;
  const store = workers?.store ?? (await connectStore(context));
  return { ...broker, routes: { "/admin": adminRoute({ token, store, logger, load: broker.stats }) } };
}

async function openWorkers(context: Context): Promise<{ pool: Pool; store: Store }> {
  const { settings, logger, registry } = context;
  const sources = await loadSources(settings.CACHE_SOURCES, context.env);
  const types = [...sources.keys()].join(", ") || "none (CACHE_SOURCES names them)";
  logger.info(`data types: ${types}`);
  const store = await connectStore(context);
  const data = new ClientData({ sources, store, logger, registry, maxWaiting: settings.CACHE_QUEUE_SIZE });
  context.closers.push(() => data.close());
  const handlers = { store: store.handler, ...data.handlers };
  const pool = new LocalPool({ capacity: settings.CACHE_WORKERS, handlers, storeReady: () => store.ready, logger });
  return { pool, store };
}

async function connectStore({ role, settings, logger, registry, closers }: Context): ReturnType<typeof openStore> {
  const loopbackOnly = role === "serve" && isLoopback(settings.CACHE_LISTEN.host);
  const store = await openStore({ settings, loopbackOnly, logger, registry });
  closers.push(() => store.close());
  return store;
}

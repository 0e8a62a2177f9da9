import { once } from "node:events";
import {
  createRegistry,
  formatAddress,
  isLoopback,
  type Logger,
  SettingsError,
  type Shutdown,
  serveHttp,
} from "@flockwork/service-kit";
import { adminRoute } from "./admin/index.js";
import { openBroker } from "./broker/index.js";
import { ClientData, loadSources } from "./client-data/index.js";
import type { Role, Settings } from "./settings.js";
import { openStore } from "./store/index.js";
import { BrokerLink } from "./worker/broker-link.js";
import { LocalPool } from "./worker/pool.js";

export interface ServiceOptions {
  readonly role: Role;
  readonly settings: Settings;
  /** For the secrets that sources name. */
  readonly env: NodeJS.ProcessEnv;
  readonly logger: Logger;
  readonly shutdown: Shutdown;
}

/** Puts one process together, runs it until it is told to stop, and takes it apart in the opposite order. */
export async function runService({ role, settings, env, logger, shutdown }: ServiceOptions): Promise<void> {
  const registry = createRegistry();
  const sources = role === "broker" ? undefined : await loadSources(settings.CACHE_SOURCES, env);
  const loopbackOnly = role === "serve" && isLoopback(settings.CACHE_LISTEN.host);
  const needsStore = sources || settings.CACHE_ADMIN_TOKEN;
  const store = needsStore ? await openStore({ settings, loopbackOnly, logger, registry }) : undefined;
  const maxWaiting = settings.CACHE_QUEUE_SIZE;
  const data = store && sources && new ClientData({ sources, store, logger, registry, maxWaiting });
  try {
    const pool =
      store &&
      data &&
      new LocalPool({
        capacity: settings.CACHE_WORKERS,
        handlers: { store: store.handler, ...data.handlers },
        storeReady: () => store.ready,
        logger,
      });
    const link =
      role === "worker" && pool && new BrokerLink(settings.CACHE_BROKER, settings.CACHE_SECRET_KEY, pool, logger);
    const front = link || (await openBroker(settings, logger, registry, pool));
    const broker = front instanceof BrokerLink ? undefined : front;
    const whyUnready = (): string | undefined => front.whyUnready();
    const token = settings.CACHE_ADMIN_TOKEN;
    const routes =
      token && store && broker ? { "/admin": adminRoute({ token, store, logger, load: broker.stats }) } : undefined;
    const http = await serveHttp({ address: settings.CACHE_HTTP, logger, registry, whyUnready, routes }).catch(
      (cause) => {
        throw new SettingsError(`CACHE_HTTP: ${cause.message}`, { cause });
      },
    );
    logger.info({ ...broker?.endpoints, httpAddress: formatAddress(http.address) }, "listening");

    if (!shutdown.drain.aborted) await once(shutdown.drain, "abort");
    logger.info({ signal: shutdown.drain.reason }, "stopping");
    const giveUp = new AbortController();
    setTimeout(() => giveUp.abort(), settings.CACHE_DRAIN_TIMEOUT).unref();
    await front.drain(AbortSignal.any([shutdown.force, giveUp.signal]));
    await http.close();
  } finally {
    await data?.close();
    await store?.close();
  }
  logger.info("stopped");
}

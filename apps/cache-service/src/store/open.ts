import { type Logger, SettingsError } from "@flockwork/service-kit";
import type { Registry } from "prom-client";
import type { Handler } from "../worker/handler.js";
import { Calls } from "./calls.js";
import { Cluster } from "./cluster.js";
import { createStoreHandler } from "./handler.js";
import { registerStoreMetrics } from "./metrics.js";
import { type PrivateStore, startPrivateStore } from "./private-store.js";
import { passwordFor, type StoreSettings } from "./settings.js";
import type { Store } from "./store.js";

export interface OpenStoreOptions {
  settings: StoreSettings;
  /** Whether a private store may be the default: the service is one process, and listens on loopback only. */
  loopbackOnly: boolean;
  logger: Logger;
  registry?: Registry;
}

export interface OpenStore extends Store {
  /** Serves the `store` lane. */
  readonly handler: Handler;
}

/** Resolves once each node has been tried. A store that is down is no failure: `ready` says when it is up. */
export async function openStore({ settings, loopbackOnly, logger, registry }: OpenStoreOptions): Promise<OpenStore> {
  const nodes = settings.STORE_NODES ?? (loopbackOnly ? "private" : undefined);
  if (!nodes) {
    throw new SettingsError("STORE_NODES: is required, unless the service is one process that listens on loopback");
  }
  let own: PrivateStore | undefined;
  let cluster: Cluster;
  if (nodes === "private") {
    own = await startPrivateStore(settings, logger);
    cluster = new Cluster([own.endpoint], own.password, logger);
  } else {
    cluster = new Cluster(nodes, passwordFor(nodes, settings.STORE_PASSWORD), logger);
  }
  if (registry) registerStoreMetrics(cluster, registry);
  await cluster.survey();

  const calls = new Calls(cluster);
  return {
    handler: createStoreHandler(cluster),
    call: calls.call.bind(calls) as Store["call"],
    wait: calls.wait.bind(calls) as Store["wait"],
    get ready() {
      return cluster.ready;
    },
    nodes: () => cluster.nodes(),
    async close() {
      cluster.close();
      await own?.stop();
    },
  };
}

import { randomBytes } from "node:crypto";
import { bin, find, freePort, need, startRabbit, tempDir, untilListening } from "@flockwork/testkit";
import { dockerAnswers, startContainers } from "./containers.js";
import { Service } from "./service.js";

interface Store {
  readonly storeEnv: { readonly STORE_NODES: string; readonly STORE_PASSWORD?: string };
  /** Present when the store is our own process. */
  readonly store?: Service;
}

export interface Servers extends Store {
  readonly amqpUrl: string;
}

/**
 * Uses the servers that AMQP_URL and STORE_NODES name, and starts private ones for the rest. One that is not installed
 * comes from the compose stack where Docker runs, and is installed otherwise.
 */
export async function provideServers(): Promise<Servers> {
  const { AMQP_URL, STORE_NODES, STORE_PASSWORD } = process.env;
  const wanted = [...(AMQP_URL ? [] : ["rabbitmq" as const]), ...(STORE_NODES ? [] : ["tarantool" as const])];
  const missing = wanted.filter((server) => !find(server));
  const [first, ...rest] = missing;
  const containers = first && dockerAnswers() ? await startContainers(missing) : undefined;
  if (first && !containers) await need(first, ...rest);

  const url = AMQP_URL || (missing.includes("rabbitmq") && containers?.amqpUrl);
  const storeEnv = STORE_NODES
    ? { STORE_NODES, STORE_PASSWORD }
    : missing.includes("tarantool") && containers?.storeEnv;
  const [amqpUrl, store] = await Promise.all([
    url || startRabbit().then((rabbit) => rabbit.url),
    storeEnv ? { storeEnv } : startStore(),
  ]);
  return { amqpUrl, ...store };
}

async function startStore(): Promise<Store> {
  const port = await freePort();
  const storeEnv = { STORE_NODES: `127.0.0.1:${port}`, STORE_PASSWORD: randomBytes(16).toString("hex") };
  const store = new Service({
    name: "store",
    command: [...bin("cache-service"), "store"],
    env: {
      STORE_LISTEN: storeEnv.STORE_NODES,
      STORE_PASSWORD: storeEnv.STORE_PASSWORD,
      STORE_DATA_DIR: tempDir("store"),
    },
    sources: ["apps/cache-service/lua"],
    ready: (child) => untilListening(child, port),
  });
  await store.start();
  return { storeEnv, store };
}

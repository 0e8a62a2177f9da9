import { randomBytes } from "node:crypto";
import { bin, freePort, need, type Program, startRabbit, tempDir, untilListening } from "@flockwork/testkit";
import { Service } from "./service.js";

interface Store {
  readonly storeEnv: { readonly STORE_NODES: string; readonly STORE_PASSWORD?: string };
  /** Present when the store is our own process. */
  readonly store?: Service;
}

export interface Servers extends Store {
  readonly amqpUrl: string;
}

/** Uses the servers that AMQP_URL and STORE_NODES name, and starts private ones for the rest. */
export async function provideServers(): Promise<Servers> {
  const { AMQP_URL, STORE_NODES, STORE_PASSWORD } = process.env;
  const wanted: Program[] = [
    ...(AMQP_URL ? [] : ["rabbitmq" as const]),
    ...(STORE_NODES ? [] : ["tarantool" as const]),
  ];
  const [first, ...rest] = wanted;
  if (first) await need(first, ...rest);
  const [amqpUrl, store] = await Promise.all([
    AMQP_URL || startRabbit().then(({ url }) => url),
    STORE_NODES ? { storeEnv: { STORE_NODES, STORE_PASSWORD } } : startStore(),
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

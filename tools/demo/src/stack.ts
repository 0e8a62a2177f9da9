import { randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { bin, type Child, freePort, tempDir, untilListening } from "@flockwork/testkit";
import { provideServers } from "./servers.js";
import { Service } from "./service.js";

export const queue = "flockwork-demo";
export const dataTypes = ["accounts", "cards", "loans"];

export interface Stack {
  readonly amqpUrl: string;
  readonly storeNodes: string;
  readonly backendUrl: string;
  readonly adminToken: string;
  readonly caches: readonly { readonly service: Service; readonly endpoint: string; readonly url: string }[];
  readonly workers: readonly { readonly service: Service; readonly url: string }[];
  /** In the order in which they start. */
  readonly services: readonly Service[];
}

const example = (name: string): string => fileURLToPath(new URL(`example/${name}.js`, import.meta.url));
const packages = (...names: string[]): string[] => names.map((name) => `packages/${name}/src`);
const readyAt = (url: string) => (child: Child) =>
  child.until(`${url}/readyz is 200`, async () => (await fetch(`${url}/readyz`)).ok, 60_000);

export async function startStack(): Promise<Stack> {
  const { amqpUrl, storeEnv, store } = await provideServers();
  const directory = tempDir("dev");
  const adminToken = randomBytes(16).toString("hex");

  const backendPort = await freePort();
  const backendUrl = `http://127.0.0.1:${backendPort}`;
  const backend = new Service({
    name: "backend",
    command: [process.execPath, example("backend")],
    env: { BACKEND_PORT: String(backendPort) },
    sources: ["tools/demo/src/example"],
    ready: (child) => untilListening(child, backendPort),
  });
  const sourcesFile = join(directory, "sources.json");
  const sources = dataTypes.map((type) => [type, { url: `${backendUrl}/clients/{clientId}/${type}`, ttlMs: 60_000 }]);
  writeFileSync(sourcesFile, JSON.stringify(Object.fromEntries(sources)));

  const cache = async (index: number): Promise<Stack["caches"][number]> => {
    const endpoint = `tcp://127.0.0.1:${await freePort(5555 + index)}`;
    const http = `127.0.0.1:${await freePort(9464 + index)}`;
    const env = { CACHE_LISTEN: endpoint, CACHE_HTTP: http, CACHE_SOURCES: sourcesFile, CACHE_ADMIN_TOKEN: adminToken };
    const url = `http://${http}`;
    const service = new Service({
      name: `cache-${index + 1}`,
      command: bin("cache-service"),
      env: { ...storeEnv, ...env },
      sources: ["apps/cache-service/src", ...packages("wire", "service-kit")],
      ready: readyAt(url),
    });
    return { service, endpoint, url };
  };
  const caches = await Promise.all([0, 1].map(cache));

  const worker = async (index: number): Promise<Stack["workers"][number]> => {
    const name = `worker-${index + 1}`;
    const http = `127.0.0.1:${await freePort()}`;
    const url = `http://${http}`;
    const service = new Service({
      name,
      command: bin("dedup-worker"),
      env: {
        AMQP_URL: amqpUrl,
        DEDUP_QUEUE_NAME: queue,
        DEDUP_EXECUTABLE: [process.execPath, example("job")].map((word) => JSON.stringify(word)).join(" "),
        DEDUP_CONCURRENCY: "2",
        // One lock directory is one host.
        DEDUP_LOCK_DIR: join(directory, name),
        DEDUP_WEB_LISTEN_ADDRESS: http,
        EXAMPLE_BACKEND: backendUrl,
        EXAMPLE_CACHE: caches.map(({ endpoint }) => endpoint).join(),
      },
      sources: ["apps/dedup-worker/src", ...packages("wire", "service-kit", "flock", "probe")],
      ready: readyAt(url),
    });
    return { service, url };
  };
  const workers = await Promise.all([0, 1, 2].map(worker));

  const apps = [backend, ...[...caches, ...workers].map(({ service }) => service)];
  await Promise.all(apps.map((service) => service.start()));
  const services = store ? [store, ...apps] : apps;
  return { amqpUrl, storeNodes: storeEnv.STORE_NODES, backendUrl, adminToken, caches, workers, services };
}

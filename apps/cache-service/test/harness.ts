import { CacheClient, type CacheClientOptions } from "@flockwork/cache-client";
import { bin, type Child, type Exit, freePort, need, start, stopAll, tempDir } from "@flockwork/testkit";

export interface ServiceOptions {
  /** Without one, broker and workers share the process. */
  readonly command?: "broker" | "worker";
  /** One node or several. Without it the service runs a private store. */
  readonly store?: { readonly port: number } | readonly { readonly port: number }[];
  /** The broker that a worker works for. */
  readonly broker?: Service;
  readonly env?: NodeJS.ProcessEnv;
  /** Wait for /readyz, and not only for /healthz. The default, except for a broker, which has no workers yet. */
  readonly ready?: boolean;
}

/** One cache-service process, which can be stopped and started again on the same ports. */
export class Service {
  child!: Child;
  readonly endpoint: string;
  readonly workerEndpoint: string;
  /** Such as `http://127.0.0.1:9464`. */
  readonly url: string;
  readonly env: NodeJS.ProcessEnv;

  constructor(
    readonly options: ServiceOptions,
    readonly port: number,
    readonly workerPort: number,
    httpPort: number,
  ) {
    const { command, store, broker, env } = options;
    this.endpoint = `tcp://127.0.0.1:${port}`;
    this.workerEndpoint = `tcp://127.0.0.1:${workerPort}`;
    this.url = `http://127.0.0.1:${httpPort}`;
    const nodes = [store ?? []].flat().map((node) => `127.0.0.1:${node.port}`);
    this.env = {
      CACHE_LISTEN: this.endpoint,
      CACHE_HTTP: `127.0.0.1:${httpPort}`,
      CACHE_WORKER_LISTEN: command === "broker" ? this.workerEndpoint : undefined,
      CACHE_BROKER: broker?.workerEndpoint,
      ...(store ? { STORE_NODES: nodes.join() } : { STORE_DATA_DIR: tempDir("store") }),
      ...env,
    };
  }

  async start(): Promise<this> {
    const { command, ready = command !== "broker" } = this.options;
    this.child = start([...bin("cache-service"), ...(command ? [command] : [])], { env: this.env });
    const path = ready ? "/readyz" : "/healthz";
    await this.child.until(`${path} is 200`, async () => (await fetch(this.url + path)).ok, 60_000);
    return this;
  }

  stop(): Promise<Exit> {
    return this.child.stop(30_000);
  }

  async kill(): Promise<void> {
    this.child.killGroup("SIGKILL");
    await this.child.exited;
  }

  async isReady(): Promise<boolean> {
    return (await fetch(`${this.url}/readyz`)).ok;
  }

  /** The sum of the series with this name and at least these labels; 0 when there are none. */
  async metric(name: string, labels: Record<string, string> = {}): Promise<number> {
    const text = await (await fetch(`${this.url}/metrics`)).text();
    const wanted = Object.entries(labels).map(([label, value]) => `${label}="${value}"`);
    return [...text.matchAll(new RegExp(`^${name}(\\{.*\\})? (\\S+)$`, "gm"))]
      .filter(([, found = ""]) => wanted.every((pair) => found.includes(pair)))
      .reduce((sum, [, , value]) => sum + Number(value), 0);
  }
}

/** End what a test file started with `afterAll(stopEverything)`. */
export async function startService(options: ServiceOptions = {}): Promise<Service> {
  if (!options.store && options.command !== "broker") await need("tarantool");
  return new Service(options, await freePort(), await freePort(), await freePort()).start();
}

const clients = new Set<CacheClient>();

/** Its calls wait long enough for a busy machine, unless told otherwise. */
export function connect(
  services: { readonly endpoint: string } | readonly { readonly endpoint: string }[],
  options: CacheClientOptions = {},
): CacheClient {
  const endpoints = [services].flat().map(({ endpoint }) => endpoint);
  const client = new CacheClient({ endpoints, timeoutMs: 20_000, ...options });
  clients.add(client);
  return client;
}

export async function stopEverything(): Promise<void> {
  await Promise.all([...clients].map((client) => client.close()));
  clients.clear();
  await stopAll();
}

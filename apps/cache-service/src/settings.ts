import {
  type Address,
  address,
  duration,
  integer,
  isLoopback,
  list,
  logLevel,
  parseSettings,
  SettingsError,
} from "@flockwork/service-kit";
import { isKey } from "@flockwork/wire";
import { z } from "zod";
import { storeSettings } from "./store/index.js";

const endpoint: z.ZodType<Address, string> = z.string().transform((text, context) => {
  const hostAndPort = text.trim().match(/^tcp:\/\/(.*)$/i)?.[1];
  const parsed = address.safeParse(hostAndPort?.replace(/^\*:/, "0.0.0.0:")).data;
  if (!parsed) context.addIssue("expected tcp://host:port, such as tcp://127.0.0.1:5555");
  return parsed ?? z.NEVER;
});

const key = z.string().trim().refine(isKey, "expected a key of 40 characters from `cache-service keygen`");

const WORKER_ENDPOINT = "tcp://127.0.0.1:5556";

const everyProcess = {
  CACHE_HTTP: address.prefault("127.0.0.1:9464").describe("Where `/metrics`, `/healthz`, `/readyz` and `/admin` are."),
  CACHE_SECRET_KEY: key
    .optional()
    .describe("The service's CURVE secret key, which its worker processes share. Required beyond loopback."),
  CACHE_QUEUE_SIZE: integer(2, 1_000_000)
    .prefault("3000")
    .describe("Messages that may wait for a worker, and calls that may wait for the fetches of one data type."),
  CACHE_DRAIN_TIMEOUT: duration.prefault("25s").describe("How long a stop waits for the requests that were accepted."),
  CACHE_LOG_LEVEL: logLevel.prefault("info").describe("`debug`, `info`, `warn`, `error` or `silent`."),
};

const brokering = {
  CACHE_LISTEN: endpoint.prefault("tcp://127.0.0.1:5555").describe("Where clients connect."),
  CACHE_CLIENT_KEYS: list(key)
    .optional()
    .describe("The public keys of the clients that may connect, separated by commas. Required beyond loopback."),
  CACHE_WORKER_LISTEN: endpoint.optional().describe("Where worker processes connect."),
  CACHE_QUEUE_MB: integer(10, 4096).prefault("32").describe("MiB of messages that may wait for a worker."),
  CACHE_ADMIN_TOKEN: z
    .string()
    .trim()
    .regex(/^[ -~]+$/, "may hold printable ASCII only")
    .min(16, "needs at least 16 characters; `openssl rand -hex 24` makes a good one")
    .optional()
    .describe("The secret that opens `/admin`, which is off without one. At least 16 characters."),
};

const working = {
  CACHE_WORKERS: integer(2, 10_000).prefault("100").describe("Messages that this process works on at a time."),
  CACHE_SOURCES: z.string().optional().describe("The JSON file or module that says where client data comes from."),
};

/** Every setting of each command. --help and docs/cache-settings.md are made from this. */
export const commandSettings = {
  serve: { ...brokering, ...working, ...everyProcess, ...storeSettings },
  broker: {
    ...brokering,
    CACHE_WORKER_LISTEN: endpoint.prefault(WORKER_ENDPOINT).describe("Where worker processes connect."),
    ...everyProcess,
    STORE_NODES: storeSettings.STORE_NODES.describe("The store's nodes as `host:port,...`. Only `/admin` needs them."),
    STORE_PASSWORD: storeSettings.STORE_PASSWORD,
  },
  worker: {
    CACHE_BROKER: endpoint.prefault(WORKER_ENDPOINT).describe("The broker's `CACHE_WORKER_LISTEN`."),
    ...working,
    ...everyProcess,
    CACHE_HTTP: address
      .prefault("127.0.0.1:0")
      .describe("Where `/metrics`, `/healthz` and `/readyz` are. Port 0 takes a free one, which the log names."),
    STORE_NODES: storeSettings.STORE_NODES.describe("The store's nodes as `host:port,...`. Required."),
    STORE_PASSWORD: storeSettings.STORE_PASSWORD,
  },
};

export type Role = keyof typeof commandSettings;

const anySetting = z.object({ ...commandSettings.worker, ...commandSettings.serve });
export type Settings = z.output<typeof anySetting>;

/** An empty variable is an unset one. What a role has no use for keeps its default, whatever the environment says. */
export function readSettings(role: Role, env: NodeJS.ProcessEnv): Settings {
  const own = commandSettings[role];
  const given = Object.fromEntries(Object.entries(env).filter(([name, value]) => name in own && value));
  const settings = parseSettings(anySetting.extend(own), given) as Settings;
  const problem = role === "worker" ? workerProblem(settings) : brokerProblem(role, settings);
  if (problem) throw new SettingsError(problem);
  return settings;
}

function brokerProblem(role: Role, settings: Settings): string | undefined {
  const { CACHE_SECRET_KEY, CACHE_CLIENT_KEYS, CACHE_ADMIN_TOKEN } = settings;
  for (const name of ["CACHE_LISTEN", "CACHE_WORKER_LISTEN"] as const) {
    const host = settings[name]?.host;
    if (host === undefined || isLoopback(host) || CACHE_SECRET_KEY) continue;
    return `${name}: listening beyond loopback needs CACHE_SECRET_KEY and CACHE_CLIENT_KEYS; see \`cache-service keygen\``;
  }
  if (CACHE_SECRET_KEY && !CACHE_CLIENT_KEYS) return "CACHE_CLIENT_KEYS: is required with CACHE_SECRET_KEY";
  if (CACHE_CLIENT_KEYS && !CACHE_SECRET_KEY) return "CACHE_SECRET_KEY: is required with CACHE_CLIENT_KEYS";
  // Worker processes cannot reach a private store, so they would keep their share of the sessions in another.
  if (role === "serve" && settings.CACHE_WORKER_LISTEN) return sharedStoreProblem(settings, "CACHE_WORKER_LISTEN");
  if (role === "broker" && CACHE_ADMIN_TOKEN) return sharedStoreProblem(settings, "the admin page of a broker");
  return undefined;
}

function workerProblem(settings: Settings): string | undefined {
  if (!settings.CACHE_SECRET_KEY && !isLoopback(settings.CACHE_BROKER.host)) {
    return "CACHE_SECRET_KEY: a broker beyond loopback takes only workers that have its secret key";
  }
  return sharedStoreProblem(settings, "a worker process");
}

function sharedStoreProblem({ STORE_NODES }: Settings, who: string): string | undefined {
  if (Array.isArray(STORE_NODES)) return undefined;
  return `STORE_NODES: ${who} needs the host:port of a shared store; \`cache-service store\` runs one`;
}

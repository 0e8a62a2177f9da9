import { address, flag, integer, isLoopback, list, SettingsError } from "@flockwork/service-kit";
import { z } from "zod";

/** Stands in for a password on loopback, as in lua/flockwork/settings.lua. */
const LOOPBACK_PASSWORD = "flockwork";

const password = {
  STORE_PASSWORD: z.string().optional().describe("The password of the store's user. Required beyond loopback."),
};

/** For any Tarantool that we start, the private store included. */
const tarantool = {
  STORE_DATA_DIR: z.string().min(1).prefault("flockwork-data").describe("Where snapshots and logs are kept."),
  STORE_MEMORY_MB: integer(16, 1_000_000).prefault("1024").describe("How much data the store may hold, in MiB."),
  STORE_FSYNC: flag
    .optional()
    .describe("Flush each write to the disk before it is acknowledged. Unset: only in a replica set."),
  TARANTOOL_BIN: z.string().min(1).prefault("tarantool").describe("The Tarantool program to run."),
};

const nodes = z.string().transform((text, context) => {
  if (text.trim().toLowerCase() === "private") return "private" as const;
  const addresses = list(address).safeParse(text).data;
  if (!addresses) context.addIssue('expected host:port,host:port,... or "private"');
  return addresses ?? z.NEVER;
});

/** What a service needs to reach its store, or to run a private one. */
export const storeSettings = {
  STORE_NODES: nodes
    .optional()
    .describe("The store's nodes as `host:port,...`, or `private`, the default while the service is on loopback."),
  ...password,
  ...tarantool,
};

/** What `cache-service store` needs. */
export const storeNodeSettings = {
  STORE_LISTEN: address.prefault("127.0.0.1:3301").describe("Where this node listens."),
  ...password,
  ...tarantool,
  STORE_PEERS: list(address)
    .refine((peers) => peers.length >= 3, "list at least three nodes, this one included")
    .optional()
    .describe("Every node of a replica set as `host:port,...`, this one included. Unset: a single node."),
  STORE_PEER_PASSWORD: z
    .string()
    .optional()
    .describe("The password between the nodes of a set. Required beyond loopback, and not `STORE_PASSWORD`."),
  STORE_HEARTBEAT_MS: integer(50, 10_000)
    .prefault("250")
    .describe("How often peers hear from each other. An election follows four missed heartbeats."),
};

export type StoreSettings = z.output<z.ZodObject<typeof storeSettings>>;

/** The password to use between these hosts. */
export function passwordFor(hosts: readonly { host: string }[], given: string | undefined): string {
  if (given) return given;
  if (hosts.every(({ host }) => isLoopback(host))) return LOOPBACK_PASSWORD;
  throw new SettingsError("STORE_PASSWORD: is required for a store beyond loopback");
}

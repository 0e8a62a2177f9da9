import { createInterface } from "node:readline";
import { pipeline } from "node:stream/promises";
import { createLogger, formatAddress, parseSettings, SettingsError, shutdownSignals } from "@flockwork/service-kit";
import type { Command } from "commander";
import { z } from "zod";
import { backUp, restore } from "./backup.js";
import { openStore } from "./open.js";
import { passwordFor, storeNodeSettings, storeSettings } from "./settings.js";
import type { NodeStatus, Store } from "./store.js";
import { startTarantool, type TarantoolOptions } from "./tarantool.js";

/** How a node asks to be started again. See lua/flockwork/replication.lua. */
const EXIT_TO_RESTART = 75;

/** Adds `store` and its subcommands, and returns the first. A wrong setting is thrown as a SettingsError. */
export function addStoreCommands(program: Command, variables: NodeJS.ProcessEnv): Command {
  const env = Object.fromEntries(Object.entries(variables).filter(([, value]) => value));
  const store = program
    .command("store")
    .description("run one node of the store: Tarantool with the shipped Lua")
    .action(async () => {
      process.exitCode = await runNode(env);
    });
  store
    .command("status")
    .description("show the role, term and lag of each of STORE_NODES; exit 1 unless there is one leader")
    .option("--json", "print JSON")
    .action(({ json }: { json?: boolean }) =>
      withStore(env, async (opened) => {
        console.log(json ? JSON.stringify(opened.nodes()) : formatNodes(opened.nodes()));
        process.exitCode = opened.ready ? 0 : 1;
      }),
    );
  store
    .command("backup")
    .description("write the device links to standard output; sessions and entries are never backed up")
    .action(() => withStore(env, (opened) => pipeline(backUp(opened), process.stdout)));
  store
    .command("restore")
    .description("add the device links of a backup from standard input")
    .action(() =>
      withStore(env, async (opened) => {
        console.log(`Restored ${await restore(opened, createInterface({ input: process.stdin }))} device links.`);
      }),
    );
  return store;
}

async function runNode(env: NodeJS.ProcessEnv): Promise<number> {
  const settings = parseSettings(z.object(storeNodeSettings), env);
  const { drain } = shutdownSignals();
  const options: TarantoolOptions = {
    settings,
    logger: createLogger({ service: "cache-store" }),
    env: {
      STORE_LISTEN: formatAddress(settings.STORE_LISTEN),
      STORE_PASSWORD: passwordFor([settings.STORE_LISTEN, ...(settings.STORE_PEERS ?? [])], settings.STORE_PASSWORD),
      STORE_PEERS: settings.STORE_PEERS?.map(formatAddress).join(),
      STORE_PEER_PASSWORD: settings.STORE_PEER_PASSWORD,
      STORE_HEARTBEAT_MS: String(settings.STORE_HEARTBEAT_MS),
    },
  };
  while (!drain.aborted) {
    const tarantool = startTarantool(options);
    drain.addEventListener("abort", tarantool.stop);
    await tarantool.listening.catch((error) => {
      if (!drain.aborted) throw error;
    });
    const code = await tarantool.exited;
    drain.removeEventListener("abort", tarantool.stop);
    if (code !== EXIT_TO_RESTART) return code;
  }
  return 0;
}

/** Without STORE_NODES, this reaches the node that `cache-service store` starts by default. */
async function withStore(env: NodeJS.ProcessEnv, use: (store: Store) => Promise<void>): Promise<void> {
  const settings = parseSettings(z.object(storeSettings), { STORE_NODES: "127.0.0.1:3301", ...env });
  if (settings.STORE_NODES === "private") {
    throw new SettingsError("STORE_NODES: a private store answers only its own service; give host:port");
  }
  const logger = createLogger({ service: "cache-store", level: "silent" });
  const store = await openStore({ settings, loopbackOnly: false, logger });
  await use(store)
    .finally(() => store.close())
    .catch((error: Error) => {
      console.error(error.message);
      process.exitCode = 1;
    });
}

function formatNodes(nodes: NodeStatus[]): string {
  const mebibytes = (bytes: number): number => Math.round(bytes / 2 ** 20);
  const rows = nodes.map(({ address, role, term, lagSeconds, memoryUsedBytes, memoryLimitBytes, problem = "" }) => {
    const memory = `${mebibytes(memoryUsedBytes)}/${mebibytes(memoryLimitBytes)} MiB`;
    const figures =
      role === "unreachable" ? ["-", "-", "-"] : [`${term}`, `${Math.round(lagSeconds * 1000)} ms`, memory];
    return [address, role, ...figures, problem];
  });
  const table = [["NODE", "ROLE", "TERM", "LAG", "MEMORY", "PROBLEM"], ...rows];
  const width = (column: number): number => Math.max(...table.map((row) => row[column]?.length ?? 0));
  return table
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(width(column) + 2))
        .join("")
        .trimEnd(),
    )
    .join("\n");
}

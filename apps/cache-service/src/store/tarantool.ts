import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { type Logger, SettingsError } from "@flockwork/service-kit";
import type { StoreSettings } from "./settings.js";

const INIT_SCRIPT = fileURLToPath(new URL("../../lua/init.lua", import.meta.url));
/** Killing it loses nothing, since every acknowledged write is in its log. */
const STOP_GRACE_MS = 5000;
const LISTENING = /^the store is listening/;
/** Tarantool quotes a row that it fails to replicate or recover, and that row may be a session. */
const QUOTED_ROW = /(?<=error applying row|error at request): .*/s;

type Level = "info" | "warn" | "error";

export interface Tarantool {
  /** Resolves once it takes connections. Rejects with a SettingsError, which says why, if it ends first. */
  listening: Promise<void>;
  /** Resolves with its exit code, or 1 if a signal ended it. */
  exited: Promise<number>;
  stop(): Promise<number>;
}

export interface TarantoolOptions {
  settings: Pick<StoreSettings, "TARANTOOL_BIN" | "STORE_DATA_DIR" | "STORE_MEMORY_MB" | "STORE_FSYNC">;
  /** The other variables of lua/flockwork/settings.lua. */
  env: Record<string, string | undefined>;
  logger: Logger;
  /** Keeps it from the Ctrl-C that a terminal sends to our whole group. */
  detached?: boolean;
}

/** Runs the shipped Lua. It ends when its standard input closes, so it cannot outlive us, however we end. */
export function startTarantool({ settings, env, logger, detached }: TarantoolOptions): Tarantool {
  const child = spawn(settings.TARANTOOL_BIN, [INIT_SCRIPT], {
    detached,
    stdio: ["pipe", "ignore", "pipe"],
    // Nothing else is inherited: a TT_* variable would configure Tarantool before our script does.
    env: {
      PATH: process.env.PATH,
      STORE_DATA_DIR: settings.STORE_DATA_DIR,
      STORE_MEMORY_MB: String(settings.STORE_MEMORY_MB),
      STORE_FSYNC: settings.STORE_FSYNC?.toString(),
      STORE_SUPERVISED: "true",
      ...env,
    },
  });
  let lastWords = "it gave no reason";
  const exited = once(child, "close").then(
    ([code]) => (code as number | null) ?? 1,
    (error: Error) => {
      lastWords = `TARANTOOL_BIN: cannot run Tarantool; install it, or give its path (${error.message})`;
      return 1;
    },
  );
  const listening = new Promise<void>((resolve, reject) => {
    createInterface({ input: child.stderr }).on("line", (line) => {
      const { level, message: whole } = parseLogLine(line);
      const message = whole.replace(QUOTED_ROW, "");
      if (level === "error") lastWords = explain(message, lastWords);
      if (LISTENING.test(message)) resolve();
      logger[level]({ "log.logger": "tarantool", "store.pid": child.pid }, message);
    });
    void exited.then(() => reject(new SettingsError(`The store did not start. ${lastWords}`)));
  });
  return {
    listening,
    exited,
    stop() {
      child.kill("SIGTERM");
      const timer = setTimeout(() => child.kill("SIGKILL"), STOP_GRACE_MS);
      return exited.finally(() => clearTimeout(timer));
    },
  };
}

/** Tarantool marks as critical what it always wants shown, such as its version. Its fatal errors have their own level. */
const LEVELS: Record<string, Level> = { CRIT: "info", WARN: "warn" };

function parseLogLine(line: string): { level: Level; message: string } {
  try {
    const { level, message, error } = JSON.parse(line);
    if (LISTENING.test(message)) return { level: "info", message };
    return { level: LEVELS[level] ?? "error", message: error ? `${message}: ${error}` : String(message) };
  } catch {
    return { level: "error", message: line };
  }
}

/** Names the setting behind the failures that a first start often meets. */
function explain(message: string, before: string): string {
  if (/Failed to lock WAL directory/i.test(message)) {
    return `STORE_DATA_DIR: another store is using this directory (${message})`;
  }
  if (before.startsWith("STORE_")) return before;
  if (/bind/i.test(message)) return `STORE_LISTEN: cannot listen there; is the port in use? (${message})`;
  if (/Missing mandatory field|Unknown request type/.test(message)) {
    return `TARANTOOL_BIN: cannot read STORE_DATA_DIR, which a newer Tarantool may have written (${message})`;
  }
  return message;
}

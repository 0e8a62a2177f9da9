import { randomBytes } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "@flockwork/service-kit";
import type { Endpoint } from "./connection.js";
import type { StoreSettings } from "./settings.js";
import { startTarantool, type Tarantool } from "./tarantool.js";

const RESTART_PAUSE_MS = 500;

export interface PrivateStore {
  endpoint: Endpoint;
  password: string;
  stop(): Promise<void>;
}

/** A single node on a Unix socket that only this user can reach. It is started again if it dies. */
export async function startPrivateStore(settings: StoreSettings, logger: Logger): Promise<PrivateStore> {
  // Not in the data directory, whose path may be longer than a socket's can be.
  const socketDirectory = await mkdtemp(join(tmpdir(), "flockwork-"));
  const path = join(socketDirectory, "store.sock");
  const password = randomBytes(24).toString("base64url");
  const env = { STORE_LISTEN: `unix/:${path}`, STORE_PASSWORD: password };
  const launch = (): Tarantool => startTarantool({ settings, env, logger, detached: true });

  let tarantool = launch();
  let stopped = false;
  const stop = async (): Promise<void> => {
    stopped = true;
    await tarantool.stop();
    await rm(socketDirectory, { recursive: true, force: true });
  };
  const supervise = async (): Promise<void> => {
    for (await tarantool.exited; !stopped; await tarantool.exited) {
      logger.error("the private store has ended, and is started again");
      await sleep(RESTART_PAUSE_MS);
      if (stopped) return;
      tarantool = launch();
      // What went wrong is in the log already.
      tarantool.listening.catch(() => {});
    }
  };

  try {
    await tarantool.listening;
  } catch (error) {
    await stop();
    throw error;
  }
  void supervise();
  return { endpoint: { path }, password, stop };
}

import { once } from "node:events";
import { defaultLockDir, type FarmEvent, Member } from "@flockwork/probe";
import { createRegistry, shutdownSignals } from "@flockwork/service-kit";
import { serveEndpoints } from "../endpoints.js";
import { openLogs } from "../logs.js";
import type { Invocation } from "../settings/command-line.js";
import { farmOf, readSettings } from "../settings/settings.js";

export async function main(invocation: Invocation): Promise<number> {
  const settings = readSettings(invocation);
  const farm = farmOf(settings);
  const lockDir = settings["lock-dir"] ?? defaultLockDir();
  const { log } = openLogs(settings);
  const onEvent = (event: FarmEvent): void => log.info({ event }, event.type);
  const member = await Member.join({ ...farm, lockDir, role: "responder", onEvent });
  const stopped = once(shutdownSignals().drain, "abort");
  const whyUnready = (): string | undefined => (member.connected ? undefined : "not connected to the broker");
  await serveEndpoints(settings, { logger: log, registry: createRegistry(), whyUnready });
  log.info({ namespace: farm.namespace, lockDir }, "answering probes");
  await stopped;
  await member.close();
  return 0;
}

import { once } from "node:events";
import { defaultLockDir, Member } from "@flockwork/probe";
import { createRegistry, shutdownSignals } from "@flockwork/service-kit";
import { reportFarm } from "../consumer/index.js";
import { serveEndpoints } from "../endpoints.js";
import { openLogs } from "../logs.js";
import type { Invocation } from "../settings/command-line.js";
import { farmOf, readSettings } from "../settings/settings.js";

export async function main(invocation: Invocation): Promise<number> {
  const settings = readSettings(invocation);
  const farm = farmOf(settings);
  const lockDir = settings["lock-dir"] ?? defaultLockDir();
  const { log } = openLogs(settings);
  const registry = createRegistry();
  let member: Member | undefined;
  const onEvent = reportFarm(log, registry, () => member);
  member = await Member.join({ ...farm, lockDir, role: "responder", onEvent });
  const stopped = once(shutdownSignals().drain, "abort");
  const whyUnready = (): string | undefined => (member.connected ? undefined : "not connected to the broker");
  await serveEndpoints(settings, { logger: log, registry, whyUnready });
  log.info({ namespace: farm.namespace, lockDir }, "answering probes");
  await stopped;
  await member.close();
  return 0;
}

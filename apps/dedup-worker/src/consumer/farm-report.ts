import type { FarmEvent, Holder, Member } from "@flockwork/probe";
import type { Logger } from "@flockwork/service-kit";
import type { Registry } from "prom-client";
import { MetricMaker } from "./metrics.js";

export type Level = "debug" | "info" | "warn" | "error";
export type Who = Pick<Partial<Holder>, "host" | "pid" | "since" | "member" | "run" | "state">;

/** A member that we cannot read says much, and always the same. */
const UNREADABLE_LOG_EVERY_MS = 10_000;

/** Returns the `onEvent` that logs and counts what happens to a member. */
export function reportFarm(
  log: Logger,
  registry: Registry,
  member: () => Member | undefined,
): (event: FarmEvent) => void {
  const make = new MetricMaker(registry);
  make.gauge("members", "Members of the farm that this one knows of, itself included.", () => member()?.members ?? 0);
  make.gauge("broker_connected", "1 while the broker is in reach and has not blocked this member.", () =>
    member()?.connected ? 1 : 0,
  );
  const silent = make.counter("silent_members", "Members that stayed silent through a whole probe timeout.");
  const overlaps = make.counter("overlaps", "Runs here that were found to overlap a run of the same key elsewhere.");
  const unreadable = make.counter("unreadable_messages", "Probes and answers that were malformed or too new.");
  const lockErrors = make.counter("lock_dir_errors", "Failures to read or write the lock directory.");
  let quietUntil = 0;

  function account(event: FarmEvent): [level: Level, text: string, fields?: object] {
    switch (event.type) {
      case "connected":
        return ["info", `Connected to ${event.broker}`];
      case "disconnected":
        return ["warn", `Lost the broker, reconnecting: ${event.reason}`];
      case "blocked":
        return ["warn", `The broker has an alarm (${event.reason}); keyed jobs wait`];
      case "unblocked":
        return ["info", "The broker's alarm has cleared"];
      case "ready":
        return ["info", "Called the roll", { members: event.members }];
      case "stalled":
        return ["warn", `Out of touch with the broker for ${Math.round(event.forMs)} ms; keyed jobs wait`];
      case "silent":
        silent.inc();
        return ["warn", "A member stayed silent, and counts as gone", { member: event.member }];
      case "overlap":
        overlaps.inc();
        return ["warn", "The job also ran on another host", { key: event.ours.key, holder: who(event.theirs) }];
      case "unreadable": {
        unreadable.inc();
        const level = performance.now() < quietUntil ? "debug" : "warn";
        if (level === "warn") quietUntil = performance.now() + UNREADABLE_LOG_EVERY_MS;
        return [level, `Cannot read a probe or answer: ${event.reason}`, { member: event.member }];
      }
      case "lock-dir-error":
        lockErrors.inc();
        return ["error", event.reason];
    }
  }

  return (event) => {
    const [level, text, fields] = account(event);
    log[level]({ "event.action": event.type, ...fields }, text);
  };
}

/** A holder, as the log shows it. */
export function who({ state, host, pid, since, member, run }: Who): object {
  const outside = state === "outside" || undefined;
  return { host, pid, since: since === undefined ? undefined : new Date(since).toJSON(), member, run, outside };
}

import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { CacheClient, CacheError } from "@flockwork/cache-client";
import { until } from "@flockwork/testkit";

const ttlMs = 3_600_000;
const USERS = 12;

/** One call on one session. `revision` is what an update or a read returned, and 0 for a session that is gone. */
interface Event {
  call: "update" | "read" | "destroy";
  revision?: number;
  failure?: CacheError;
}

/** Users who log in, save, read and log out without end, each call after the one before, and write down what happens. */
export class Load {
  readonly failures: CacheError[] = [];
  /** When each acknowledged write began and ended. */
  private readonly writes: { beganAt: number; endedAt: number }[] = [];
  private readonly histories = new Map<string, Event[]>();
  private readonly users: Promise<void>[];
  private stopped = false;

  constructor(private readonly cache: CacheClient) {
    this.users = Array.from({ length: USERS }, () => this.user());
  }

  /** Resolves with how long it took, from now, until a write that began after now was acknowledged. */
  async nextWriteMs(): Promise<number> {
    const since = performance.now();
    const write = await until("a write", () => this.writes.find(({ beganAt }) => beganAt > since));
    return write.endedAt - since;
  }

  /** Stops, reads every session once more, and returns each history that a single correct store could not have given. */
  async check(): Promise<{ sessions: number; violations: Event[][] }> {
    this.stopped = true;
    await Promise.all(this.users);
    for (const ids = [...this.histories.keys()]; ids.length > 0; ) {
      await Promise.all(ids.splice(0, 500).map((id) => this.read(id)));
    }
    return {
      sessions: this.histories.size,
      violations: [...this.histories.values()].filter((events) => !possible(events)),
    };
  }

  private async user(): Promise<void> {
    const { sessions } = this.cache;
    for (let round = 0; !this.stopped; round++) {
      const id = round % 3 === 0 ? randomUUID() : undefined;
      const made = await this.write(() => sessions.create({ id, clientId: "client", data: 0, ttlMs })).catch(() => {});
      await sleep(10);
      if (!made) continue;
      this.histories.set(made.id, []);
      const update = () => this.record(made.id, "update", () => this.write(() => sessions.update(made.id, round)));
      await update();
      await this.read(made.id);
      await update();
      if (round % 2 === 0) continue;
      await this.record(made.id, "destroy", () => this.write(() => sessions.destroy(made.id)).then(() => undefined));
      await update();
      await this.read(made.id);
    }
  }

  private read(id: string): Promise<void> {
    return this.record(id, "read", () => this.cache.sessions.get(id));
  }

  private async write<Result>(call: () => Promise<Result>): Promise<Result> {
    const beganAt = performance.now();
    const result = await call().catch((error) => {
      if (error.code !== "SESSION_GONE") this.failures.push(error);
      throw error;
    });
    this.writes.push({ beganAt, endedAt: performance.now() });
    return result;
  }

  private async record(id: string, call: Event["call"], run: () => Promise<{ revision: number } | undefined>) {
    const event = await run().then(
      (result): Event => ({ call, revision: result?.revision ?? 0 }),
      (failure): Event => (failure.code === "SESSION_GONE" ? { call, revision: 0 } : { call, failure }),
    );
    if (call === "read" && event.failure) this.failures.push(event.failure);
    this.histories.get(id)?.push(event);
  }
}

/** A write whose outcome is unknown may land at any later time, but once. */
function possible(events: Event[]): boolean {
  let [revision, unknownUpdates, mayBeGone] = [1, 0, false];
  for (const { call, revision: seen = 0, failure } of events) {
    if (failure) {
      if (failure.outcome === "unknown" && call === "update") unknownUpdates++;
      if (failure.outcome === "unknown" && call === "destroy") mayBeGone = true;
    } else if (call === "destroy" || (seen === 0 && mayBeGone)) {
      [revision, mayBeGone] = [0, true];
    } else {
      const landedMeanwhile = seen - revision - (call === "update" ? 1 : 0);
      if (revision === 0 || landedMeanwhile < 0 || landedMeanwhile > unknownUpdates) return false;
      [revision, unknownUpdates] = [seen, unknownUpdates - landedMeanwhile];
    }
  }
  return true;
}

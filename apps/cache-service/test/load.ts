import type { CacheClient } from "@flockwork/cache-client";
import { until } from "@flockwork/testkit";

/** Callers that each count up a counter and a session's revision, so that a write lost or applied twice shows. */
export function startLoad(cache: CacheClient, callers = 20) {
  const ttlMs = 600_000;
  const problems: string[] = [];
  const rounds = new Array<number>(callers).fill(0);
  let running = true;

  async function caller(index: number): Promise<void> {
    const { id: sessionId } = await cache.sessions.create({ data: 0, ttlMs });
    for (let round = 1; running; rounds[index] = round++) {
      const count = await cache.entries.increment("count", 1, { ttlMs, sessionId });
      await cache.sessions.update(sessionId, round, { ifRevision: round });
      const data = (await cache.sessions.get(sessionId))?.data;
      if (count !== round || data !== round) throw new Error(`round ${round} counted ${count} and read ${data}`);
    }
  }
  const done = rounds.map((_, index) =>
    caller(index).catch((error) => problems.push(`${error.code}: ${error.message}`)),
  );

  return {
    /** Resolves once every caller has got further. */
    async progress(): Promise<void> {
      const before = [...rounds];
      await until(
        "every caller goes on",
        () => problems.length > 0 || before.every((n, i) => Number(rounds[i]) > n + 3),
      );
    },
    async stop(): Promise<string[]> {
      running = false;
      await Promise.all(done);
      return problems;
    },
  };
}

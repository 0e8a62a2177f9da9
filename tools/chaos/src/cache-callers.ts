import { randomUUID } from "node:crypto";
import { type CacheClient, CacheError } from "@flockwork/cache-client";

const CALLERS_OF_A_KIND = 8;
const ttlMs = 3_600_000;

/** Two front servers at work. Each caller knows what it must read next, and so checks the cache as it goes. */
export class CacheCallers {
  readonly counts = { logins: 0, increments: 0, payments: 0 };
  readonly violations: string[] = [];
  private readonly callers: Promise<void>[] = [];
  private running = true;

  constructor(
    private readonly one: CacheClient,
    private readonly other: CacheClient,
    private readonly balances: Map<string, number>,
  ) {
    for (let n = 0; n < CALLERS_OF_A_KIND; n++) {
      this.callers.push(
        this.repeat("logins", (round) => this.logInAndOut(`client${n}`, round)),
        this.repeat("increments", (round) => this.count(`counter${n}`, round)),
        this.repeat("payments", (round) => this.pay(`client${n}`, round)),
      );
    }
  }

  async stop(): Promise<void> {
    this.running = false;
    await Promise.all(this.callers);
    await Promise.all([this.one.close(), this.other.close()]);
  }

  /** A caller stops at its first surprise, since it no longer knows what to expect. */
  private async repeat(kind: keyof CacheCallers["counts"], step: (round: number) => Promise<void>): Promise<void> {
    try {
      for (let round = 1; this.running; round++, this.counts[kind]++) await step(round);
    } catch (error) {
      const failed = error instanceof CacheError ? `C5, a call failed with ${error.code}: ` : "";
      this.violations.push(`${failed}${(error as Error).message} (${kind})`);
    }
  }

  private async logInAndOut(clientId: string, round: number): Promise<void> {
    const { one, other } = this;
    const { id } = await one.sessions.create({ clientId, data: 0, ttlMs, id: round % 2 ? randomUUID() : undefined });
    await one.sessions.update(id, round, { ifRevision: 1 });
    expect("C1, a session read elsewhere", (await other.sessions.get(id))?.data, round);
    await one.entries.set("code", round, { sessionId: id, ttlMs });
    const taken = await Promise.all([one, other].map(({ entries }) => entries.take("code", { sessionId: id })));
    expect("C5, takers of a one-time code", taken.filter((code) => code === round).length, 1);
    const lateSave = other.sessions.update(id, -1).catch((error: CacheError) => {
      if (error.code !== "SESSION_GONE") throw error;
    });
    await Promise.all([lateSave, one.sessions.destroy(id)]);
    expect("C2, a session after logout", await other.sessions.get(id), undefined);
  }

  /** Their timeouts differ, so the two travel apart. */
  private async count(key: string, round: number): Promise<void> {
    const sums = await Promise.all(
      [30_000, 60_000].map((timeoutMs) => this.one.entries.increment(key, 1, { ttlMs, timeoutMs })),
    );
    expect("C5, two increments in a row", sums.join(), [2 * round - 1, 2 * round].join());
  }

  private async pay(clientId: string, round: number): Promise<void> {
    const { one, other } = this;
    const invalidated = async (): Promise<void> => {
      await other.clientData.get(clientId, "balance");
      this.balances.set(clientId, round);
      await one.clientData.invalidate(clientId, "balance");
      expect("C4, a balance after invalidate", (await other.clientData.get(clientId, "balance")).value, round);
    };
    // The forced fetch has usually read the old balance by the time that it changes.
    await Promise.all([one.clientData.get(clientId, "balance", { maxAgeMs: 0 }), invalidated()]);
  }
}

function expect(what: string, found: unknown, wanted: unknown): void {
  if (found !== wanted) throw new Error(`${what}: ${JSON.stringify(found)} and not ${JSON.stringify(wanted)}`);
}

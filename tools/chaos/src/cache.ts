import { setTimeout as sleep } from "node:timers/promises";
import { CacheClient } from "@flockwork/cache-client";
import { CacheCallers } from "./cache-callers.js";
import { type Member, startCacheFleet } from "./cache-fleet.js";
import type { Scenario } from "./scenario.js";

const faults: Record<string, (member: Member, outage: () => Promise<void>) => Promise<void>> = {
  async restart(member, outage) {
    await member.stop();
    await outage();
    await member.start();
  },
  async kill(member, outage) {
    await member.kill();
    await outage();
    await member.start();
  },
  async freeze(member, outage) {
    member.signal("SIGSTOP");
    await outage();
    member.signal("SIGCONT");
  },
  async partition({ link }, outage) {
    link.freeze();
    await outage();
    link.heal();
  },
  async "cut in mid-reply"({ link }, outage) {
    link.cutAfter(100);
    await outage();
    link.heal();
  },
};

/** One fault at a time, each well inside the callers' timeout, so that a call which fails breaks a promise too. */
export const scenario: Scenario = async ({ durationMs, random, say }) => {
  const pick = <Item>(items: readonly Item[]): Item => items[random(0, items.length - 1)] as Item;
  const fleet = await startCacheFleet();
  const connect = (): CacheClient => new CacheClient({ endpoints: fleet.endpoints, timeoutMs: 30_000 });
  const callers = new CacheCallers(connect(), connect(), fleet.balances);
  let injected = 0;
  try {
    for (const end = performance.now() + durationMs; performance.now() < end; injected++) {
      await sleep(random(100, 800));
      const member = pick(fleet.members);
      const [name, fault] = pick(Object.entries(faults));
      const outageMs = random(0, 3000);
      say(`${member.name}: ${name}, for ${outageMs} ms`);
      await fault(member, () => sleep(outageMs));
    }
  } finally {
    await callers.stop();
    await fleet.close();
  }
  return { counts: { faults: injected, ...callers.counts }, violations: callers.violations };
};

import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { cpuMs } from "@flockwork/testkit";
import { cleanUp } from "../clean-up.js";
import { check, inTurn, type Pace, type Sample, timeMs } from "../measure.js";
import { launchRival, startRedis } from "../rivals/redis.js";
import type { Row } from "../row.js";
import { broker, Farm } from "./farm.js";

/** The body, which comes as the last argument, becomes the shell's unused $0. */
const sleeping = (seconds: number): string => `--executable=sh -c "exec sleep ${seconds}"`;
const unkeyed = "--key=none";

/** From kill -9 of a holder, at least a second into its job, until another process has the job. */
export async function* takeover({ quick }: Pace): AsyncGenerator<Row> {
  if (quick) return;
  const farm = await Farm.start(1, sleeping(600));
  farm.send("long");
  let [running] = await farm.next("job-started");
  const killWorker = async (): Promise<Sample> => {
    await farm.addWorker();
    running?.worker.kill("SIGKILL");
    const value = await timeMs(async () => {
      [running] = await farm.next("job-started");
    });
    return { value: value / 1000 };
  };
  const { port } = await startRedis();
  let keys = 0;
  const killMutexHolder = async (): Promise<Sample> => {
    const holder = launchRival("mutex-main", port, ++keys);
    await holder.waitFor(/acquired/);
    const successor = launchRival("mutex-main", port, keys);
    await sleep(1000);
    holder.kill("SIGKILL");
    return { value: (await timeMs(() => successor.waitFor(/acquired/))) / 1000 };
  };
  const [ours, samples] = await inTurn(3, killWorker, killMutexHolder);
  const rival = { name: "redis-semaphore at its defaults", samples };
  yield { work: "Takeover after kill -9", unit: "s", ours, rival, target: { ratio: 3.5 } };
}

export async function* jobs(pace: Pace): AsyncGenerator<Row> {
  const slow = [sleeping(0.3), "--concurrency=4"];
  const [locked, unlocked, lockedFarm, unlockedFarm] = await Promise.all([
    Farm.start(1, "--executable=true"),
    Farm.start(1, "--executable=true", unkeyed),
    Farm.start(3, ...slow),
    Farm.start(3, ...slow, unkeyed),
  ]);
  const count = pace.quick ? 50 : 400;
  const [ours, samples] = await inTurn(pace.rounds, shortJobs(locked, count), shortJobs(unlocked, count));
  const rival = { name: "the same worker without keys", samples };
  yield { work: "Short jobs through one worker", unit: "/s", ours, rival, target: { ratio: 0.8 } };

  const [wasted, wastedUnlocked] = await inTurn(pace.rounds, repeats(lockedFarm), repeats(unlockedFarm));
  const without = { name: "the same farm without keys", samples: wastedUnlocked };
  yield { work: "Run time spent on duplicates", unit: "%", ours: wasted, rival: without, target: { atMost: 0 } };
}

export const shortJobs = (farm: Farm, count: number) => async (): Promise<Sample> => {
  const elapsedMs = await timeMs(async () => {
    for (let index = 0; index < count; index++) farm.send(randomUUID());
    for (const { outcome } of await farm.next("job-ended", count)) check(outcome === "done", "the job is done");
  });
  return { value: (count * 1000) / elapsedMs };
};

/** Nine jobs, and a copy of one of them while it runs: the share of all run time that went into second runs. */
const repeats = (farm: Farm) => async (): Promise<Sample> => {
  const ids = Array.from({ length: 9 }, () => randomUUID());
  const seen = new Set<string | undefined>();
  const seconds = { all: 0, repeated: 0 };
  let settled = 0;
  farm.on("duplicate-skipped", () => settled++);
  farm.on("job-ended", ({ key, messageId, seconds: ran = 0 }) => {
    settled++;
    seconds.all += ran;
    if (seen.has(key ?? messageId)) seconds.repeated += ran;
    seen.add(key ?? messageId);
  });
  for (const id of ids) farm.send(id);
  await farm.next("job-started", ids.length);
  farm.send(ids[8] as string);
  while (settled <= ids.length) await farm.next("job-ended");
  farm.removeAllListeners();
  check(seen.size === ids.length, "every job ran");
  return { value: (100 * seconds.repeated) / seconds.all };
};

/** The broker's CPU while jobs run, before and after each has lost its delivery and had its message parked. */
export async function* parked({ quick }: Pace): AsyncGenerator<Row> {
  // A worker holds up to 64 copies in memory. Any more go round the parking queue.
  for (const perWorker of [50, 100]) {
    yield await parkedLoad(quick ? 200 : 2000, perWorker, quick ? 5000 : 10_000);
    await cleanUp();
  }
}

async function parkedLoad(count: number, perWorker: number, windowMs: number): Promise<Row> {
  const rabbit = await broker();
  const farm = await Farm.start(count / perWorker, sleeping(600), `--concurrency=${perWorker}`);
  for (let index = 0; index < count; index++) farm.send(`long-${index}`);
  await farm.next("job-started", count);
  let restarted = 0;
  farm.on("job-started", () => restarted++);
  const brokerLoad = async (): Promise<Sample> => {
    const before = cpuMs(rabbit.child.pid);
    await sleep(windowMs);
    return { value: (100 * (cpuMs(rabbit.child.pid) - before)) / windowMs };
  };
  const [samples] = await inTurn(2, brokerLoad);
  await rabbit.ctl("close_all_connections", "benchmark");
  await brokerLoad();
  const [ours] = await inTurn(3, brokerLoad);
  check(restarted === 0, `no job starts again, but ${restarted} did`);
  const rival = { name: "the same jobs before parking", samples };
  return {
    work: `Broker CPU, of one core: ${count} parked jobs on ${count / perWorker} workers`,
    unit: "%",
    ours,
    rival,
  };
}

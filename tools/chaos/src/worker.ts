import { spawnSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { isRunning, need, type Rabbit, startRabbit, tempDir, until } from "@flockwork/testkit";
import { connect } from "amqplib";
import type { Conditions, Scenario } from "./scenario.js";
import { Host, queue } from "./worker-host.js";
import { Ledger } from "./worker-ledger.js";

const hostCount = 4;
const settleMs = 120_000;

export const scenario: Scenario = async (conditions) => {
  await need("flock");
  const rabbit = await startRabbit();
  const dir = tempDir("chaos");
  const ledger = new Ledger(dir);
  const hosts = await Promise.all(
    Array.from({ length: hostCount }, (_, n) => Host.start(`host-${n + 1}`, rabbit.port, dir, ledger.command)),
  );
  const deadline = performance.now() + conditions.durationMs;
  const [faults, copies] = await Promise.all([
    injectFaults(conditions, deadline, rabbit, hosts, ledger),
    sendJobs(conditions, deadline, rabbit, ledger),
  ]);
  conditions.say("no more faults; waiting for the last jobs");
  await until("every job is done", () => ledger.read().lost.length === 0, settleMs).catch(() => {});
  await Promise.all(hosts.map((host) => host.close()));
  await rabbit.stop();

  const { sent, done, runs, lost, overlapped } = ledger.read();
  return {
    counts: { faults, sent, "extra copies": copies, runs, done, lost: lost.length, overlapped: overlapped.length },
    violations: [
      ...lost.map((job) => `L1: job ${job} was lost`),
      ...overlapped.map((job) => `L2: job ${job} started while its key was running`),
      ...hosts.flatMap((host) => host.surprises),
    ],
  };
};

/** Sends new jobs, copies of them, and other work under the same key. Resolves with the number of copies. */
async function sendJobs({ random }: Conditions, deadline: number, rabbit: Rabbit, ledger: Ledger): Promise<number> {
  let copies = 0;
  for (let key = 1; performance.now() < deadline; await sleep(200)) {
    const connection = await connect(rabbit.url).catch(() => undefined);
    if (!connection) continue;
    connection.on("error", () => {});
    try {
      const channel = (await connection.createConfirmChannel()).on("error", () => {});
      const send = async (messageId: string, body: string): Promise<void> => {
        channel.sendToQueue(queue, Buffer.from(body), { messageId, persistent: true });
        await channel.waitForConfirms();
        ledger.confirm(body);
      };
      for (; performance.now() < deadline; await sleep(random(100, 500))) {
        const id = String(key++);
        // Some jobs are long enough to outlast a restart of the broker.
        const body = Ledger.body(id, random(1, 15) === 1 ? random(5000, 20_000) : random(0, 1500));
        await send(id, body);
        for (let count = random(-2, 2); count > 0; count--, copies++) await send(id, body);
        if (random(1, 10) === 1) await send(id, Ledger.body(`${id}-again`, random(0, 500)));
      }
    } catch {
      // The broker went away. A message that it did not confirm is not counted as sent.
    }
    await connection.close().catch(() => {});
  }
  return copies;
}

/** Resolves with the number of faults. */
async function injectFaults(
  { random, say }: Conditions,
  deadline: number,
  rabbit: Rabbit,
  hosts: readonly Host[],
  ledger: Ledger,
): Promise<number> {
  const killJob = (): void => {
    const pid = ledger.read().unfinishedPids.findLast(isRunning);
    // Unlike process.kill, this does not mind a job that has just ended.
    if (pid) spawnSync("sh", ["-c", `kill -9 ${pid}`]);
  };
  // Drawn before anything waits, so that the seed alone decides the order of the faults.
  const plan = Array.from({ length: 10_000 }, () => ({
    host: hosts[random(0, hosts.length - 1)] as Host,
    roll: random(0, 9),
    pauseMs: random(1000, 4000),
  }));
  let count = 0;
  for (; performance.now() < deadline; count++) {
    const { host, roll, pauseMs } = plan[count % plan.length] as (typeof plan)[number];
    const faults: [upTo: number, what: string, cause: () => unknown][] = [
      [2, `kill -9 of the worker on ${host.name}`, () => host.restart("SIGKILL")],
      [3, `SIGTERM to the worker on ${host.name}`, () => host.restart("SIGTERM")],
      [5, "kill -9 of a job", killJob],
      [7, `${host.name} loses its connections`, () => host.dropConnections()],
      [8, "the broker restarts", () => rabbit.restart()],
      [9, "the broker crashes", () => rabbit.restart("SIGKILL")],
    ];
    const [, what, cause] = faults.find(([upTo]) => roll <= upTo) as (typeof faults)[number];
    await sleep(pauseMs);
    say(what);
    await cause();
  }
  return count;
}

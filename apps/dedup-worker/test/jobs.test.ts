import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  bin,
  freePort,
  isRunning,
  memoryBytes,
  need,
  type Rabbit,
  readmeExample,
  start,
  startProxy,
  startRabbit,
  tempDir,
  until,
} from "@flockwork/testkit";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { Farm, type Run } from "./farm.js";

let rabbit: Rabbit;
beforeAll(async () => {
  rabbit = await startRabbit();
});
afterAll(() => rabbit.stop());

/**
 * On its first run, starts a child, one with an empty environment, one in its own session, one with an empty
 * environment in its own process group, and one that ignores TERM.
 */
const startFamily = `if [ ! -e "$dir/family" ]; then
  sleep 600 & a=$!; env -i sleep 600 & b=$!; setsid sleep 600 >/dev/null 2>&1 & c=$!
  env -i timeout 600 sleep 600 & e=$!
  (trap '' TERM; echo >"$dir/stubborn"; exec sleep 600) & d=$!
  until [ -e "$dir/stubborn" ]; do sleep 0.01; done
  echo $$ $a $b $c $e $d >"$dir/family"
else
  for pid in $(cat "$dir/family"); do grep -s '^State:.[^Z]' /proc/$pid/status; done >"$dir/survivors"; exit 0
fi`;

async function family(farm: Farm): Promise<number[]> {
  const line = await until("the job starts its children", () => readFileSync(join(farm.dir, "family"), "utf8"));
  return line.trim().split(" ").map(Number);
}

const childrenOf = (pid: number) =>
  readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean).map(Number);
const watchdogOf = (pid: number) =>
  childrenOf(pid).find((child) => readFileSync(`/proc/${child}/cmdline`, "utf8").includes("job-watchdog"));

describe("L3: lock and job end together", () => {
  test.each(["the worker", "the job", "both"])("kill -9 of %s: it runs again within 2.5 s, alone", async (victim) => {
    const farm = new Farm(rabbit, { "probe-timeout": undefined, "retry-delay": undefined });
    const workers = await Promise.all([farm.worker(), farm.worker()]);
    await farm.send("key", `${startFamily}; hold`);
    const first = await farm.started("key");
    await family(farm);

    const killedAt = Date.now();
    if (victim !== "the worker") process.kill(first.pid, "SIGKILL");
    if (victim !== "the job") workers.find(({ name }) => name === first.worker)?.killGroup();

    const second = await farm.ended("key", 2);
    expect(second.startedAt - killedAt).toBeLessThan(2500);
    expect(second.redelivered).toBe(true);
    expect(readFileSync(join(farm.dir, "survivors"), "utf8")).toBe("");
  });

  test("a watchdog that is killed is replaced, and the next one also removes the job's input files", async () => {
    const farm = new Farm(rabbit);
    const scratch = tempDir();
    const executable = `sh -c 'dir=${farm.dir}; eval "$(cat)"'`;
    const worker = await farm.worker({ pipe: true, executable }, { env: { TMPDIR: scratch } });
    await farm.send("key", `${startFamily}; wait`);
    const pids = await family(farm);
    const watchdog = watchdogOf(worker.pid) as number;
    process.kill(watchdog, "SIGKILL");
    await until("there is a new watchdog", () => (watchdogOf(worker.pid) ?? watchdog) !== watchdog);
    await worker.get("/healthz");
    expect(readdirSync(scratch)).toHaveLength(2);

    worker.kill("SIGKILL");
    await until("all is gone", () => !pids.some(isRunning) && readdirSync(scratch).length === 0);
  });

  test.each(["short", "long"])("what a %s job leaves running is ended before its key is free", async (length) => {
    const farm = new Farm(rabbit, { "kill-after": "300ms", concurrency: 2, "on-duplicate": "defer" });
    const worker = await farm.worker({ "recheck-interval": "100ms" });
    await farm.send("key", `${startFamily}; sleep ${length === "long" ? 2.2 : 0}`);
    await family(farm);
    await farm.send("key", startFamily);
    await farm.ended("key", 2);
    expect(readFileSync(join(farm.dir, "survivors"), "utf8")).toBe("");
    await worker.waitFor(/left processes running/);
  });

  test("--job-timeout sends TERM, then KILL, and the job has failed even if it exits with 0", async () => {
    const farm = new Farm(rabbit, { "job-timeout": "2s", "kill-after": "1s", "strict-exit-code": true });
    const worker = await farm.worker();
    await farm.send("key", `trap 'exit 0' TERM; ${startFamily}; wait`);
    const [, ...children] = await family(farm);

    const first = await farm.ended("key");
    await until("the children that heed TERM end", () => !children.slice(0, -1).some(isRunning));
    expect(isRunning(children.at(-1) as number)).toBe(true);

    const second = await farm.ended("key", 2);
    expect(second.startedAt - (first.endedAt as number)).toBeGreaterThan(900);
    expect(second.attempt).toBe(2);
    expect(readFileSync(join(farm.dir, "survivors"), "utf8")).toBe("");
    expect(worker.output).toContain("--job-timeout");
    expect(worker.ended).toBe(false);
  });
});

describe("SIGTERM", () => {
  async function drainingWorker(script: string) {
    const farm = new Farm(rabbit, { concurrency: 3 });
    const worker = await farm.worker();
    await farm.send("a", script);
    await farm.send("b", script);
    const runs: Run[] = [await farm.started("a"), await farm.started("b")];
    worker.kill("SIGTERM");
    await worker.until("it is not ready", async () => (await worker.get("/readyz")).status === 503);
    return { farm, worker, runs };
  }

  test("takes no more jobs, lets running ones end, settles them and exits with 0", async () => {
    const { farm, worker } = await drainingWorker("hold");
    await farm.send("late");
    expect((await worker.get("/healthz")).ok).toBe(true);
    farm.release();
    expect(await worker.exited).toEqual({ code: 0, signal: null });
    expect(farm.runs().map(({ code }) => code)).toEqual([0, 0]);
    await until("only the late job is queued", async () => (await farm.depth()) === 1);
  });

  test("a second one stops the jobs and requeues them", async () => {
    const { farm, worker, runs } = await drainingWorker("trap 'exit 0' TERM; hold");
    worker.kill("SIGTERM");
    expect((await worker.exited).code).toBe(0);
    expect(runs.some(({ pid }) => isRunning(pid))).toBe(false);
    await until("both are queued", async () => (await farm.depth()) === 2);
  });
});

test("a worker with no terminal ignores SIGHUP, as nohup promises, and the user signals", async () => {
  const farm = new Farm(rabbit);
  const worker = await farm.worker();
  for (const signal of ["SIGHUP", "SIGUSR1", "SIGUSR2"] as const) worker.kill(signal);
  await farm.send("after");
  await worker.waitFor(/job-ended/);
  expect(worker.stderr).toBe("");
});

test("a job inherits the environment, less the worker's own secrets", async () => {
  const farm = new Farm(rabbit);
  await farm.worker({}, { env: { DEDUP_URL: rabbit.url, DEDUP_TLS_PASSPHRASE: "hunter2", APP_MODE: "live" } });
  await farm.send("key", 'env >"$dir/env"');
  await farm.ended("key");
  const names = readFileSync(join(farm.dir, "env"), "utf8").match(/^(APP_MODE|AMQP_URL|DEDUP_(?!JOB_)\w+)(?==)/gm);
  expect(names?.sort()).toEqual(["AMQP_URL", "APP_MODE"]);
});

describe("output", () => {
  test.each([false, true])("gigabytes leave memory flat, with --output=%s", async (output) => {
    const farm = new Farm(rabbit);
    // Log files stand in for a console, which this test would otherwise have to read.
    const configuration = farm.file("logs.conf", "[logs]\ninfo=/dev/null\nerror=/dev/null");
    const worker = await farm.worker(
      output ? { output, configuration, "web.listen-address": `127.0.0.1:${await freePort()}` } : {},
    );
    const before = memoryBytes(worker.pid, "peak");
    await farm.send("loud", "head -c 1G /dev/zero; head -c 1G /dev/zero >&2");
    expect((await farm.ended("loud", 1, 100_000)).code).toBe(0);
    expect(memoryBytes(worker.pid, "peak") - before).toBeLessThan(100e6);
  });

  test("a console that nobody reads holds the job back, and not the worker", async () => {
    const farm = new Farm(rabbit, { output: true });
    const worker = await farm.worker();
    worker.process.stdout.pause();
    await farm.send("loud", 'head -c 8M /dev/zero; echo "<end>"');
    const { pid } = await farm.started("loud");
    const isWaiting = (child: number) => readFileSync(`/proc/${child}/wchan`, "utf8").includes("pipe_write");
    await until("the job waits", () => childrenOf(pid).some(isWaiting));
    expect((await worker.get("/healthz")).ok).toBe(true);
    worker.process.stdout.resume();
    await worker.waitFor(/<end>/);
    expect(worker.stdout.replace(/[^\0]+/g, "")).toHaveLength(8 * 1024 * 1024);
  });

  test("a failed job's last output is logged, and a good job's is not", async () => {
    const farm = new Farm(rabbit, { "retry-delay": "1m" });
    const worker = await farm.worker();
    await farm.send("good", "echo all is well");
    await farm.send("bad", "seq 100000; echo out >/dev/stdout; echo err >/dev/stderr; exit 1");
    await worker.waitFor(/100000\\nout\\nerr\\n/);
    expect(worker.output).not.toContain("all is well");
    expect(worker.output.length).toBeLessThan(50_000);
  });
});

test("jobs leave no descriptor or file behind", async () => {
  const farm = new Farm(rabbit);
  const scratch = tempDir();
  const executable = `sh -c 'cat >>${farm.dir}/done'`;
  const worker = await farm.worker({ pipe: true, output: true, executable }, { env: { TMPDIR: scratch } });
  const openAfter = async (count: number) => {
    await farm.channel((channel) => {
      for (let n = 0; n < 50; n++) channel.sendToQueue(farm.queue, Buffer.from("x"), { messageId: `${count}-${n}` });
    });
    await until("all ran", () => readFileSync(join(farm.dir, "done")).length === count);
    await until("their files are gone", () => readdirSync(scratch).length === 0);
    return readdirSync(`/proc/${worker.pid}/fd`).length;
  };
  const first = await openAfter(50);
  expect(await openAfter(100)).toBeLessThan(first + 10);
});

test("ids that differ only past 53 bits, or in bytes that are not UTF-8, are distinct keys, on a retry too", async () => {
  const script = Buffer.from('[ "$DEDUP_JOB_ATTEMPT" = 2 ] && hold');
  const [byHeader, byId] = [new Farm(rabbit, { key: "header:id" }), new Farm(rabbit)];
  await Promise.all([byHeader.worker({ concurrency: 4 }), byId.worker({ concurrency: 2 })]);
  await byId.channel((channel) => {
    // amqplib sends only UTF-8, so the bytes are swapped on their way out.
    const { stream } = channel.connection as unknown as { stream: { write(data: Buffer): boolean } };
    const write = stream.write.bind(stream);
    const swap = (text: string) => text.replace(/<id:(.)>/g, (_, n) => `<id:${n === "1" ? "\xfe" : "\xff"}>`);
    stream.write = (data: Buffer) => write(Buffer.from(swap(data.toString("latin1")), "latin1"));
    for (const n of [1, 2]) {
      const around = { nested: [{ deep: 1.5 }, true, null], "": Buffer.of(1) };
      const int64 = { "!": "int64", value: 2n ** 62n + BigInt(n) };
      for (const id of [int64, `<id:${n}>`])
        channel.sendToQueue(byHeader.queue, script, { headers: { ...around, id } });
      channel.sendToQueue(byId.queue, script, { messageId: `<id:${n}>`, priority: 1, replyTo: "x", persistent: true });
    }
  });
  await until("every retry runs", () => byHeader.runs().length === 8 && byId.runs().length === 4);
  const keys = (farm: Farm) => [...new Set(farm.runs().map(({ key }) => key))].sort();
  const digest = expect.stringMatching(/^sha256:/);
  expect(keys(byHeader)).toEqual(["4611686018427387905", "4611686018427387906", digest, digest]);
  expect(keys(byId)).toEqual(keys(byHeader).slice(2));
});

test("the README's example builds its report once", async () => {
  await need("php");
  const farm = new Farm(rabbit);
  const command = `dedup-worker() { "${bin("dedup-worker").join('" "')}" "$@"; }`;
  const env = { AMQP_URL: rabbit.url, DEDUP_LOCK_DIR: farm.dir };
  const shell = start(["bash", "-ec", `${command}\n${readmeExample("apps/dedup-worker/README.md", "sh")}`], {
    cwd: farm.dir,
    env,
  });
  onTestFinished(() => shell.killGroup());
  await shell.waitFor(/duplicate-skipped/);
  await shell.waitFor(/Building report 42/);
  expect(shell.output.match(/job-started/g)).toHaveLength(1);
});

test("workers on one host each get a loopback port, and stay alive without the broker", async () => {
  const proxy = await startProxy(rabbit.port);
  onTestFinished(() => proxy.close());
  proxy.cut();
  const farm = new Farm({ url: `amqp://127.0.0.1:${proxy.port}` });
  const workers = [farm.launch(), farm.launch()];
  for (const worker of workers) {
    expect((await worker.get("/healthz")).status).toBe(200);
    expect((await worker.get("/readyz")).status).toBe(503);
    expect(worker.output).toContain("at http://127.0.0.1:");
  }
  proxy.heal();
  await Promise.all(workers.map((worker) => worker.ready()));
});

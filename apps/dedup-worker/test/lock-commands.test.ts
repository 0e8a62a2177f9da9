import { chmodSync, existsSync, readFileSync, statSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { LockDirectory, lockName } from "@flockwork/flock";
import {
  bin,
  freePort,
  isRunning,
  need,
  type Rabbit,
  readmeExample,
  start,
  startRabbit,
  tempDir,
  until,
} from "@flockwork/testkit";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { keyReader } from "../src/message/key.js";
import { Farm } from "./farm.js";

const snippet = fileURLToPath(new URL("../php/dedup-lock.php", import.meta.url));

let rabbit: Rabbit;
let php: string;
beforeAll(async () => {
  php = await need("php");
  rabbit = await startRabbit();
});
afterAll(() => rabbit.stop());

const onHost = (farm: Farm, host: string, probeTimeout = "1s") => [
  `--namespace=${farm.queue}`,
  `--lock-dir=${join(farm.dir, host)}`,
  `--probe-timeout=${probeTimeout}`,
];
const run = (farm: Farm, host: string, script: string, ...flags: string[]) =>
  farm.command(["run", "ключ", ...onHost(farm, host), ...flags, "--", "sh", "-c", script], { cwd: farm.dir });

async function status(farm: Farm, ...args: string[]): Promise<string> {
  const child = farm.command(["status", "--namespace", farm.queue, "--probe-timeout=1s", ...args]);
  expect((await child.exited).code).toBe(0);
  return child.stdout;
}

describe("run", () => {
  test("L2: twenty started together, over several lock directories, run one command", async () => {
    const farm = new Farm(rabbit);
    const script = "echo ran >>log; read line";
    const all = Array.from({ length: 20 }, (_, n) => run(farm, `host-${n % 4}`, script, "--probe-timeout=5s"));
    await until("nineteen give up", () => all.filter(({ ended }) => ended).length === 19, 90_000);
    const winner = all.find(({ ended }) => !ended);
    winner?.process.stdin.end("\n");
    const codes = (await Promise.all(all.map(({ exited }) => exited))).map(({ code }) => code);
    expect(codes.sort()).toEqual([0, ...Array(19).fill(75)]);
    expect(readFileSync(join(farm.dir, "log"), "utf8")).toBe("ran\n");
  });

  test("passes on its streams and the exit code, and adds nothing", async () => {
    const child = run(new Farm(rabbit), "a", 'cat; echo "$DEDUP_JOB_KEY" >&2; exit 42');
    child.process.stdin.end("in");
    expect((await child.exited).code).toBe(42);
    expect([child.stdout, child.stderr]).toEqual(["in", "ключ\n"]);
  });

  test("passes on signals, and reports a death by one as the shell does", async () => {
    const child = run(new Farm(rabbit), "a", "trap 'echo got HUP' HUP; echo up; while :; do sleep 0.05; done");
    await child.waitFor(/up/);
    child.kill("SIGHUP");
    await child.waitFor(/got HUP/);
    child.kill("SIGTERM");
    expect((await child.exited).code).toBe(143);
  });

  test("on a terminal, a command whose input is a pipe can prompt there, and gets Ctrl-C", async () => {
    const farm = new Farm(rabbit);
    const prompt = farm.file(
      "prompt.sh",
      "trap 'echo got INT; exit' INT; echo ready >/dev/tty; while :; do sleep 0.05; done",
    );
    const words = [...bin("dedup-worker"), "run", "key", "-u", rabbit.url, ...onHost(farm, "a"), "sh", prompt];
    const line = `trap : INT; echo | "${words.join('" "')}"`;
    const terminal = start(["script", "-qec", line, "/dev/null"], { env: { SHELL: "/bin/sh" } });
    onTestFinished(() => terminal.killGroup());
    await terminal.waitFor(/ready/);
    terminal.process.stdin.write("\x03");
    await terminal.exited;
    expect(terminal.output).toContain("got INT");
  });

  test("names the holder, waits when told to, and after kill -9 the command is gone and the key free", async () => {
    const farm = new Farm(rabbit);
    const holder = run(farm, "a", "sleep 600 & echo child $!; wait");
    const [, child] = await holder.waitFor(/child (\d+)/);
    const patient = run(farm, "b", "echo my turn", "--wait");
    for (const loser of [run(farm, "c", "true"), run(farm, "a", "true", "--wait", "1500ms")]) {
      expect((await loser.exited).code).toBe(75);
      expect(loser.stderr).toContain(`ключ is held by pid ${holder.pid} on ${hostname()} since 2`);
    }
    expect(patient.output).toBe("");
    holder.kill("SIGKILL");
    await patient.waitFor(/my turn/);
    expect(isRunning(Number(child))).toBe(false);
  });

  test("L4: told to stop while it waits, it says goodbye, so that nobody waits for it", async () => {
    const farm = new Farm(rabbit);
    const worker = await farm.worker();
    await farm.send("ключ", "hold");
    await farm.started("ключ");
    const waiting = run(farm, "a", "echo ran", "--wait");
    await until("it has joined", async () => (await worker.metric("dedup_members")) === 2);
    waiting.kill("SIGINT");
    await waiting.exited;
    await until("it has left", async () => (await worker.metric("dedup_members")) === 1, 5000);
    expect([(await waiting.exited).code, waiting.output]).toEqual([130, ""]);
  });

  test("inside a job that holds its key, it runs the command at once", async () => {
    const farm = new Farm(rabbit);
    await farm.worker();
    await farm.send(
      "key",
      `"${bin("dedup-worker").join('" "')}" run key --namespace ${farm.queue} -- touch "$dir/inner"`,
    );
    expect((await farm.ended("key")).code).toBe(0);
    expect(existsSync(join(farm.dir, "inner"))).toBe(true);
  });

  test("a run inside a run reaches the same broker", async () => {
    const farm = new Farm(rabbit);
    const env = { DEDUP_URL: rabbit.url, AMQP_URL: `amqp://127.0.0.1:${await freePort()}` };
    const locking = (key: string) => ["run", key, ...onHost(farm, "a", "300ms"), "--"];
    const child = farm.command([...locking("a"), ...bin("dedup-worker"), ...locking("b"), "echo", "ran"], { env });
    await child.exited;
    expect(child.output).toBe("ran\n");
  });

  test("runs nothing without the broker, and says when there is no such command", async () => {
    const farm = new Farm({ url: `amqp://127.0.0.1:${await freePort()}` });
    const child = run(farm, "a", "echo ran");
    expect([(await child.exited).code, child.stdout]).toEqual([69, ""]);
    expect((await farm.command(["run", "key", ...onHost(farm, "a"), "--", "no-such"]).exited).code).toBe(127);
    expect((await farm.command(["run", "key", ...onHost(farm, "a"), "--", snippet]).exited).code).toBe(126);
  });
});

describe("PHP", () => {
  function script(code: string, ...args: string[]) {
    const child = start([php, "-r", `require '${snippet}'; ${code}`, "--", ...args]);
    onTestFinished(() => child.killGroup());
    return child;
  }
  const holdUntilInput =
    '$lock = dedup_lock("отчёт", $argv[1], $argv[2]); echo $lock ? "held" : "taken"; fgets(STDIN);';

  test("beside a responder, it keeps a worker on another host from running its key, and shows in status", async () => {
    const farm = new Farm(rabbit, { "recheck-interval": "200ms" });
    const responder = farm.command(["responder", ...onHost(farm, "web")]);
    await responder.waitFor(/answering probes/);
    const holder = script(holdUntilInput, farm.queue, join(farm.dir, "web"));
    await holder.waitFor(/held/);
    await script(holdUntilInput, farm.queue, join(farm.dir, "web")).waitFor(/taken/);

    const worker = await farm.worker();
    await farm.send("отчёт");
    await farm.send("other", "hold");
    await farm.started("other");
    const [table, json] = await Promise.all([status(farm), status(farm, "отчёт", "--json")]);
    expect(table).toMatch(new RegExp(`^responder +\\S+ +${responder.pid} `, "m"));
    expect(table).toMatch(new RegExp(`^отчёт +outside +\\S+ +${holder.pid} +\\d{4}-`, "m"));
    expect(table).toMatch(new RegExp(`^other +running +\\S+ +${worker.pid} `, "m"));
    expect(JSON.parse(json).locks).toMatchObject([{ key: "отчёт", host: hostname(), pid: holder.pid }]);
    expect(farm.runs("отчёт")).toEqual([]);

    farm.release();
    holder.kill("SIGKILL");
    await farm.ended("отчёт");
    expect((await responder.stop()).code).toBe(0);
  });

  test("the documented script runs as a job whose worker holds its key, and not beside that job", async () => {
    const farm = new Farm(rabbit, { namespace: "reports" });
    const worker = await farm.worker();
    const example = readmeExample("docs/lock-commands.md", "php")
      .replace(/require .*/, `require '${snippet}';`)
      .replace("/run/flockwork", worker.lockDir);
    const path = farm.file("example.php", example);
    await farm.send("report-42", `${php} ${path} >"$dir/out" && hold`);
    await until("it does its work", () => readFileSync(join(farm.dir, "out"), "utf8").includes("Building"));
    expect((await start([php, path]).exited).code).toBe(75);
  });

  test.each(["x".repeat(512), "x".repeat(513), "caf\xe9", "a\0b", "a\n", "sha256:abc"])(
    "it takes the lock that a worker takes for the same id, by that id or by the key: case %#",
    async (text) => {
      const dir = tempDir();
      const id = Buffer.from(text, "latin1");
      const key = keyReader("header:id")?.({ properties: { headers: { id } } } as never) as string;
      const locks = new LockDirectory(join(dir, lockName("space")));
      onTestFinished(() => locks.close());
      locks.tryLock(lockName(key), {});
      const code = 'foreach ([2, 3] as $n) var_export(dedup_lock(hex2bin($argv[$n]), "space", $argv[1]));';
      const child = script(code, dir, id.toString("hex"), Buffer.from(key).toString("hex"));
      await child.exited;
      expect(child.output).toBe("falsefalse");
    },
  );

  test("the directory that it makes is open to whoever the lock directory is open to", async () => {
    const dir = tempDir();
    chmodSync(dir, 0o2770);
    await script('umask(022); dedup_lock("key", "space", $argv[1]);', dir).exited;
    expect(statSync(join(dir, lockName("space"))).mode & 0o7777).toBe(0o2770);
  });

  test("one script at a time holds the lock while its file is cleaned up under them", async () => {
    const { dir } = new Farm(rabbit);
    const locks = new LockDirectory(join(dir, lockName("space")));
    onTestFinished(() => locks.close());
    const contend = `for ($won = 0; $won < 300; usleep(random_int(0, 900))) {
      if (!$lock = dedup_lock("key", "space", $argv[1])) continue;
      mkdir("$argv[1]/inside") or exit(1);
      usleep(200); rmdir("$argv[1]/inside"); $lock = null; $won++;
    }`;
    const scripts = [1, 2, 3].map(() => script(contend, dir));
    let removals = 0;
    while (scripts.some(({ ended }) => !ended)) {
      const had = locks.names().length;
      await locks.sweep(0);
      if (locks.names().length < had) removals++;
    }
    expect(await Promise.all(scripts.map(({ exited }) => exited))).toMatchObject(Array(3).fill({ code: 0 }));
    expect(removals).toBeGreaterThan(0);
  });
});

test("status says so when a farm is empty", async () => {
  expect(await status(new Farm(rabbit))).toBe("No member answered.\n\nNothing is running.\n");
});

import { chmodSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { need, readmeExample, run, start, tempDir, until } from "@flockwork/testkit";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { LockDirectory, lockName } from "../src/index.js";

const name = lockName("key");
const cwd = fileURLToPath(new URL("..", import.meta.url));

function open(path = tempDir("flock")) {
  const locks = new LockDirectory(path);
  onTestFinished(() => locks.close());
  return { locks, path, file: join(path, `${name}.lock`) };
}

/** Another process, with `locks` and `name` in scope. */
function script(path: string, code: string) {
  const head = `import { LockDirectory } from "@flockwork/flock"; import * as fs from "node:fs";
    const locks = new LockDirectory(${JSON.stringify(path)}), name = "${name}";`;
  const child = start([process.execPath, "--input-type=module", "-e", head + code], { cwd });
  onTestFinished(() => child.killGroup());
  return child;
}

test("a lock excludes flock(1), and flock(1) excludes it", async () => {
  const flock = await need("flock");
  const { locks, file } = open();
  const lock = locks.tryLock(name, "ours");
  expect(await run([flock, "-n", file, "true"])).toMatchObject({ code: 1 });
  lock?.release();
  const outside = start([flock, file, "sh", "-c", "echo held; read line"]);
  await outside.waitFor(/held/);
  expect(locks.tryLock(name, "ours")).toBeUndefined();
  expect(locks.inspect(name)).toEqual({ state: "outside" });
  await locks.sweep(0);
  expect(locks.names()).toEqual([name]);
  outside.process.stdin.end();
  await outside.exited;
  expect(locks.tryLock(name, "ours")).toBeDefined();
});

test("L3: a killed holder's lock is free, and its record is not taken for the next holder's", async () => {
  const { locks, path, file } = open();
  const holder = script(path, `locks.tryLock(name, 1).write({ n: 2 }); console.log("held"); process.stdin.resume();`);
  await holder.waitFor(/held/);
  expect(locks.inspect(name)).toEqual({ state: "held", record: { n: 2 } });
  holder.kill("SIGKILL");
  await holder.exited;
  expect(locks.inspect(name)).toEqual({ state: "free" });
  const outside = start([await need("flock"), file, "sh", "-c", "echo held; read line"]);
  onTestFinished(() => outside.killGroup());
  await outside.waitFor(/held/);
  expect(locks.inspect(name)).toEqual({ state: "outside" });
});

test("takers that race with lookers and sweepers never hold the lock together", async () => {
  const { path } = open();
  const inside = JSON.stringify(join(path, "inside"));
  const taker = `for (let won = 0; won < 1500; ) {
      const lock = locks.tryLock(name, 0);
      if (lock) { won++; fs.mkdirSync(${inside}); fs.rmdirSync(${inside}); lock.release(); }
      locks.inspect(name);
      await locks.sweep(0);
    }`;
  const takers = [1, 2, 3].map(() => script(path, taker));
  for (const child of takers) expect(await child.exited, child.output).toMatchObject({ code: 0 });
});

test("a looker does not make a taker fail", async () => {
  const { locks, path } = open();
  await script(path, `console.log("looking"); for (;;) locks.inspect(name);`).waitFor(/looking/);
  for (let n = 0; n < 3000; n++) {
    const lock = locks.tryLock(name, n);
    expect(lock).toBeDefined();
    lock?.release();
  }
});

test("the sweep removes free, idle files of ours, and nothing else", async () => {
  const { locks, path } = open();
  for (let n = 0; n < 50; n++) locks.tryLock(lockName(`key ${n}`), n)?.release();
  const held = locks.tryLock(name, "held");
  writeFileSync(join(path, "notes.lock"), "");
  await locks.sweep(60_000);
  expect(locks.names()).toHaveLength(51);
  await until("the files are idle", async () => {
    await locks.sweep(10);
    return locks.names().length === 1;
  });
  expect(readdirSync(path)).toContain("notes.lock");
  expect(open(path).locks.inspect(name)).toEqual({ state: "held", record: "held" });
  held?.release();
});

test("files that the sweep may not touch are reported, and do not keep it from the rest", async () => {
  const path = tempDir("flock");
  chmodSync(path, 0o777);
  const code = `for (let n = 0; n < 40; n++) {
      fs.writeFileSync(locks.path + "/" + String(n).padStart(64, "0") + ".lock", "", { mode: n % 2 ? 0o644 : 0 });
    }
    // Permissions do not stop root.
    if (process.geteuid() === 0) process.seteuid(65534);
    await locks.sweep(0).catch(({ code }) => console.log(code, locks.names().length));`;
  const sweeper = script(path, code);
  await sweeper.exited;
  expect(sweeper.output).toBe("EACCES 20\n");
});

test("a record of a newer version reads as an outside program's, never as free or as a run", () => {
  const { locks, file } = open();
  const lock = locks.tryLock(name, "ours");
  writeFileSync(file, readFileSync(file, "utf8").replace('"v":1', '"v":2'));
  expect(locks.inspect(name)).toEqual({ state: "outside" });
  lock?.release();
});

test("a directory that has been removed is made again", () => {
  const { locks, path } = open();
  rmSync(path, { recursive: true });
  expect(locks.names()).toEqual([]);
  expect(locks.tryLock(name, "again")).toBeDefined();
  expect(locks.inspect(name)).toEqual({ state: "held", record: "again" });
});

test("a directory that cannot be made is an error, not an endless loop", () => {
  expect(() => new LockDirectory("/proc/flockwork/locks")).toThrow(/mkdir/);
  expect(open(join(tempDir(), "a", "b")).locks.tryLock(name, 0)).toBeDefined();
});

test("a link in a lock file's place is refused, and its target is left alone", () => {
  const { locks, path, file } = open();
  writeFileSync(join(path, "target"), "precious");
  symlinkSync(join(path, "target"), file);
  expect(() => locks.tryLock(name, 0)).toThrow(/ELOOP/);
  expect(readFileSync(join(path, "target"), "utf8")).toBe("precious");
});

test("any text is a key, distinct keys have distinct names, and a name is never a path", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "A", "/", ".", "\0", "é", "月", "\ud800", "\udc00", "\ufffd") });
  const distinct = fc.property(text, text, (a, b) => (lockName(a) === lockName(b)) === (a === b));
  fc.assert(distinct, { seed: 1, numRuns: 2000, examples: [["\ud800", "\udc00"]] });
  expect(() => open().locks.tryLock("../escape", 0)).toThrow(/lockName/);
});

test("the README's example runs", async () => {
  const code = readmeExample("packages/flock/README.md");
  const result = await run([process.execPath, "--input-type=module", "-e", code], {
    cwd,
    env: { LOCK_DIR: tempDir() },
  });
  expect(result.stdout).toBe("{ state: 'held', record: { task: 'monthly report' } }\n{ state: 'free' }\n");
});

import { utimesSync } from "node:fs";
import { join } from "node:path";
import { childrenOf, isRunning, repositoryRoot, run, start } from "@flockwork/testkit";
import { expect, test } from "vitest";

const main = [process.execPath, join(repositoryRoot, "tools/demo/dist/main.js")];

const descendants = (pid) => childrenOf(pid).flatMap((child) => [child, ...descendants(child)]);

test("the tour passes, its commands work, a change restarts its app alone, and Ctrl-C leaves nothing", async () => {
  const dev = start([...main, "--stay"]);
  const [commands] = await dev.waitFor(/export AMQP_URL.*\n(.+\n)+\n/, 90_000);
  expect(dev.stdout.match(/ran on worker-\d +skipped by worker-\d$/gm)).toHaveLength(3);

  const tried = await run(["sh", "-ec", commands], { cwd: repositoryRoot });
  expect(tried).toMatchObject({ code: 0, stdout: expect.stringContaining("cache_") });
  await dev.waitFor(/Job done \(interest-7\)/);

  utimesSync(join(repositoryRoot, "apps/cache-service/src/main.ts"), new Date(), new Date());
  await dev.until("both caches restart", () => dev.stdout.match(/^cache-\d restarted/gm)?.length === 2, 60_000);
  expect(dev.stdout).not.toMatch(/worker-\d restarted/);

  const started = descendants(dev.pid);
  expect(started.length).toBeGreaterThan(8);
  dev.killGroup("SIGINT");
  expect(await dev.exited).toEqual({ code: 0, signal: null });
  await expect.poll(() => started.filter(isRunning), { timeout: 10_000 }).toEqual([]);
}, 240_000);

test("a tour that goes wrong exits non-zero, and says why", async () => {
  const { code, stderr } = await run(main, { env: { AMQP_URL: "not a URL" } });
  expect(code).toBe(1);
  expect(stderr).toContain("AMQP_URL");
});

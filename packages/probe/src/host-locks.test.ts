import { chmodSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { tempDir } from "@flockwork/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { defaultLockDir, HostLocks } from "./host-locks.js";

const modeOf = (path: string): number => statSync(path).mode & 0o7777;

function open(root: string) {
  const locks = new HostLocks(root, "namespace");
  onTestFinished(() => locks.close());
  return { locks, path: join(root, readdirSync(root)[0] as string) };
}

test("a namespace's directory is as open as the lock directory, also when it is made again", async () => {
  const root = tempDir();
  chmodSync(root, 0o2770);
  const { locks, path } = open(root);
  expect(modeOf(path)).toBe(0o2770);
  rmSync(path, { recursive: true });
  await locks.sweep();
  expect(modeOf(path)).toBe(0o2770);
});

test("the default lock directory is private, also when it is made again", async () => {
  vi.stubEnv("TMPDIR", tempDir());
  onTestFinished(() => void vi.unstubAllEnvs());
  const { locks } = open(defaultLockDir());
  expect(modeOf(defaultLockDir())).toBe(0o700);
  rmSync(defaultLockDir(), { recursive: true });
  await locks.sweep();
  expect(modeOf(defaultLockDir())).toBe(0o700);
});

import { cpSync, existsSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { bin, repositoryRoot, run, tempDir } from "@flockwork/testkit";
import { keyPairOf } from "@flockwork/wire";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { read } from "./published.js";

const text = read("infra/compose.yaml");
const services = Object.entries<Record<string, never>>(parse(text, { merge: true }).services);

test.each(services)("%s publishes on loopback alone, and mounts files that exist", (_name, service) => {
  const { ports = [], volumes = [] } = service;
  expect(ports.filter((port) => !port.startsWith("127.0.0.1:"))).toEqual([]);
  const mounted = volumes.filter((volume) => volume.startsWith(".")).map((volume) => volume.split(":")[0]);
  expect(mounted.filter((path) => !existsSync(join(repositoryRoot, "infra", path)))).toEqual([]);
});

test("the deployment files name only settings that the apps have", async () => {
  const commands = [bin("cache-service"), [...bin("cache-service"), "store"]];
  const helps = await Promise.all(commands.map((command) => run([...command, "--help"])));
  const known = helps.map(({ stdout }) => stdout).join() + read("docs/worker-settings.md");
  const files = [
    "compose.yaml",
    "images/Dockerfile",
    "example/php.Dockerfile",
    "kubernetes/dedup-worker.yaml",
    "systemd/dedup-worker@.service",
  ];
  const names = files.flatMap((file) => read(`infra/${file}`).match(/\b(CACHE|STORE|DEDUP)_[A-Z][A-Z_]+/g));
  expect(names.filter((name) => !new RegExp(`\\b${name}\\b`).test(known))).toEqual([]);
});

test("pnpm stack generates every secret once, for its owner alone, and hands over to docker compose", async () => {
  const root = tempDir("stack");
  for (const path of ["tools/ship/dist", "tools/ship/package.json", "infra/compose.yaml"]) {
    cpSync(join(repositoryRoot, path), join(root, path), { recursive: true });
  }
  symlinkSync(join(repositoryRoot, "tools/ship/node_modules"), join(root, "node_modules"));
  writeFileSync(join(root, "docker"), '#!/bin/sh\necho "$@"; exit 7', { mode: 0o755 });
  const stack = () => run([process.execPath, "tools/ship/dist/stack.js", "up"], { cwd: root, env: { PATH: root } });
  const envFile = join(root, "infra/.env");

  expect(await stack()).toMatchObject({ code: 7, stdout: `compose --file ${root}/infra/compose.yaml up\n` });
  const written = readFileSync(envFile, "utf8");
  const secrets = parseEnv(written);
  const required = [...text.matchAll(/\$\{(\w+):\?/g)].map(([, name]) => name);
  expect(Object.keys(secrets)).toEqual(expect.arrayContaining(required));
  expect(keyPairOf(secrets.CACHE_SECRET_KEY).publicKey).toBe(secrets.CACHE_SERVER_KEY);
  expect(keyPairOf(secrets.CACHE_CLIENT_SECRET_KEY).publicKey).toBe(secrets.CACHE_CLIENT_KEYS);
  expect(statSync(envFile).mode & 0o077).toBe(0);
  expect(read(".gitignore")).toContain("\ninfra/.env\n");

  await stack();
  expect(readFileSync(envFile, "utf8")).toBe(written);
});

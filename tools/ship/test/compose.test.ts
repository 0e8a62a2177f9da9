import { cpSync, existsSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { bin, readmeExample, repositoryRoot, run, tempDir } from "@flockwork/testkit";
import { generateKeyPair, keyPairOf } from "@flockwork/wire";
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

test("the systemd unit takes its queue's name as it is written", () => {
  const settings = read("infra/systemd/dedup-worker@.service").replace(/^#.*/gm, "");
  expect(settings).toContain("DEDUP_QUEUE_NAME=%i");
  expect(settings).not.toContain("%I");
});

test("docs/deploy.md shows the PHP recipe as it is", () => {
  expect(readmeExample("docs/deploy.md", "dockerfile")).toBe(
    read("infra/example/php.Dockerfile").replace(/^#.*\n/gm, ""),
  );
});

test.each([
  { when: "there is no infra/.env", own: undefined },
  { when: "it has only a port", own: "RABBITMQ_PORT=5673" },
  { when: "it has some", own: `GRAFANA_PASSWORD=mine\nCACHE_SECRET_KEY='${generateKeyPair().secretKey}'\n` },
])(
  "pnpm stack generates each secret once, for its owner alone, and runs docker compose, when $when",
  async ({ own }) => {
    const root = tempDir("stack");
    for (const path of ["tools/ship/dist", "tools/ship/package.json", "infra/compose.yaml"]) {
      cpSync(join(repositoryRoot, path), join(root, path), { recursive: true });
    }
    symlinkSync(join(repositoryRoot, "tools/ship/node_modules"), join(root, "node_modules"));
    writeFileSync(join(root, "docker"), '#!/bin/sh\necho "$@"; exit 7', { mode: 0o755 });
    const stack = () => run([process.execPath, "tools/ship/dist/stack.js", "up"], { cwd: root, env: { PATH: root } });
    const envFile = join(root, "infra/.env");
    if (own) writeFileSync(envFile, own, { mode: 0o644 });

    expect(await stack()).toMatchObject({ code: 7, stdout: `compose --file ${root}/infra/compose.yaml up\n` });
    const written = readFileSync(envFile, "utf8");
    const secrets = parseEnv(written);
    expect(secrets).toMatchObject(parseEnv(own ?? ""));
    const required = [...text.matchAll(/\$\{(\w+):\?/g)].map(([, name]) => name);
    expect(Object.keys(secrets)).toEqual(expect.arrayContaining(required));
    expect(keyPairOf(secrets.CACHE_SECRET_KEY).publicKey).toBe(secrets.CACHE_SERVER_KEY);
    expect(keyPairOf(secrets.CACHE_CLIENT_SECRET_KEY).publicKey).toBe(secrets.CACHE_CLIENT_KEYS);
    expect(statSync(envFile).mode & 0o077).toBe(0);
    expect(read(".gitignore")).toContain("\ninfra/.env\n");

    await stack();
    expect(readFileSync(envFile, "utf8")).toBe(written);
  },
);

import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  freePort,
  need,
  readmeExample,
  repositoryRoot,
  run,
  start,
  startRabbit,
  stopAll,
  tempDir,
} from "@flockwork/testkit";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { entryPoints, manifests, read, rootManifest } from "./published.js";

const INSTALL_MS = 900_000;
const checkout = tempDir("checkout");
const pnpm = ["npx", "--yes", "--prefer-offline", rootManifest.packageManager];
/** As in a user's shell: nothing of the package manager that runs these tests, and none of our tools. */
const userEnv = {
  ...Object.fromEntries(Object.keys(process.env).flatMap((name) => (/^(npm_|NODE_PATH)/.test(name) ? [[name]] : []))),
  PATH: process.env.PATH.split(":")
    .filter((directory) => !directory.includes("node_modules"))
    .join(":"),
};
let rabbit: Awaited<ReturnType<typeof startRabbit>>;
let backendPort: number;

async function succeed(command, cwd, env = {}) {
  const { code, stdout, stderr } = await run(command, { cwd, env: { ...userEnv, ...env } });
  expect(code, `${command.join(" ")}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

async function packed(script) {
  const directory = tempDir("tarballs");
  await succeed([...pnpm, script, "--pack-destination", directory], checkout);
  return readdirSync(directory).map((name) => join(directory, name));
}

// Packing rebuilds, so it is done in a copy: the working tree's files as one commit, with stale builds beside them.
beforeAll(async () => {
  await need("git", "tarantool", "php");
  const files = await succeed(["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"], repositoryRoot);
  for (const file of files.split("\0").filter((file) => file && existsSync(join(repositoryRoot, file)))) {
    cpSync(join(repositoryRoot, file), join(checkout, file));
  }
  const commit = "git -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false commit -qnm copy";
  await succeed(["sh", "-ec", `git init -q; git add .; ${commit}`], checkout);
  await succeed([...pnpm, "install", "--frozen-lockfile"], checkout);
  expect(existsSync(join(checkout, "dist")), "a plain install builds nothing").toBe(false);
  await succeed(["sh", "-ec", "for at in . packages/wire; do mkdir $at/dist; : >$at/dist/stale.js; done"], checkout);

  backendPort = await freePort();
  start([process.execPath, join(repositoryRoot, "tools/demo/dist/example/backend.js")], {
    env: { BACKEND_PORT: String(backendPort) },
  });
  rabbit = await startRabbit();
}, INSTALL_MS);

afterAll(() => stopAll());

describe.each([
  { from: "each package's tarball", prefix: "@flockwork", specs: () => packed("pack:each") },
  { from: "the root's tarball", prefix: "flockwork", specs: () => packed("pack") },
  { from: "a git URL", prefix: "flockwork", specs: () => [`git+file://${checkout}`] },
])("installed with npm from $from", ({ prefix, specs }) => {
  const cwd = tempDir("user");
  const command = (name) => join(cwd, "node_modules/.bin", name);
  const installed = join(cwd, "node_modules", prefix);

  beforeAll(async () => {
    writeFileSync(join(cwd, "package.json"), '{ "type": "module" }');
    const own = ["express-session@1", "@types/express-session@1", "@types/node@20"];
    await succeed(["npm", "install", "--prefer-offline", "--no-audit", ...(await specs()), ...own], cwd);
  }, INSTALL_MS);

  test("dedup-worker runs a PHP job once for two copies", async () => {
    const helper = join(installed, prefix === "flockwork" ? "dist" : "dedup-worker", "php/dedup-lock.php");
    const job = `<?php require '${helper}'; file_put_contents('runs', base64_decode($argv[1]), FILE_APPEND);
      while (!file_exists('finish')) usleep(20000);`;
    writeFileSync(join(cwd, "job.php"), job);
    const env = { ...userEnv, AMQP_URL: rabbit.url, DEDUP_QUEUE_NAME: cwd, DEDUP_LOCK_DIR: "locks" };
    const worker = start([command("dedup-worker"), "-e", "php job.php", "--concurrency", "2"], { cwd, env });
    for (const _copy of [1, 2]) await succeed([command("dedup-worker"), "send", "--id", "one", "hello"], cwd, env);
    await worker.waitFor(/duplicate-skipped/);
    writeFileSync(join(cwd, "finish"), "");
    await worker.waitFor(/Job done/);
    expect(readFileSync(join(cwd, "runs"), "utf8")).toBe("hello");
    expect(await worker.stop(60_000)).toEqual({ code: 0, signal: null });
  });

  test("cache-service runs its store and admin page, and the libraries and the README's example work", async () => {
    const http = `127.0.0.1:${await freePort()}`;
    const env = {
      ...userEnv,
      PREFIX: prefix,
      AMQP_URL: rabbit.url,
      BACKEND_URL: `http://127.0.0.1:${backendPort}`,
      CACHE_LISTEN: `tcp://127.0.0.1:${await freePort()}`,
      CACHE_HTTP: http,
      CACHE_SOURCES: join(checkout, "infra/example/sources.json"),
      CACHE_ADMIN_TOKEN: "a-token-for-the-install-test",
    };
    const service = start([command("cache-service")], { cwd, env });
    await service.until("it is ready", async () => (await fetch(`http://${http}/readyz`)).ok);
    cpSync(join(import.meta.dirname, "user/use.mjs"), join(cwd, "use.mjs"));
    await succeed([process.execPath, "use.mjs"], cwd, env);
    const example = readmeExample("README.md")
      .replace("flockwork/", `${prefix}/`)
      .replace("tcp://127.0.0.1:5555", env.CACHE_LISTEN);
    const printed = await succeed([process.execPath, "--input-type=module", "-e", example], cwd, { FORCE_COLOR: "0" });
    expect(printed).toContain("data: { step: 1 }");
    for (const file of ["", "main.js", "style.css"]) {
      expect((await fetch(`http://${http}/admin/${file}`)).status, file).toBe(200);
    }
    expect(await service.stop(60_000)).toEqual({ code: 0, signal: null });
  });

  test("every entry point loads, and has types", async () => {
    const imports = entryPoints.map((path, index) => `import * as m${index} from "${prefix}/${path}"; void m${index};`);
    await succeed([process.execPath, "--input-type=module", "-e", imports.join("\n")], cwd);
    const misuse = `import { CacheClient } from "${prefix}/cache-client";
      // @ts-expect-error
      new CacheClient({ timeoutMs: "soon" });`;
    writeFileSync(join(cwd, "typed.ts"), [...imports, misuse].join("\n"));
    const tsc = join(repositoryRoot, "node_modules/.bin/tsc");
    await succeed([tsc, "--noEmit", "--strict", "--module", "nodenext", "--types", "node", "typed.ts"], cwd);
  });

  test("each package has its licence, and no test or stale file", () => {
    const files = readdirSync(installed, { recursive: true, encoding: "utf8" });
    expect(files.filter((file) => /(^|\/)(stale\.js|test)$|\.test\./.test(file))).toEqual([]);
    const modules = prefix === "flockwork" ? join(installed, "dist/node_modules") : join(cwd, "node_modules");
    for (const { name } of manifests)
      expect(readFileSync(join(modules, name, "LICENSE"), "utf8")).toBe(read("LICENSE"));
  });
});

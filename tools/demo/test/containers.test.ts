import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot, run, tempDir } from "@flockwork/testkit";
import { expect, test } from "vitest";

const servers = JSON.stringify(join(repositoryRoot, "tools/demo/dist/servers.js"));
const script = `console.log(JSON.stringify(await (await import(${servers})).provideServers()))`;

/** Asks for servers with nothing on PATH, so no Tarantool, but a stand-in for docker that fails at one word. */
async function provide(failsAt, env = {}) {
  const directory = tempDir("docker");
  const calls = join(directory, "calls");
  const docker = `#!/bin/sh
    echo "$* | $STORE_PASSWORD $STORE_1_PORT $STORE_2_PORT $STORE_3_PORT" >>${calls}
    case " $* " in *" ${failsAt} "*) echo "it broke" >&2; exit 1 ;; esac`;
  writeFileSync(join(directory, "docker"), docker, { mode: 0o755 });
  writeFileSync(calls, "");
  const result = await run([process.execPath, "--input-type=module", "-e", script], {
    env: { PATH: directory, TARANTOOL_BIN: "", AMQP_URL: "amqp://given", ...env },
  });
  return { ...result, calls: readFileSync(calls, "utf8").split("\n").filter(Boolean) };
}

test("a server that is not installed comes from the compose stack, and is taken down at the end", async () => {
  const { stdout, calls } = await provide("nothing");
  const [up, down] = calls.slice(-2);
  const [, project, password, ...ports] = up.match(
    /compose.yaml --project-name (flockwork-dev-\w+) up --build --wait store-1 store-2 store-3 \| (\w+) (\d+) (\d+) (\d+)$/,
  );
  expect(JSON.parse(stdout.match(/^\{.*/m)[0])).toEqual({
    amqpUrl: "amqp://given",
    storeEnv: { STORE_NODES: ports.map((port) => `127.0.0.1:${port}`).join(), STORE_PASSWORD: password },
  });
  expect(down).toMatch(new RegExp(`--project-name ${project} down --volumes .*${password}`));
});

test("a start that fails says why, and is taken down too", async () => {
  const { code, stderr, calls } = await provide("up");
  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining("it broke") });
  expect(calls.at(-1)).toContain(" down ");
});

test.each(["info", "version"])("when docker fails at %s, the server is to be installed", async (word) => {
  const { stderr, calls } = await provide(word);
  expect(stderr).toContain("Missing packages: tarantool");
  expect(calls.join()).not.toContain("--project-name");
});

test("docker is not asked when no server is missing", async () => {
  expect(await provide("nothing", { STORE_NODES: "given:3301" })).toMatchObject({ code: 0, calls: [] });
});

import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { freePort, need, repositoryRoot, run, start, stopAll, tempDir } from "@flockwork/testkit";
import { afterAll, expect, test } from "vitest";

const image = (name) => join(repositoryRoot, "infra/images", name);
const entryPoint = (script) => ["bash", image("store.sh"), script];
const store = entryPoint(join(repositoryRoot, "apps/cache-service/lua/init.lua"));
const tarantool = await need("tarantool");
/** As the base image sets them. */
const base = { PATH: `${dirname(tarantool)}:${process.env.PATH}`, TT_INSTANCE_NAME: "a", TT_CONFIG: "/config.yaml" };

afterAll(() => stopAll());

test.each(["SIGTERM", "SIGINT"])("the store becomes healthy, and %s stops it cleanly", async (signal) => {
  const env = { STORE_DATA_DIR: tempDir("store"), STORE_LISTEN: `127.0.0.1:${await freePort()}` };
  const isHealthy = async () => (await run([tarantool, image("healthcheck.lua")], { env })).code === 0;
  const child = start(store, { env: { ...base, ...env } });
  await child.waitFor(/the store is listening/);
  expect(await isHealthy()).toBe(true);
  child.kill(signal);
  expect(await child.exited).toEqual({ code: 0, signal: null });
  expect(await isHealthy()).toBe(false);
});

test("a start that fails keeps its exit code and its last words", async () => {
  const result = await run(store, { env: { ...base, STORE_MEMORY_MB: "lots" } });
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining("STORE_MEMORY_MB") });
});

test.each(["json", "plain"])("a row that cannot be recovered stays out of a %s log", async (format) => {
  const cwd = tempDir("store");
  const lua = (text, command = entryPoint("node.lua")) => {
    writeFileSync(join(cwd, "node.lua"), text);
    return run(command, { cwd, env: { PATH: base.PATH } });
  };
  const cfg = (bytes) =>
    `box.cfg({ feedback_enabled = false, log_format = '${format}', memtx_max_tuple_size = ${bytes} })`;
  await lua(`${cfg(2 ** 22)}
    box.schema.space.create('s'):create_index('i')
    box.space.s:insert({ 1, 'a "quoted" \\\\ secret \\255', ('secret'):rep(400000) })
    os.exit()`);
  const recover = `${cfg(2 ** 20)} os.exit()`;
  expect((await lua(recover, [tarantool, "node.lua"])).stderr, "without the cut").toContain("secret");

  const { code, stderr } = await lua(recover);
  expect(code).toBe(1);
  expect(stderr).not.toContain("secret");
  const [line] = stderr.match(/^.*(error applying row|error at request).*$/m);
  expect(format === "json" ? JSON.parse(line).message : line).toMatch(/(row|request)$/);
});

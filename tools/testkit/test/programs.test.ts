import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { run, start, tempDir } from "../dist/index.js";

const script = `process.getuid = () => 1000;
  await (await import("${new URL("../dist/index.js", import.meta.url)}")).need("tarantool");`;

/** A user who is not root and has no Tarantool. The stand-in for sudo says how it was called, and "installs" it. */
function user(env = {}) {
  const cwd = tempDir("sudo");
  writeFileSync(join(cwd, "need.mjs"), script);
  const sudo = '#!/bin/sh\necho "ran sudo $*"; case "$*" in *tarantool) /bin/ln -s apt-get tarantool ;; esac';
  writeFileSync(join(cwd, "sudo"), sudo, { mode: 0o755 });
  writeFileSync(join(cwd, "apt-get"), "#!/bin/sh\nexit 1", { mode: 0o755 });
  symlinkSync(process.execPath, join(cwd, "node"));
  return { cwd, env: { PATH: cwd, SHELL: "/bin/sh", TARANTOOL_BIN: "", CI: "", ...env } };
}

test.each([
  ["Enter", "\r", true],
  ["y", "y\r", true],
  ["n", "n\r", false],
  ["Ctrl-C", "\x03", false],
  ["Ctrl-D", "\x04", false],
])("a person is asked before sudo is used, and answers %s", async (_name, keys, agrees) => {
  const terminal = start(["/usr/bin/script", "-qec", "node need.mjs", "/dev/null"], user());
  await terminal.waitFor(/Install tarantool with sudo apt-get\? \[Y\/n\]/);
  expect(terminal.output).not.toContain("ran sudo");
  terminal.process.stdin.write(keys);
  const { code } = await terminal.exited;
  const usedSudo = /ran sudo sh .*apt-install\.sh tarantool/.test(terminal.output);
  expect({ succeeded: code === 0, usedSudo }, terminal.output).toEqual({ succeeded: agrees, usedSudo: agrees });
});

test("without a terminal nothing is installed, and the command to run is shown", async () => {
  const result = await run([process.execPath, "need.mjs"], user());
  expect(result).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining("sudo apt-get install tarantool"),
  });
});

test("in CI, sudo is used without a question", async () => {
  const result = await run([process.execPath, "need.mjs"], user({ CI: "true" }));
  expect(result).toMatchObject({ code: 0, stdout: expect.stringContaining("ran sudo -n sh ") });
});

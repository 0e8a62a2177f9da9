import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { isRunning, start, until } from "../dist/index.js";

test.each(["SIGINT", "SIGKILL"])("processes and directories go with a parent that got %s", async (signal) => {
  const script = `
    import { start, tempDir } from "${new URL("../dist/index.js", import.meta.url)}";
    const [grandchild] = await start(["sh", "-c", "sleep 600 & echo $!; wait"]).waitFor(/\\d+/);
    console.log(grandchild, tempDir());`;
  const parent = start([process.execPath, "--input-type=module", "-e", script]);
  const [, pid, directory] = await parent.waitFor(/^(\d+) (.+)\n/);
  expect([isRunning(Number(pid)), existsSync(directory)]).toEqual([true, true]);
  parent.killGroup(signal);
  await until("both are gone", () => !isRunning(Number(pid)) && !existsSync(directory));
});

import { once } from "node:events";
import { PassThrough } from "node:stream";
import { expect, test } from "vitest";
import { createLogger } from "./logger.js";

test("a log that nobody reads does not fill the memory, and then says what it dropped", async () => {
  const destination = new PassThrough();
  const log = createLogger({ service: "test", destination });
  for (let n = 0; n < 100; n++) log.info("x".repeat(1024 * 1024));
  expect(destination.writableLength).toBeLessThan(66 * 1024 * 1024);

  const messages: string[] = [];
  destination.on("data", (line) => messages.push(JSON.parse(line).message.slice(0, 20)));
  await once(destination, "drain");
  log.info("back");
  await once(destination.end(), "end");
  expect(messages.slice(-2)).toEqual([`dropped ${102 - messages.length} log lines`, "back"]);
});

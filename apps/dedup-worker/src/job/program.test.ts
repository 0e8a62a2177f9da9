import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempDir } from "@flockwork/testkit";
import { expect, test } from "vitest";
import { obstacleTo } from "./program.js";

function script(text: string, mode = 0o755): string {
  const path = join(tempDir(), "job");
  writeFileSync(path, text, { mode });
  return path;
}

test.each(["#!/bin/sh\n", "#! /usr/bin/env php\n", "#!/bin/sh", "echo hello\n", ""])("%j can be started", (text) => {
  expect(obstacleTo(script(text))).toBeUndefined();
});

test.each([
  ["#!/bin/sh\r\n", 0o755, /line of ".*job" ends in CR/],
  ["#!/no/such/php -q\n", 0o755, /names \/no\/such\/php, which was not found/],
  ["#!/bin/sh\n", 0o644, /job" is not executable/],
])("%j with mode %i is there, and cannot be started", (text, mode, reason) => {
  expect(obstacleTo(script(text, mode))).toEqual({ exists: true, reason: expect.stringMatching(reason) });
});

test("a name is looked for on PATH", () => {
  expect([obstacleTo("sh"), obstacleTo("no-such")]).toEqual([
    undefined,
    { exists: false, reason: '"no-such" was not found' },
  ]);
});

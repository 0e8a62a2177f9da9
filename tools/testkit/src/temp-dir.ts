import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { reapOnExit } from "./reaper.js";

/** A new directory that goes when this process ends. */
export function tempDir(name = "test"): string {
  const path = mkdtempSync(join(tmpdir(), `flockwork-${name}-`));
  reapOnExit(path);
  return path;
}

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const repositoryRoot: string = fileURLToPath(new URL("../../..", import.meta.url));

/** The command that runs an app as it was last built. */
export function bin(app: "dedup-worker" | "cache-service"): [node: string, script: string] {
  return [process.execPath, join(repositoryRoot, "apps", app, "bin", `${app}.js`)];
}

/**
 * The text of a fenced block in a Markdown file, whose path starts at the repository's root.
 * Run JavaScript with `node --input-type=module -e TEXT` in its package's directory, where the package's name resolves.
 */
export function readmeExample(path: string, language = "js", index = 0): string {
  const blocks = [...readFileSync(join(repositoryRoot, path), "utf8").matchAll(/^```(\w*)\n(.*?)^```$/gms)];
  const text = blocks.filter((block) => block[1] === language)[index]?.[2];
  if (text === undefined) throw new Error(`${path} has no ${language} block number ${index}`);
  return text;
}

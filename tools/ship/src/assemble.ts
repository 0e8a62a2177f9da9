// Fills the root's dist/ with every published package, so that one install gives them all.
//
//   dist/node_modules/@flockwork/*   each package as `pnpm pack` gives it, where they find each other by name
//   dist/bin/*, dist/lib/*           one line each, since `exports` may not point into a node_modules
//   dist/php                         the PHP helper, at a path that people can type
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { fileURLToPath } from "node:url";

interface Manifest {
  readonly name: string;
  readonly bin?: Record<string, string>;
  readonly exports?: Record<string, unknown>;
}

const root = fileURLToPath(new URL("../../..", import.meta.url));
const dist = join(root, "dist");
const modules = join(dist, "node_modules");
const scratch = join(dist, "tarballs");

function unpack(tarball: string): Manifest {
  execFileSync("tar", ["-xzf", tarball], { cwd: scratch });
  const manifest: Manifest = JSON.parse(readFileSync(join(scratch, "package/package.json"), "utf8"));
  renameSync(join(scratch, "package"), join(modules, manifest.name));
  return manifest;
}

function write(path: string, text: string, mode?: number): void {
  mkdirSync(dirname(join(dist, path)), { recursive: true });
  writeFileSync(join(dist, path), text, { mode });
}

function writeShims({ name, bin = {}, exports = {} }: Manifest): void {
  for (const [command, script] of Object.entries(bin)) {
    write(`bin/${command}.js`, `#!/usr/bin/env node\nimport "${posix.join(name, script)}";\n`, 0o755);
  }
  for (const subpath of Object.keys(exports)) {
    const path = posix.join("lib", posix.basename(name), subpath);
    for (const extension of [".js", ".d.ts"])
      write(path + extension, `export * from "${posix.join(name, subpath)}";\n`);
  }
}

rmSync(dist, { recursive: true, force: true });
mkdirSync(join(modules, "@flockwork"), { recursive: true });
execFileSync("pnpm", ["pack:each", "--pack-destination", scratch], { cwd: root, encoding: "utf8" });
for (const tarball of readdirSync(scratch)) writeShims(unpack(tarball));
rmSync(scratch, { recursive: true });
cpSync(join(modules, "@flockwork/dedup-worker/php"), join(dist, "php"), { recursive: true });

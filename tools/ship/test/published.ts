import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { repositoryRoot } from "@flockwork/testkit";

export const read = (path) => readFileSync(join(repositoryRoot, path), "utf8");

export const rootManifest = JSON.parse(read("package.json"));

export const packageDirectories = ["packages", "apps"].flatMap((parent) =>
  readdirSync(join(repositoryRoot, parent)).map((name) => `${parent}/${name}`),
);

export const manifests = packageDirectories.map((directory) => JSON.parse(read(`${directory}/package.json`)));

/** Whatever can be imported, such as `probe` and `probe/consuming`. */
export const entryPoints = manifests.flatMap(({ name, exports = {} }) =>
  Object.keys(exports).map((subpath) => posix.join(posix.basename(name), subpath)),
);

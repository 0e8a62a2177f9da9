import { expect, test } from "vitest";
import { parse } from "yaml";
import { manifests, read, rootManifest } from "./published.js";

const { catalog } = parse(read("pnpm-workspace.yaml"));

test.each(["dependencies", "peerDependencies"])("the root package.json lists the %s of every package", (field) => {
  const wanted = manifests
    .flatMap((manifest) => Object.entries(manifest[field] ?? {}))
    .filter(([, range]) => range !== "workspace:*")
    .map(([name, range]) => [name, range === "catalog:" ? catalog[name] : range]);
  expect(rootManifest[field]).toEqual(Object.fromEntries(wanted));
  for (const [name, range] of wanted) expect(range, `two packages differ on ${name}`).toBe(rootManifest[field][name]);
});

test("the root package.json holds nothing that only pnpm can read", () => {
  expect(JSON.stringify(rootManifest)).not.toMatch(/"(workspace|catalog):/);
});

test.each(manifests)("$name has the root's version and Node floor, and packs from a clean build", (manifest) => {
  const { version, engines, license } = rootManifest;
  expect(manifest).toMatchObject({ version, engines, license, scripts: { prepack: "rm -rf dist && pnpm build" } });
});

import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { readmeExample, repositoryRoot, run } from "@flockwork/testkit";
import { expect, test } from "vitest";
import { packageDirectories, read } from "./published.js";

test.each(packageDirectories)("%s has a README with an example", (directory) => {
  expect(read(`${directory}/README.md`)).toMatch(/^```(js|sh)$/m);
});

test("the example in service-kit's README runs, and ends by itself", async () => {
  const example = readmeExample("packages/service-kit/README.md");
  const cwd = join(repositoryRoot, "packages/service-kit");
  const result = await run([process.execPath, "--input-type=module", "-e", example], {
    cwd,
    env: { FORCE_COLOR: "0" },
  });
  expect(result).toMatchObject({ code: 0, stdout: "503 still loading\n\n" });
});

/** As GitHub makes them from the headings. */
const anchors = (page) =>
  (read(page).match(/(?<=^#+ ).*/gm) ?? []).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

const docs = readdirSync(join(repositoryRoot, "docs"))
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);
const readmes = packageDirectories.map((directory) => `${directory}/README.md`);

test.each(["README.md", "CONTRIBUTING.md", "CHANGELOG.md", ...docs, ...readmes])(
  "every link in %s leads somewhere",
  (page) => {
    const broken = [...read(page).matchAll(/\]\(([\w./-]*)(?:#([\w-]+))?\)/g)].filter(([, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return !existsSync(join(repositoryRoot, target)) || (anchor && !anchors(target).includes(anchor));
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  },
);

test("the README lists every page", () => {
  expect(docs.filter((page) => !read("README.md").includes(`](${page})`))).toEqual([]);
});

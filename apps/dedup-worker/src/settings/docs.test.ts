import { markdownTable } from "markdown-table";
import { expect, test, vi } from "vitest";
import { splitCommand } from "../job/command.js";
import { readCommandLine } from "./command-line.js";
import { type CommandSpec, commands } from "./commands.js";
import { type Flag, type FlagName, flags, variableOf } from "./flags.js";

const specs = Object.entries<CommandSpec>(commands);
const code = (text: string) => `\`${text}\``;
const takers = (name: FlagName) =>
  specs.filter(([, spec]) => Object.values(spec.flags).flat().includes(name)).map(([command]) => command);

function row(name: FlagName): string[] {
  const flag: Flag = flags[name];
  const spelling = [flag.short && code(`-${flag.short}`), code(`--${name} ${flag.value ?? ""}`.trim())];
  const fallback = flag.default ? code(flag.default) : (flag.unset ?? (flag.value?.startsWith("<") ? "" : "off"));
  const usedBy = takers(name).length === specs.length ? "all" : takers(name).join(", ");
  const variables = [variableOf(name), flag.variable].flatMap((variable) => (variable ? code(variable) : []));
  return [spelling.filter(Boolean).join(", "), variables.join(", "), fallback, usedBy, flag.about];
}

test("docs/worker-settings.md is up to date (vitest -u rewrites it)", async () => {
  const listed = new Set<FlagName>();
  const sections = specs.flatMap(([command, spec]) => {
    const groups =
      command === "consume" ? Object.entries(spec.flags) : [[code(command), Object.values(spec.flags).flat()] as const];
    return groups.flatMap(([heading, names]) => {
      const rows = names.filter((name) => !listed.has(name) && listed.add(name)).map(row);
      const head = ["Flag", "Variable", "Default", "Commands", "Meaning"];
      return rows.length > 0 ? `## ${heading}\n\n${markdownTable([head, ...rows])}\n` : [];
    });
  });
  expect([...listed].sort()).toEqual(Object.keys(flags).sort());
  await expect(`<!-- Made from apps/dedup-worker/src/settings/ by docs.test.ts. Edit the source, and run vitest -u. -->

# dedup-worker settings

\`\`\`text
${specs.map(([, { usage }]) => `dedup-worker ${usage}`).join("\n")}
\`\`\`

The first form is \`consume\` in the tables. A flag beats its variable, which beats the
[INI file](migrating.md#the-ini-file), which beats the default. An empty variable counts as unset. A time needs its unit,
as in \`500ms\`, \`30s\` or \`36h\`. A switch takes \`=false\`, and its variable \`true\`, \`false\`, \`1\` or \`0\`. A wrong setting is
named at start, and the exit code is 1.

${sections.join("\n")}`).toMatchFileSnapshot("../../../../docs/worker-settings.md");
});

test.each(specs)("the help of %s ends with an example that it accepts", (command, { example }) => {
  let help = "";
  const write = vi.spyOn(process.stdout, "write").mockImplementation((text) => {
    help += text;
    return true;
  });
  expect(() => readCommandLine([command, "--help"], {})).toThrow();
  write.mockRestore();
  expect(help.trimEnd().split("\n").at(-1)?.trim()).toBe(example);
  expect(readCommandLine(splitCommand(example).slice(1), {}).command).toBe(command);
});

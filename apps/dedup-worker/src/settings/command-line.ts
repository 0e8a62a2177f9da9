import { readFileSync } from "node:fs";
import { Command, Option } from "commander";
import { type CommandName, type CommandSpec, commands } from "./commands.js";
import { type Flag, type FlagName, flags, variableOf } from "./flags.js";

/** A setting as its user gave it. */
export interface Given {
  readonly value: string | readonly string[];
  /** Where, such as `--url` or `AMQP_URL`, for an error to name. */
  readonly source: string;
}

export interface Invocation {
  readonly command: CommandName;
  readonly operands: readonly string[];
  /** From flags, or else from variables. */
  readonly given: Readonly<Partial<Record<FlagName, Given>>>;
  readonly env: NodeJS.ProcessEnv;
}

/** rabbitmq-cli-consumer reads these as unset when empty, and start scripts rely on it: `-u "$URL" -q "$QUEUE"`. */
const mayBeEmpty: readonly FlagName[] = ["url", "configuration", "queue-name"];

/** Throws a CommanderError, after printing, for help, the version or a mistake. */
export function readCommandLine(argv: readonly string[], env: NodeJS.ProcessEnv): Invocation {
  const isNamed = Object.hasOwn(commands, argv[0] ?? "");
  const command = isNamed ? (argv[0] as CommandName) : "consume";
  const spec: CommandSpec = commands[command];
  const names = Object.values(spec.flags).flat();
  const program = describe(command);
  const given: Partial<Record<FlagName, Given>> = {};
  for (const name of names) {
    program.on(`option:${name}`, (value: string) => {
      if (value === "" && mayBeEmpty.includes(name)) return;
      const { repeats }: Flag = flags[name];
      given[name] = { value: repeats ? [given[name]?.value ?? [], value].flat() : value, source: `--${name}` };
    });
  }
  const words = spellOut(argv.slice(isNamed ? 1 : 0), names, spec.commandAt);
  const operands = program.parse(words, { from: "user" }).args;
  const [min, max] = spec.operands;
  const refuse = (fault: string): never => program.error(`error: ${fault}\nUsage: dedup-worker ${spec.usage}`);
  if (operands.length < min) refuse("too few arguments");
  if (operands.length > max) refuse(`unexpected '${operands[max]}'`);
  // An unset `$KEY` must not make a key of the command's first word. A key that starts with a dash has no other place.
  const allFollowDashes = words.indexOf("--") === words.length - operands.length - 1;
  if (spec.commandAt && allFollowDashes && !operands[0]?.startsWith("-")) refuse("KEY is required, before the --");
  // A file of variables that was saved on Windows, or a secret made with echo, leaves a line ending in the value.
  const variableValue = (variable = ""): string => env[variable]?.replace(/[\r\n]+$/, "") ?? "";
  for (const name of names) {
    const { variable }: Flag = flags[name];
    const source = [variableOf(name), variable].find(variableValue);
    if (source) given[name] ??= { value: variableValue(source), source };
  }
  if (argv.length === 0 && !given.executable) program.help({ error: true });
  return { command, operands, given, env };
}

/**
 * Rewrites each known flag as `--name=value`. That admits all that Go's flag package does, which rabbitmq-cli-consumer
 * used: one or two dashes before a long or a short name, and `=false` after a switch.
 */
function spellOut(args: readonly string[], names: readonly FlagName[], commandAt: number | undefined): string[] {
  const rest = [...args];
  const spelt: string[] = [];
  let operands = 0;
  while (rest.length > 0 && rest[0] !== "--") {
    const word = rest.shift() as string;
    const [, typed, attached] = /^--?([^=]+)(?:=(.*))?$/s.exec(word) ?? [];
    if (!typed && operands++ === commandAt) return [...spelt, "--", word, ...rest];
    const name = typed && names.find((known) => [known, (flags[known] as Flag).short].includes(typed));
    if (!name) {
      // With two dashes, a misspelt `-verbos` is an unknown flag and not a bundle of short ones.
      spelt.push(typed && /^[a-z]/i.test(typed) ? `${typed.length > 1 ? "--" : "-"}${typed}` : word);
      continue;
    }
    const { value: kind }: Flag = flags[name];
    const takesNext = kind?.startsWith("<") || (kind && /^\d/.test(rest[0] ?? ""));
    const value = attached ?? (takesNext ? rest.shift() : "true");
    spelt.push(value === undefined ? `--${name}` : `--${name}=${value}`);
  }
  return [...spelt, ...rest];
}

function describe(command: CommandName): Command {
  const spec: CommandSpec = commands[command];
  const { version } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8"));
  const program = new Command("dedup-worker")
    .usage(spec.usage)
    .description(`${spec.summary} ${spec.details}`)
    .optionsGroup("Help:")
    .version(version, "-v, --version", "Print the version.")
    .helpOption("-h, --help", "Print this help.")
    .allowExcessArguments()
    .exitOverride()
    .showHelpAfterError("Add --help to see every flag, and an example.")
    .configureHelp({ optionTerm: ({ flags }) => flags.replace(" [switch]", "").replace(/^--/, "    --") })
    .addHelpText("after", epilogue(command));
  for (const [heading, names] of Object.entries(spec.flags)) {
    for (const name of names) program.addOption(optionFor(name).helpGroup(`${heading}:`));
  }
  return program;
}

function optionFor(name: FlagName): Option {
  const flag: Flag = flags[name];
  const fallback = flag.default ?? flag.unset;
  const option = new Option(
    `${flag.short ? `-${flag.short}, ` : ""}--${name} ${flag.value ?? "[switch]"}`,
    fallback ? `${flag.about} Default: ${fallback}` : flag.about,
  );
  // `--no-declare` is a name of its own, and not the opposite of a `--declare`.
  option.negate = false;
  return option;
}

function epilogue(command: CommandName): string {
  const others = Object.entries(commands)
    .filter(([name]) => name !== "consume")
    .map(([name, { summary }]) => `  ${name.padEnd(11)}${summary}\n`);
  return `${command === "consume" ? `\nOther commands, each with its own --help:\n${others.join("")}` : ""}
Each flag is also a variable: --queue-name is DEDUP_QUEUE_NAME, and --url is AMQP_URL.
A time needs its unit, as in 500ms, 30s or 36h.

Example:
  ${commands[command].example}`;
}

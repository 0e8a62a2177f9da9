import { flag, parseSettings, SettingsError } from "@flockwork/service-kit/settings";
import { parse } from "js-ini";
import { z } from "zod";

/** Stands for the value of a key that has no `=`. */
const bare = "\0";
const quotedOrComment = /("(?:\\.|[^"\\\n])*"|\\")|[;#].*/g;
const continuedLine = /^(?:.*\\\n)+.*/gm;
const escapes: Readonly<Record<string, string>> = { n: "\n", t: "\t", '"': '"', "\\": "\\" };

/** Each key comes as the list of its values, of which the last counts. */
function last<Value>(type: z.ZodType<Value, string>, ifBare = ""): z.ZodType<Value | undefined> {
  return z
    .array(z.string())
    .transform((values) => (values.at(-1) as string).replace(bare, ifBare))
    .pipe(type)
    .optional();
}

const text = last(z.string());
const yesOrNo = last(flag, "true");
const number = last(
  z
    .string()
    .regex(/^([+-]?\d+|0x[\da-f]+)$/i, "expected a whole number")
    .transform(Number)
    .pipe(z.int32("is too large")),
);
const spellEmpty = (value: string): string => (value === "<empty>" ? "" : value);
/** Undefined when it is blank, and the empty string when it is spelt `<empty>`. */
const name = last(z.string().transform((value) => (value === "" ? undefined : spellEmpty(value))));

const schema = z.object({
  "rabbitmq.amqpurl": text,
  "rabbitmq.host": text,
  "rabbitmq.port": last(z.string().regex(/^\d*$/, "expected a port number")),
  "rabbitmq.username": text,
  "rabbitmq.password": text,
  "rabbitmq.vhost": text,
  "rabbitmq.queue": text,
  "rabbitmq.compression": yesOrNo,
  "rabbitmq.onfailure": number,
  "rabbitmq.stricfailure": yesOrNo,
  "prefetch.count": number,
  "prefetch.global": yesOrNo,
  "exchange.name": name,
  "exchange.type": text,
  "exchange.durable": yesOrNo,
  "exchange.autodelete": yesOrNo,
  "queuesettings.routingkey": z
    .array(z.string())
    .transform((keys) => keys.slice(keys.lastIndexOf(bare) + 1).map(spellEmpty))
    .optional(),
  "queuesettings.messagettl": number,
  "queuesettings.deadletterexchange": name,
  "queuesettings.deadletterroutingkey": name,
  "queuesettings.priority": number,
  "queuesettings.durable": yesOrNo,
  "queuesettings.exclusive": yesOrNo,
  "queuesettings.autodelete": yesOrNo,
  "queuesettings.nowait": yesOrNo,
  "queuesettings.nodeclare": yesOrNo,
  "logs.info": text,
  "logs.error": text,
  "logs.verbose": yesOrNo,
  "logs.nodatetime": yesOrNo,
});

/** What a rabbitmq-cli-consumer file says, by `section.key`. */
export type Ini = Partial<z.output<typeof schema>>;

/** Reads git-config syntax. Errors name the file and the key or line, and never a value, which may be a password. */
export function parseIni(bytes: Uint8Array, path: string): Ini {
  const nameOf = (key: string): string => `${path}: ${key.replace(/^(.*?)\./, "[$1] ")}`;
  const values: Record<string, string[]> = {};
  const gather = (value: string, section: string | symbol, key: string): string => {
    const id = `${String(section)}.${key}`.toLowerCase();
    // In `password: secret==`, all up to the first `=` has been taken for the key.
    const shown = nameOf(id.replace(/\s*:.*/, ""));
    if (key.includes(":")) throw new SettingsError(`${shown}: expected = after the key`);
    if (!Object.hasOwn(schema.shape, id)) throw new SettingsError(`${shown}: ${whyUnknown(id)}`);
    if (value.includes("\ufffd")) throw new SettingsError(`${shown}: is not UTF-8`);
    values[id] ??= [];
    values[id].push(unquote(value, shown));
    return value;
  };
  try {
    parse(simplify(new TextDecoder().decode(bytes)), { autoTyping: gather });
  } catch (error) {
    if (error instanceof SettingsError) throw error;
    const { lineNumber } = error as { lineNumber?: number };
    throw new SettingsError(`${path}, line ${lineNumber}: expected [section] or key = value, in UTF-8`);
  }
  return parseSettings(schema, values, nameOf);
}

/** Leaves only what the library reads: no comment after a value, no continued line and no key without a value. */
function simplify(source: string): string {
  // Empty lines make up for the joined ones, so that an error's line number stays right.
  const join = (lines: string[]): string => lines.join("") + "\n".repeat(lines.length - 1);
  return source
    .replace(/\r\n?/g, "\n")
    .replace(quotedOrComment, "$1")
    .replace(continuedLine, (lines) => join(lines.split("\\\n")))
    .replace(/^[ \t]*[\w-]+(?=[ \t]*$)/gm, `$&=${bare}`);
}

function whyUnknown(id: string): string {
  const section = id.slice(0, id.indexOf(".") + 1);
  if (section === ".") return "comes before any section";
  const known = Object.keys(schema.shape).flatMap((key) => (key.startsWith(section) ? key.slice(section.length) : []));
  return known.length > 0 ? `unknown key; this section has ${known.join(", ")}` : "unknown section";
}

/** Double quotes may cover any part of a value. */
function unquote(value: string, name: string): string {
  return value.replace(/"((?:\\.|[^"\\])*)"|\\"|"/g, (match, quoted: string | undefined) => {
    if (match === '"') throw new SettingsError(`${name}: a quote is not closed`);
    return quoted?.replace(/\\(.)/g, (whole, char: string) => escapes[char] ?? whole) ?? '"';
  });
}

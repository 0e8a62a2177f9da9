import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { address, duration, flag, integer } from "@flockwork/service-kit/settings";
import { z } from "zod";
import { splitCommand } from "../job/command.js";
import { obstacleTo } from "../job/program.js";
import { keyReader } from "../message/key.js";
import type { FlagName } from "./flags.js";

/** Turns what `read` throws into the setting's error. */
function readWith<Value>(read: (text: string) => Value): z.ZodType<Value, string> {
  return z.string().transform((text, context) => {
    try {
      return read(text);
    } catch (error) {
      context.addIssue((error as Error).message);
      return z.NEVER;
    }
  });
}

/** Node's timers go no further than 24 days. */
function time(leastMs: number, most = "24d"): z.ZodType<number, string> {
  const expected = `expected a time from ${leastMs}ms to ${most}`;
  return duration.pipe(z.number().min(leastMs, expected).max(duration.parse(most), expected));
}

function oneOf<const Word extends string>(...words: Word[]): z.ZodType<Word, string> {
  return z
    .string()
    .toLowerCase()
    .pipe(z.enum(words, `expected one of ${words.join(", ")}`));
}

const onOrOff = flag.default(false);
const repeated = z.union([z.string().transform((text) => [text]), z.array(z.string())]);
export const file = readWith((path) => readFileSync(path));
const shortText = z
  .string()
  .min(1, "is empty")
  .refine((text) => Buffer.byteLength(text) <= 255, "is longer than the 255 bytes that AMQP allows");
/** With an unseen CR, a name would be that of another queue or farm. */
const name = shortText.regex(/^\P{Cc}*$/u, "holds a control character, such as the CR of a Windows line ending");

const brokerUrl = z.string().refine((text) => {
  const url = URL.parse(text);
  // `ann:12/34@mq` is a valid URL, with the start of the password for a port, and errors would show it as one.
  const hasLostLogin = text.includes("@") && !url?.username && !url?.password;
  return url && /^amqps?:$/.test(url.protocol) && !url.hash && !hasLostLogin;
}, "expected amqp://user:password@host:port/vhost or amqps://..., with any # / ? or % in the password percent-encoded");

/** How the text of each flag is checked, and what it becomes. */
export const values = z.object({
  url: repeated
    .transform((texts) => texts.flatMap((text) => text.trim().split(/\s*,\s*(?=amqps?:)/i)))
    .pipe(z.array(brokerUrl)),
  "queue-name": name.optional(),
  "no-declare": onOrOff,
  "tls-ca": file.optional(),
  "tls-cert": file.optional(),
  "tls-key": file.optional(),
  "tls-passphrase": z.string().optional(),

  executable: readWith((line) => {
    const command = splitCommand(line);
    const obstacle = obstacleTo(command[0]);
    if (obstacle) throw new Error(obstacle.reason);
    return command;
  }).optional(),
  concurrency: integer(1, 1000),
  pipe: onOrOff,
  include: onOrOff,
  "strict-exit-code": onOrOff,
  "job-timeout": time(0).optional(),
  "kill-after": time(0),
  "retry-delay": time(1),
  "max-retry-delay": time(1),
  "max-attempts": integer(1, 1_000_000).optional(),
  "failed-queue": name.optional(),

  key: readWith(keyReader),
  "on-duplicate": oneOf("drop", "defer").optional(),
  namespace: name.optional(),
  "lock-dir": z
    .string()
    .min(1, "is empty")
    .transform((path) => resolve(path))
    .optional(),
  "probe-timeout": time(50, "1h"),
  "recheck-interval": time(50),
  "park-after": time(1),

  output: onOrOff,
  verbose: onOrOff,
  "no-datetime": onOrOff,
  "log-format": oneOf("json", "text").optional(),
  "log-level": oneOf("debug", "info", "warn", "error", "silent"),
  metrics: onOrOff,
  "web.listen-address": z
    .string()
    .transform((text) => text.replace(/^:/, "any:"))
    .pipe(address)
    .transform(({ host, port }) => ({ host: host === "any" ? "" : host, port }))
    .optional(),
  "web.telemetry-path": z.string().startsWith("/", "expected a path that starts with /"),

  id: shortText.optional(),
  header: repeated
    .pipe(z.array(z.string().regex(/^[^=]+=/, "expected name=value")))
    .transform((pairs) => Object.fromEntries(pairs.map((pair) => pair.split(/=(.*)/s))) as Record<string, string>)
    .optional(),
  wait: z
    .string()
    .transform((text) => (text === "true" ? undefined : text.replace(/^false$/, "0")))
    .pipe(time(0).default(Number.POSITIVE_INFINITY))
    .default(0),
  json: onOrOff,
} satisfies Record<Exclude<FlagName, "configuration">, z.ZodType>);

export type Values = z.output<typeof values>;

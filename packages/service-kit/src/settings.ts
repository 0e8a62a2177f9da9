import ms from "ms";
import { z } from "zod";
import type { Address } from "./address.js";

/** A setting is wrong. The message names it and is fit to show as it is. */
export class SettingsError extends Error {
  override readonly name = "SettingsError";
  readonly code = "BAD_SETTING";
}

/**
 * Checks `input` and reports every wrong setting at once, under the name that its user typed.
 * Values are left out of the report, since some are secrets.
 */
export function parseSettings<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  nameOf: (key: string) => string = (key) => key,
): z.output<Schema> {
  const result = schema.safeParse(input, { error: (issue) => (issue.input === undefined ? "is required" : undefined) });
  if (result.success) return result.data;
  const lines = result.error.issues.map(({ path: [key], message }) =>
    key === undefined ? message : `${nameOf(String(key))}: ${message}`,
  );
  throw new SettingsError(lines.join("\n"));
}

/** Text such as `500ms`, `2s` or `36h`, as milliseconds. A bare number is refused, since its unit would be a guess. */
export const duration: z.ZodType<number, string> = z
  .string()
  .trim()
  .transform((text) => (text === "0" ? 0 : /^[\d.].*[a-z]$/i.test(text) ? ms(text as ms.StringValue) : undefined))
  .pipe(z.number("expected a duration with its unit, such as 500ms, 2s or 36h"));

/** `host:port` or `[ipv6]:port`. Port 0 asks for any free port. */
export const address: z.ZodType<Address, string> = z
  .string()
  .trim()
  .transform((text, context) => {
    const url = URL.parse(`tcp://${text}`);
    if (url?.port && url.href === `tcp://${url.host}`) {
      return { host: url.hostname.replace(/^\[|\]$/g, ""), port: Number(url.port) };
    }
    context.addIssue("expected host:port, such as 127.0.0.1:9464");
    return z.NEVER;
  });

/** `true`, `yes`, `on` or `1`, and their opposites, in any letter case. */
export const flag: z.ZodType<boolean, string> = z.stringbool("expected true or false");

export function integer(min: number, max: number): z.ZodType<number, string> {
  const expected = `expected a whole number from ${min} to ${max}`;
  return z
    .string()
    .trim()
    .regex(/^-?\d+$/, expected)
    .transform(Number)
    .pipe(z.number().min(min, expected).max(max, expected));
}

/** One or more items, separated by commas. */
export function list<Item>(item: z.ZodType<Item, string>): z.ZodType<Item[], string> {
  return z
    .string()
    .transform((text) => text.split(",").flatMap((part) => part.trim() || []))
    .pipe(z.array(item).min(1, "expected at least one item"));
}

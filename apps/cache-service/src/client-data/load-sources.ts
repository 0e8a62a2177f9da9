import { readFile } from "node:fs/promises";
import { extname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { SettingsError } from "@flockwork/service-kit";
import { limits } from "@flockwork/wire";
import { parse } from "lossless-json";
import { z } from "zod";
import { CLIENT_ID, httpFetch } from "./http-source.js";
import { type FetchFunction, moduleFetch } from "./module-source.js";
import type { Source } from "./source.js";

export type Sources = ReadonlyMap<string, Source>;
type Environment = Readonly<Record<string, string | undefined>>;

const DAY_MS = 86_400_000;

/** Reads the JSON file or module that CACHE_SOURCES names. Throws a SettingsError that lists every fault. */
export async function loadSources(path: string | undefined, env: Environment): Promise<Sources> {
  if (path === undefined) return new Map();
  let declared: unknown;
  try {
    declared = /^\.[cm]?[jt]s$/i.test(extname(path))
      ? (await import(pathToFileURL(resolve(path)).href)).default
      : parseJson(new TextDecoder("utf-8", { fatal: true }).decode(await readFile(path)));
  } catch (cause) {
    throw new SettingsError(`CACHE_SOURCES: cannot load ${path}: ${(cause as Error).message}`, { cause });
  }
  return parseSources(declared, env);
}

/** Unlike JSON.parse, this refuses a name that is given twice, and does not quote the file, which may hold secrets. */
function parseJson(text: string): unknown {
  try {
    return parse(text, null, Number);
  } catch (error) {
    const line = (_: string, at: string): string => `on line ${text.slice(0, Number(at)).split("\n").length}`;
    throw new SyntaxError((error as Error).message.replace(/at position (\d+)/, line));
  }
}

export function parseSources(declared: unknown, env: Environment): Sources {
  const result = sourcesSchema(env).safeParse(declared);
  if (!result.success) {
    const lines = result.error.issues.map((issue) => {
      const message = issue.code === "invalid_key" ? issue.issues[0]?.message : issue.message;
      return ["CACHE_SOURCES", issue.path.join("."), message].filter(Boolean).join(": ");
    });
    throw new SettingsError(lines.join("\n"));
  }
  return new Map(
    Object.entries(result.data).map(([type, { url, headers = {}, fetch, maxBytes, ...policy }]) => [
      type,
      {
        type,
        ...policy,
        fetch: fetch ? moduleFetch(fetch, maxBytes) : httpFetch({ url: url as string, headers, maxBytes }),
      },
    ]),
  );
}

function sourcesSchema(env: Environment) {
  const headerName = z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/, "is not a valid header name");
  const headerValue = withVariables(env)
    .pipe(z.string().regex(/^[\t\x20-\x7e]*$/, "may hold printable ASCII only"))
    .refine((value) => !value.includes(CLIENT_ID), `${CLIENT_ID} is filled in only in the url`);
  const source = z
    .strictObject({
      url: withVariables(env).superRefine(checkUrl).optional(),
      headers: z.record(headerName, headerValue).optional(),
      fetch: z.custom<FetchFunction>((value) => typeof value === "function", "expected a function").optional(),
      version: z
        .union([z.int(), z.string().regex(/^[\w.-]{1,64}$/)], "expected a whole number, or a short word such as v2")
        .default(1)
        .transform(String),
      ttlMs: whole(1, 30 * DAY_MS).default(60_000),
      timeoutMs: whole(1, 600_000).default(5000),
      maxConcurrent: whole(1, 1000).default(20),
      maxBytes: whole(1, limits.valueBytes).default(limits.valueBytes),
      staleIfErrorMs: whole(0, 30 * DAY_MS).default(0),
      refreshAheadMs: whole(0, 30 * DAY_MS).default(0),
      warmUp: z.boolean("expected true or false").default(true),
    })
    .refine(({ url, fetch }) => (url === undefined) !== (fetch === undefined), "needs either url or fetch")
    .refine(({ fetch, headers }) => !(fetch && headers), "headers go with url, not with fetch")
    .refine(({ ttlMs, refreshAheadMs }) => refreshAheadMs < ttlMs, "refreshAheadMs must be less than ttlMs");
  const type = z.string().regex(/^[\p{L}\p{N}_.:-]{1,60}$/u, "a type's name is 1 to 60 letters, digits or _ . : -");
  return z.record(type, source, "expected an object with one member for each data type (a module's default export)");
}

function whole(min: number, max: number): z.ZodInt {
  const expected = `expected a whole number from ${min} to ${max}`;
  return z.int(expected).min(min, expected).max(max, expected);
}

/** Text in which `${NAME}` stands for an environment variable. */
function withVariables(env: Environment): z.ZodType<string, string> {
  return z.string("expected text").transform((text, context) =>
    text.replace(/\$\{([^}]*)\}/g, (_, name: string) => {
      const value = env[name]?.trim();
      if (!value) context.addIssue(`the environment variable ${name} is not set`);
      return value ?? "";
    }),
  );
}

function checkUrl(template: string, context: z.RefinementCtx): void {
  const [one, other] = ["a", "b"].map((id) => URL.parse(template.replaceAll(CLIENT_ID, id)));
  if (!one || !other || !/^https?:$/.test(one.protocol)) context.addIssue("expected an http or https URL");
  // Without this check a slip such as {clientID} would give every client the same data.
  else if (one.origin !== other.origin || one.pathname + one.search === other.pathname + other.search) {
    context.addIssue(`needs ${CLIENT_ID} in its path or query, and not in its host`);
  }
}

import { appendFileSync, openSync } from "node:fs";
import { createLogger, type Logger, SettingsError } from "@flockwork/service-kit";
import type { Settings } from "./settings/settings.js";

/** Calls back when it has taken the data, or failed to. */
export interface Sink {
  write(data: Buffer | string, done?: (error?: unknown) => void): unknown;
}

export interface Logs {
  readonly log: Logger;
  /** Where the info log goes, and with `--output` the standard output of jobs. */
  readonly info: readonly Sink[];
  /** The same for the error log and standard error. */
  readonly error: readonly Sink[];
  /** The user asked for the logs of rabbitmq-cli-consumer, and may have scripts that watch for its lines. */
  readonly classic: boolean;
  /** The log's errors reach standard output or standard error. */
  readonly showsErrors: boolean;
}

/** One ECS stream on standard output by default. Log files and `--verbose` split it into an info and an error log. */
export function openLogs(settings: Settings): Logs {
  const { ini, verbose, "no-datetime": noDatetime, "log-level": level } = settings;
  const sinks = (key: "info" | "error", terminal: Sink): Sink[] => {
    const path = ini[`logs.${key}`];
    return path ? [openFile(path, key), ...(verbose ? [terminal] : [])] : [terminal];
  };
  const info = sinks("info", process.stdout);
  const error = sinks("error", process.stderr);
  const classic = Boolean(verbose || noDatetime || ini["logs.info"] || ini["logs.error"]);
  const format = settings["log-format"] ?? (classic ? "text" : undefined);
  const write = (json: string): void => {
    const record = JSON.parse(json);
    const line = format === "text" ? asText(record, noDatetime) : json;
    for (const sink of classic && ["warn", "error"].includes(record["log.level"]) ? error : info) sink.write(line);
  };
  const destination = format && {
    write,
    get writableLength(): number {
      return process.stdout.writableLength + process.stderr.writableLength;
    },
  };
  const log = createLogger({ service: "dedup-worker", level, destination });
  return { log, info, error, classic, showsErrors: level !== "silent" && error.includes(process.stderr) };
}

function openFile(path: string, key: string): Sink {
  let fd: number;
  try {
    fd = openSync(path, "a", 0o660);
  } catch (error) {
    throw new SettingsError(`[logs] ${key}: ${(error as Error).message}`);
  }
  let failing = false;
  return {
    write(data, done): void {
      try {
        appendFileSync(fd, data);
        failing = false;
      } catch (error) {
        if (!failing) process.stderr.write(`dedup-worker: cannot write to ${path}: ${(error as Error).message}\n`);
        failing = true;
      }
      done?.();
    },
  };
}

const commonField =
  /^(@timestamp|message|log\.level|ecs\.version|process\.pid|host\.hostname|service\.name|event\.dataset)$/;

/** `2027/01/31 23:59:59 message {"other":"fields"}`, in local time. */
function asText(record: Record<string, unknown>, noDatetime: boolean): string {
  const now = new Date();
  const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString();
  const time = noDatetime ? "" : `${local.slice(0, 10).replaceAll("-", "/")} ${local.slice(11, 19)} `;
  const fields = Object.entries(record).filter(([name]) => !commonField.test(name));
  // A key is a publisher's text, and must not be able to forge a line.
  const message = String(record.message).replace(/\p{Cc}/gu, " ");
  return `${time}${message}${fields.length > 0 ? ` ${JSON.stringify(Object.fromEntries(fields))}` : ""}\n`;
}

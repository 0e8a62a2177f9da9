import { createRequire } from "node:module";
import { ecsFormat } from "@elastic/ecs-pino-format";
import { type DestinationStream, type Logger, type LoggerOptions as PinoOptions, pino } from "pino";
import type PinoPretty from "pino-pretty";
import { z } from "zod";

export type { Logger };

export const logLevel = z
  .string()
  .toLowerCase()
  .pipe(z.enum(["debug", "info", "warn", "error", "silent"], "expected debug, info, warn, error or silent"));

export interface LoggerOptions {
  /** Becomes `service.name`. */
  readonly service: string;
  readonly level?: z.output<typeof logLevel>;
  /** Standard output unless given. A terminal gets readable text, and anything else one JSON object a line. */
  readonly destination?: DestinationStream & { readonly isTTY?: boolean; readonly writableLength?: number };
}

/** Node keeps in memory whatever the reader of a pipe has not taken yet. */
const MAX_BACKLOG_BYTES = 64 * 1024 * 1024;

/** Pass a failure as `{ err }`, and it becomes the ECS `error.*` fields. */
export function createLogger({ service, level = "info", destination = process.stdout }: LoggerOptions): Logger {
  if (!destination.isTTY) {
    const format = ecsFormat({ serviceName: service, apmIntegration: false });
    return pino({ ...format, level, hooks: dropWhileBehind(destination) }, destination);
  }
  // Loaded here, since it adds to the start-up of every process that has no terminal.
  const pretty: typeof PinoPretty = createRequire(import.meta.url)("pino-pretty");
  // Only the message: an error's own properties may hold what it was called with.
  const serializers = { err: (error: unknown) => (error instanceof Error ? error.message : error) };
  return pino(
    { level, base: null, serializers },
    pretty({ destination, singleLine: true, translateTime: "SYS:HH:MM:ss.l" }),
  );
}

function dropWhileBehind(destination: NonNullable<LoggerOptions["destination"]>): PinoOptions["hooks"] {
  let dropped = 0;
  return {
    logMethod(args, log): void {
      if ((destination.writableLength ?? 0) > MAX_BACKLOG_BYTES) {
        dropped++;
        return;
      }
      const count = dropped;
      dropped = 0;
      if (count > 0) this.warn(`dropped ${count} log lines, because the log was not being read`);
      log.apply(this, args);
    },
  };
}

import { createRequire } from "node:module";
import { ecsFormat } from "@elastic/ecs-pino-format";
import { type DestinationStream, type Logger, pino } from "pino";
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
  readonly destination?: DestinationStream & { readonly isTTY?: boolean };
}

/** Pass a failure as `{ err }`, and it becomes the ECS `error.*` fields. */
export function createLogger({ service, level = "info", destination = process.stdout }: LoggerOptions): Logger {
  if (!destination.isTTY)
    return pino({ ...ecsFormat({ serviceName: service, apmIntegration: false }), level }, destination);
  // Loaded here, since it adds to the start-up of every process that has no terminal.
  const pretty: typeof PinoPretty = createRequire(import.meta.url)("pino-pretty");
  // Only the message: an error's own properties may hold what it was called with.
  const serializers = { err: (error: unknown) => (error instanceof Error ? error.message : error) };
  return pino(
    { level, base: null, serializers },
    pretty({ destination, singleLine: true, translateTime: "SYS:HH:MM:ss.l" }),
  );
}

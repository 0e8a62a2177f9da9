// What every contender's pairs have in common: a write to a live session, and a read that slides its TTL.
import { randomBytes } from "node:crypto";
import { check } from "../measure.js";

export const ttlMs = 1_800_000;

export interface SessionData {
  readonly n: number;
  readonly s?: string;
}

/** Makes values of about this many bytes of JSON, no two in a row alike. */
export function sessionData(bytes = 100): () => SessionData {
  const s =
    bytes > 20
      ? randomBytes(bytes)
          .toString("base64url")
          .slice(0, bytes - 20)
      : undefined;
  let n = 0;
  return () => ({ n: s ? 1_000_000 + n++ : n++ % 10_000, s });
}

export function checkSession(read: SessionData | undefined, written: SessionData): void {
  check(read?.n === written.n && read.s === written.s, "the read returns what was written");
}

export interface Ids {
  readonly all: readonly string[];
  /** The id that has rested longest. No other caller has it until it is given back. */
  take(): string;
  giveBack(id: string): void;
}

export function sessionIds(count = 10_000): Ids {
  const all = Array.from({ length: count }, () => randomBytes(24).toString("base64url"));
  const ring = [...all];
  let taken = 0;
  let returned = 0;
  return {
    all,
    take: () => ring[taken++ % count] as string,
    giveBack(id: string): void {
      ring[returned++ % count] = id;
    },
  };
}

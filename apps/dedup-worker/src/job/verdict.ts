import type { Verdict } from "@flockwork/probe";

export type Ending =
  | { readonly kind: "exited"; readonly code: number }
  | { readonly kind: "killed"; readonly signal: string }
  | { readonly kind: "timed-out" }
  /** By a second SIGTERM to the worker. */
  | { readonly kind: "stopped" }
  | { readonly kind: "not-started"; readonly reason: string; readonly fault: "message" | "host" };

export interface ExitPolicy {
  readonly strict: boolean;
  /** Outside strict mode, the strict exit code that every failure acts as. */
  readonly onFailure: number | undefined;
}

export interface Judgement {
  readonly verdict: Verdict;
  /** Absent when the job succeeded. */
  readonly cause?: string;
  readonly breaksStrictMode: boolean;
}

const retry: Verdict = { action: "nack", requeue: true };
const strictVerdicts = new Map<number | undefined, Verdict>([
  [3, { action: "reject", requeue: false }],
  [4, { action: "reject", requeue: true }],
  [5, { action: "nack", requeue: false }],
  [6, retry],
]);

export function judge(ending: Ending, { strict, onFailure }: ExitPolicy): Judgement {
  if (ending.kind === "exited" && ending.code === 0) return { verdict: { action: "ack" }, breaksStrictMode: false };
  const cause = causeOf(ending);
  if (strict) {
    const chosen = ending.kind === "exited" ? strictVerdicts.get(ending.code) : undefined;
    const endedByUs = ending.kind === "timed-out" || ending.kind === "stopped";
    return { verdict: chosen ?? retry, cause, breaksStrictMode: !chosen && !endedByUs };
  }
  // `onfailure` may discard a message, which would be wrong for one that never had its chance.
  const hadNoChance = ending.kind === "stopped" || (ending.kind === "not-started" && ending.fault === "host");
  return { verdict: (!hadNoChance && strictVerdicts.get(onFailure)) || retry, cause, breaksStrictMode: false };
}

function causeOf(ending: Ending): string {
  switch (ending.kind) {
    case "exited":
      return `exit code ${ending.code}`;
    case "killed":
      return `killed by ${ending.signal}`;
    case "timed-out":
      return "ran longer than --job-timeout";
    case "stopped":
      return "stopped with the worker";
    case "not-started":
      return `could not be started: ${ending.reason}`;
  }
}

import type { Holder, Verdict } from "../types.js";
import type { Receipt, RunRef } from "./messages.js";

/** What a copy carries once it has been republished. A marked copy is never again a first delivery. */
export interface Mark {
  /** Runs so far whose verdict was to requeue. */
  failures: number;
  /** The broker has redelivered it, so it may be the message of a run that is still going. */
  redelivered?: boolean;
  /** It is meant to run after the run that it met, so no other run's receipt may settle it. */
  deferred?: boolean;
  /** The run whose end it waits for. */
  after?: RunRef;
  /** That run's receipt settles it: in any case, or only if it is the run's heir. */
  stamp?: "any" | "heir";
  /** It stays parked until this time, in milliseconds since 1970. */
  notBefore?: number;
  /** It returns to the work queue only to be rejected there, so that the queue's dead-lettering applies. */
  discard?: "reject" | "nack";
}

export interface Copy {
  redelivered: boolean;
  digest: string;
  mark: Mark | undefined;
}

export interface Policy {
  /** Unset: drop a copy with the same body, defer one whose body differs. */
  onDuplicate?: "drop" | "defer";
  maxAttempts?: number;
  retryDelayMs: number;
  maxRetryDelayMs: number;
  recheckIntervalMs: number;
}

/** Apart from "ack" and "discard", a step publishes a copy, and acks only once the broker has confirmed it. */
export type Step =
  | { step: "ack" }
  | { step: "discard"; action: "reject" | "nack" }
  | { step: "park"; mark: Mark }
  | { step: "return"; mark: Mark }
  | { step: "fail"; attempts: number; cause?: string };

export function isFirstDelivery({ redelivered, mark }: Copy): boolean {
  return !redelivered && !mark;
}

/** Whether the copy may be the message of a run whose holder is reconnecting. */
export function mayBeRunning({ redelivered, mark }: Copy): boolean {
  return redelivered || mark?.redelivered === true;
}

/** What becomes of a copy whose key is held. `copyId` is a new unique name. */
export function onHeld(copy: Copy, holder: Holder, policy: Policy, copyId: string, date: number): Step {
  const { mark } = copy;
  const { lock, run, member, message } = holder;
  if (run === undefined || member === undefined) {
    return { step: "park", mark: { ...kept(mark), deferred: true, notBefore: date + policy.recheckIntervalMs } };
  }
  if (mark?.after?.run === run) return { step: "park", mark };
  const after = { lock, run, member };
  const defer: Step = { step: "park", mark: { ...kept(mark), deferred: true, after } };
  if (!message || mark?.deferred) return defer;

  const sameBody = message.digest === copy.digest;
  const duplicate = policy.onDuplicate ? policy.onDuplicate === "drop" : sameBody;
  if (duplicate && message.live && isFirstDelivery(copy)) return { step: "ack" };
  if (sameBody && mayBeRunning(copy)) {
    // Under "defer" every message gets a run of its own, so of several alike only the heir is settled by this one.
    const stamp = duplicate ? "any" : "heir";
    return { step: "park", mark: { ...kept(mark), after: { ...after, copy: copyId }, stamp } };
  }
  return duplicate ? { step: "park", mark: { ...kept(mark), after, stamp: "any" } } : defer;
}

/** For a copy that could be neither run nor judged. */
export function postponed(copy: Copy, policy: Policy, date: number): Step {
  return { step: "park", mark: { ...untouched(copy), notBefore: date + policy.recheckIntervalMs } };
}

/** For a copy that was fetched only to get at another one. */
export function putBack(copy: Copy): Step {
  return { step: "return", mark: untouched(copy) };
}

/** Exchanges a run's delivery for a parked copy, which no ack timeout can set running again. */
export function parkedWithOwnRun(mark: Mark | undefined, after: Required<RunRef>): Step & { step: "park" } {
  return { step: "park", mark: { ...kept(mark), after, stamp: "any" } };
}

export function onVerdict(mark: Mark | undefined, verdict: Verdict, policy: Policy, date: number): Step {
  if (verdict.action === "ack") return { step: "ack" };
  if (!verdict.requeue) return { step: "discard", action: verdict.action };
  const failures = (mark?.failures ?? 0) + 1;
  if (failures >= (policy.maxAttempts ?? Number.POSITIVE_INFINITY))
    return { step: "fail", attempts: failures, cause: verdict.cause };
  const delayMs = Math.min(policy.retryDelayMs * 2 ** Math.min(failures - 1, 40), policy.maxRetryDelayMs);
  return { step: "park", mark: { ...kept(mark), failures, notBefore: date + delayMs } };
}

/** Whether this receipt's verdict is the copy's own. */
export function settles(receipt: Receipt, { after, stamp }: Mark): receipt is Receipt & { verdict: Verdict } {
  if (!receipt.verdict || !stamp || after?.run !== receipt.run) return false;
  return stamp === "any" || (receipt.heir !== undefined && receipt.heir === after.copy);
}

/** What becomes of a copy once the run that it waited for has ended. */
export function onReceipt(mark: Mark, receipt: Receipt, policy: Policy, date: number): Step {
  if (settles(receipt, mark)) return onVerdict(mark, receipt.verdict, policy, date);
  return { step: "return", mark: { ...kept(mark), deferred: mark.deferred || mark.stamp === "heir" } };
}

/** What becomes of a parked copy whose time has come, or whose holder is gone. Its stamp may yet meet a receipt. */
export function onDue(mark: Mark): Step {
  return { step: "return", mark: { ...mark, notBefore: undefined } };
}

function kept(mark: Mark | undefined): Mark {
  return { failures: mark?.failures ?? 0, deferred: mark?.deferred };
}

function untouched(copy: Copy): Mark {
  return { failures: 0, ...copy.mark, redelivered: mayBeRunning(copy) };
}

import { randomUUID } from "node:crypto";
import {
  type ClaimOutcome,
  lockName,
  type Mark,
  mayBeRunning,
  onHeld,
  onReceipt,
  postponed,
  putBack,
  type Receipt,
  type Step,
  settles,
} from "@flockwork/probe/consuming";
import type { Context } from "./context.js";
import type { Delivery } from "./delivery.js";
import type { Envelope } from "./envelope.js";
import { withSignals } from "./waiting.js";

/** Undefined when the delivery was lost, or the signal aborted, first. */
export async function claimFor(
  { member, report }: Context,
  { envelope, lost }: Delivery,
  key: string,
  signal: AbortSignal,
): Promise<ClaimOutcome | undefined> {
  const startedAt = performance.now();
  const request = {
    key,
    lock: lockName(key),
    message: { digest: envelope.digest, live: true },
    redelivered: mayBeRunning(envelope),
    after: envelope.mark?.after,
  };
  const result = await withSignals([lost, signal], (either) => member.claim(request, either).catch(() => undefined));
  if (result) report.claimed(result.outcome, performance.now() - startedAt);
  return result;
}

/** Settles a copy whose claim did not win, and resolves with the step that it took, if it got that far. */
export async function turnAway(
  context: Context,
  delivery: Delivery,
  result: Exclude<ClaimOutcome, { outcome: "won" }>,
  signal: AbortSignal,
): Promise<Step | undefined> {
  const { options, settler, report } = context;
  const { envelope } = delivery;
  let step: Step;
  if (result.outcome === "receipt") {
    step = afterReceipt(context, envelope, result.receipt);
  } else if (result.outcome === "held") {
    step = onHeld(envelope, result.holder, options, randomUUID(), Date.now());
  } else if (result.outcome === "unclear") {
    report.unclear(envelope);
    step = postponed(envelope, options, Date.now());
  } else {
    report.cannotLock(envelope);
    step = putBack(envelope);
  }
  if (!(await settler.apply(delivery, step, signal))) return undefined;
  if (result.outcome === "held") report.metHolder(envelope, result.holder, step);
  return step;
}

/** The step for a copy once the run that it waited for has ended. */
export function afterReceipt({ options, report }: Context, envelope: Envelope, receipt: Receipt): Step {
  const mark = envelope.mark as Mark;
  const step = onReceipt(mark, receipt, options, Date.now());
  const copy = mark.after?.copy;
  const own = copy !== undefined && copy === (receipt.heir ?? copy);
  if (settles(receipt, mark) && step.step === "ack" && !own) report.skipped(envelope, { ...mark.after });
  return step;
}

import { type Mark, onDue, type Step } from "@flockwork/probe/consuming";
import { afterReceipt } from "./admission.js";
import type { Context } from "./context.js";
import type { Delivery } from "./delivery.js";
import type { Subscription } from "./subscription.js";
import { Bell, withSignals } from "./waiting.js";

/** The most parked copies that one worker holds in memory. */
export const PARKING_PREFETCH = 128;
/** A copy is held for this many rechecks, well inside any ack timeout, and then moved to the back of the queue. */
const RECHECKS_PER_HOLD = 20;
const MAX_HOLD_MS = 60_000;

/**
 * Rechecks parked copies. Every worker holds some of them, unacked, so that waiting costs the broker no writes. When
 * there are more than the workers can hold, they go round the queue instead, each once in a recheck interval.
 */
export class Parking {
  readonly #held = new Map<Delivery, { bell: Bell; done: Promise<void> }>();
  /** Finding a holder gone takes a probe timeout, which has to fit into the interval too. */
  readonly #periodMs: number;

  constructor(
    private readonly context: Context,
    private readonly subscription: Subscription,
    /** Take no more copies, and stop waiting with those that we have. */
    private readonly leaving: AbortSignal,
    private readonly closing: AbortSignal,
  ) {
    const { recheckIntervalMs, probeTimeoutMs } = context.options;
    this.#periodMs = Math.max(recheckIntervalMs - 1.5 * probeTimeoutMs, recheckIntervalMs / 4);
    context.member.onRunEnded = (run) => {
      for (const [{ envelope }, { bell }] of this.#held) if (envelope.mark?.after?.run === run) bell.ring();
    };
  }

  async work(): Promise<void> {
    for (;;) {
      const delivery = await this.subscription.next(this.leaving);
      if (!delivery) break;
      const bell = new Bell();
      const done = this.#hold(delivery, bell).finally(() => {
        this.#held.delete(delivery);
        this.context.report.holding(this.#held.size);
      });
      this.#held.set(delivery, { bell, done });
      this.context.report.holding(this.#held.size);
    }
    await Promise.all([...this.#held.values()].map(({ done }) => done));
  }

  async #hold(delivery: Delivery, bell: Bell): Promise<void> {
    const { settler } = this.context;
    const { envelope, lost, source } = delivery;
    const mark = envelope.mark ?? { failures: 0 };
    let step = await withSignals([lost, this.leaving], (signal) => this.#wait(delivery, mark, bell, signal));
    // Only the work queue knows where its rejected messages go.
    if (step?.step === "discard") step = { step: "return", mark: { failures: mark.failures, discard: step.action } };
    const checkAt = step?.step === "park" && step.mark === mark ? Date.now() + this.#periodMs : undefined;
    if (step && (await settler.apply(delivery, step, this.closing, checkAt))) return;
    if (source.cancelled) await settler.rescue(envelope, mark, this.closing);
  }

  /** Resolves with the copy's next step, or with undefined when the signal aborts. */
  async #wait({ envelope }: Delivery, mark: Mark, bell: Bell, signal: AbortSignal): Promise<Step | undefined> {
    const { member } = this.context;
    const holdUntil = performance.now() + Math.min(RECHECKS_PER_HOLD * this.#periodMs, MAX_HOLD_MS);
    const dueInMs = (): number => (mark.after ? Number.POSITIVE_INFINITY : (mark.notBefore ?? 0) - Date.now());
    // The queue is in the order of these times, so waiting for one holds up none that is due sooner.
    for (let waitMs = envelope.checkAt - Date.now(); ; waitMs = this.#periodMs) {
      waitMs = Math.min(waitMs, this.#periodMs, dueInMs());
      if (waitMs > 0) await bell.wait(signal, waitMs);
      if (signal.aborted) return undefined;
      if (dueInMs() <= 0) return onDue(mark);
      if (mark.after) {
        const result = await member.follow(mark.after, signal).catch(() => undefined);
        if (!result) return undefined;
        if (result.outcome === "gone") return onDue(mark);
        if (result.outcome === "receipt") return afterReceipt(this.context, envelope, result.receipt);
      }
      if (this.#held.size > PARKING_PREFETCH / 2 || performance.now() > holdUntil) return { step: "park", mark };
    }
  }
}

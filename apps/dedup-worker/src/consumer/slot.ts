import { randomUUID } from "node:crypto";
import type { Verdict } from "@flockwork/probe";
import { isFirstDelivery, onVerdict, parkedWithOwnRun, type Run } from "@flockwork/probe/consuming";
import { claimFor, turnAway } from "./admission.js";
import type { Context } from "./context.js";
import type { Delivery } from "./delivery.js";
import type { Search } from "./search.js";
import type { Subscription } from "./subscription.js";
import { pause, unlessAborted } from "./waiting.js";

const DEFAULT_PARK_AFTER_MS = 20 * 60_000;
const MAX_CAUSE_LENGTH = 1000;

/**
 * Room for one job: a channel of its own with a prefetch of one. So no message ages behind a long job, and an ack
 * timeout, which closes the channel, costs only the delivery that outlasted it.
 */
export class Slot {
  constructor(
    private readonly context: Context,
    private readonly subscription: Subscription,
    private readonly search: Search,
  ) {}

  /** Takes one message after another, until the consumer drains. */
  async work(): Promise<void> {
    const { draining } = this.context;
    draining.addEventListener("abort", () => void this.#stopDeliveries());
    for (;;) {
      const delivery = await this.subscription.next(draining);
      if (!delivery) break;
      await this.#admit(delivery);
    }
    // This gives back whatever is unsettled, in its old place in the queue.
    if (!this.context.options.autoDelete) void this.subscription.close();
  }

  async #admit(delivery: Delivery): Promise<void> {
    const { context } = this;
    const { member, report, options, draining } = context;
    const { envelope } = delivery;
    if (envelope.mark?.discard) {
      delivery.settle(envelope.mark.discard);
      return;
    }
    const { key } = envelope;
    if (key === undefined) {
      if (options.keyOf) report.unkeyed(envelope);
      return this.#run(delivery, member.runUnlocked());
    }
    const result = await claimFor(context, delivery, key, draining);
    if (!result) return;
    if (result.outcome === "won") return this.#run(delivery, result.run);
    // With a broken lock directory, leave the queue to other workers for a while.
    if (result.outcome === "error") await this.#stopDeliveries();
    await turnAway(context, delivery, result, draining);
    if (result.outcome === "error") await pause(options.recheckIntervalMs, draining);
  }

  async #run(delivery: Delivery, run: Run): Promise<void> {
    const { member, settler, options, draining, aborting } = this.context;
    let verdict: Verdict | undefined;
    let parked = false;
    try {
      // Whatever brought this copy back could do so again, and again. Parked, it can only wait for this run.
      if (!isFirstDelivery(delivery.envelope)) parked = await this.#park(delivery, run, draining);
      if (!parked && (delivery.lost.aborted || draining.aborted)) return;
      verdict = await this.#runJob(delivery, run, parked);
    } finally {
      member.finish(run, verdict);
    }
    // Otherwise the receipt settles the parked copy.
    if (!verdict || run.holder.message?.live === false) return;
    await settler.apply(delivery, onVerdict(delivery.envelope.mark, verdict, options, Date.now()), aborting);
  }

  /** Undefined when the job was stopped before it reached a verdict. */
  async #runJob(delivery: Delivery, run: Run, parked: boolean): Promise<Verdict | undefined> {
    const { member, report, options, aborting } = this.context;
    const { envelope, lost } = delivery;
    const onLost = (): void => {
      report.lostDelivery(envelope);
      member.detach(run);
      if (run.lock) this.search.add(run);
    };
    lost.addEventListener("abort", onLost);
    let parking: Promise<boolean> | undefined;
    const parkEarly = (): void => {
      parking = this.#park(delivery, run, aborting);
    };
    const timer = parked ? undefined : setTimeout(parkEarly, options.parkAfterMs ?? DEFAULT_PARK_AFTER_MS);

    const attempt = (envelope.mark?.failures ?? 0) + 1;
    const lock = run.lock && { path: run.lock.path, fd: run.lock.fd };
    const ended = report.started(envelope, attempt);
    let verdict: Verdict | undefined;
    try {
      const result = await options.run({
        message: envelope.message,
        key: envelope.key,
        attempt,
        lock,
        signal: aborting,
      });
      const cause = result.cause?.slice(0, MAX_CAUSE_LENGTH);
      verdict = result.verdict.action === "ack" ? result.verdict : { ...result.verdict, cause };
    } catch (error) {
      verdict = { action: "nack", requeue: true, cause: String(error).slice(0, MAX_CAUSE_LENGTH) };
    }
    if (aborting.aborted && verdict.action !== "ack") verdict = undefined;
    ended(verdict);

    clearTimeout(timer);
    // The lock is held no longer than this for a broker that is blocked.
    if (parking) await unlessAborted(parking, AbortSignal.timeout(Math.ceil(options.probeTimeoutMs)));
    lost.removeEventListener("abort", onLost);
    await this.search.remove(run);
    return verdict;
  }

  async #park(delivery: Delivery, run: Run, signal: AbortSignal): Promise<boolean> {
    const { member, settler, options, report } = this.context;
    if (options.autoDelete) return false;
    // The ack makes room in the prefetch window, but the slot is still taken.
    await unlessAborted(this.#stopDeliveries(), signal);
    const after = { lock: run.holder.lock, run: run.id, member: member.info.id, copy: randomUUID() };
    if (!(await settler.tryToPark(delivery, parkedWithOwnRun(delivery.envelope.mark, after), signal))) return false;
    member.detach(run, after.copy);
    report.parkedOwn(delivery.envelope);
    return true;
  }

  async #stopDeliveries(): Promise<void> {
    if (!this.context.options.autoDelete) await this.subscription.cancel();
  }
}

import { putBack, type Run } from "@flockwork/probe/consuming";
import { claimFor, turnAway } from "./admission.js";
import type { Context } from "./context.js";
import type { Delivery } from "./delivery.js";
import { Bell, pause, unlessAborted } from "./waiting.js";

const FIRST_GAP_MS = 50;
const MAX_GAP_MS = 60_000;
const RETRY_MS = 250;
/** Other members' lost messages may lie ahead of ours, but those members are searching too. */
const MAX_FETCHES_PER_PASS = 64;

/**
 * Fetches the message of a run that has lost its delivery, while no slot is free to. Left in the queue until the job
 * had ended, it would run again. The broker puts it back at the head, so the search ends at the first message that has
 * not been delivered before. Whatever it fetches and cannot stamp goes to the back of the queue.
 */
export class Search {
  readonly #runs = new Set<Run>();
  readonly #bell = new Bell();

  constructor(
    private readonly context: Context,
    private readonly someSlotIsFree: () => boolean,
    private readonly closing: AbortSignal,
  ) {}

  get #needed(): boolean {
    return [...this.#runs].some((run) => run.orphaned) && !this.closing.aborted;
  }

  add(run: Run): void {
    this.#runs.add(run);
    this.wake();
  }

  /** Looks one last time, while the run still holds its lock. */
  async remove(run: Run): Promise<void> {
    if (this.#runs.has(run) && run.orphaned) {
      await unlessAborted(this.#pass(), AbortSignal.timeout(Math.ceil(this.context.options.probeTimeoutMs / 2)));
    }
    this.#runs.delete(run);
  }

  wake(): void {
    this.#bell.ring();
  }

  async work(): Promise<void> {
    for (let gapMs = Number.POSITIVE_INFINITY; !this.closing.aborted; ) {
      if (await this.#bell.wait(this.closing, gapMs)) gapMs = FIRST_GAP_MS;
      else if (!this.#needed) gapMs = Number.POSITIVE_INFINITY;
      else if (this.someSlotIsFree()) gapMs = RETRY_MS;
      // The broker may take a while to notice that our old connection is dead.
      else gapMs = (await unlessAborted(this.#pass(), this.closing)) ? Math.min(4 * gapMs, MAX_GAP_MS) : RETRY_MS;
    }
  }

  /** False when the broker could not be asked. */
  async #pass(): Promise<boolean> {
    const { topology } = this.context;
    const deliveries = await topology.open().catch(() => undefined);
    if (!deliveries) return false;
    const judged: Promise<void>[] = [];
    try {
      while (this.#needed && judged.length < MAX_FETCHES_PER_PASS) {
        const raw = await deliveries.channel.get(topology.queue);
        if (!raw) break;
        const judging = this.#judge(deliveries.add(raw));
        judged.push(judging);
        if (!raw.fields.redelivered) break;
        // A running job's message is judged in a round trip, and may be ours. Any other can take a whole timeout.
        await Promise.race([judging, pause(FIRST_GAP_MS)]);
      }
      return true;
    } catch {
      return false;
    } finally {
      void Promise.all(judged).then(() => deliveries.close());
    }
  }

  async #judge(delivery: Delivery): Promise<void> {
    const { context, closing } = this;
    const { member, settler } = context;
    const { envelope } = delivery;
    const { key, redelivered, mark } = envelope;
    if (key !== undefined && redelivered && !mark?.discard) {
      const result = await claimFor(context, delivery, key, closing);
      if (!result) return;
      if (result.outcome !== "won") {
        const step = await turnAway(context, delivery, result, closing);
        // This is how the holder learns that its message is parked, and that it can stop looking.
        if (step?.step === "park" && step.mark.after) await member.follow(step.mark.after, closing).catch(() => {});
        return;
      }
      member.finish(result.run);
    }
    await settler.apply(delivery, putBack(envelope), closing);
  }
}

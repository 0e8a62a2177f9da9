import { setImmediate as nextTurn } from "node:timers/promises";
import type { Replies } from "../worker/replies.js";

const BYTES_PER_TURN = 1024 * 1024;
/** Past this, answers go to the broker however far their caller lags, and it drops what is not read. */
const MAX_HELD_BYTES = 32 * 1024 * 1024;

/**
 * Spreads answers over time. Thousands of reads may wait for one large value, and each needs its own copy of it. Made
 * all at once, those would take gigabytes and hold up every session call.
 */
export class Pacer {
  private spentBytes = 0;
  private turnEnded: Promise<void> | undefined;
  /** The values that are kept for callers that lag, each with the number of its reads. */
  private readonly held = new Map<Buffer, number>();
  private heldBytes = 0;

  /** Calls `answer` when this turn of the event loop has room for a copy of the value, and so has the caller. */
  async send(value: Buffer, replies: Replies, answer: () => void): Promise<void> {
    for (;;) {
      if (this.spentBytes >= BYTES_PER_TURN) await this.turnEnded;
      else if (replies.backlogged && this.mayHold(value)) await this.hold(value, replies.room());
      else break;
    }
    if (this.spentBytes === 0) {
      this.turnEnded = nextTurn().then(() => {
        this.spentBytes = 0;
      });
    }
    this.spentBytes += value.length;
    answer();
  }

  private mayHold(value: Buffer): boolean {
    return this.held.has(value) || this.heldBytes < MAX_HELD_BYTES;
  }

  private async hold(value: Buffer, until: Promise<void>): Promise<void> {
    this.count(value, 1);
    await until;
    this.count(value, -1);
  }

  private count(value: Buffer, change: 1 | -1): void {
    const before = this.held.get(value) ?? 0;
    const after = before + change;
    if (after === 0) this.held.delete(value);
    else this.held.set(value, after);
    if (before === 0 || after === 0) this.heldBytes += change * value.length;
  }
}

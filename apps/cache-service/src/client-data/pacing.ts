import { setImmediate as nextTurn } from "node:timers/promises";
import type { Deadline } from "../store/store.js";

const BYTES_PER_TURN = 1024 * 1024;

/**
 * Spreads answers over turns of the event loop. Thousands of reads may wait for one large value, and each needs its
 * own copy of it: made all at once, those would take gigabytes and hold up every session call.
 */
export class Pacer {
  private spentBytes = 0;
  private turnEnded: Promise<void> | undefined;

  /** Resolves to false when the deadline came first. */
  async admit(bytes: number, deadline: Deadline): Promise<boolean> {
    while (this.spentBytes >= BYTES_PER_TURN) {
      await this.turnEnded;
      if (performance.now() > deadline) return false;
    }
    if (this.spentBytes === 0) {
      this.turnEnded = nextTurn().then(() => {
        this.spentBytes = 0;
      });
    }
    this.spentBytes += bytes;
    return true;
  }
}

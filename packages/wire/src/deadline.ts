import type { Header } from "./header.js";

const DEFAULT_TIMEOUT_MS = 5000;
export const MAX_TIMEOUT_MS = 300_000;

/** Two clocks are taken to drift apart by no more than a millisecond a second. */
const MAX_DRIFT = 0.001;

const { timeOrigin } = performance;

/** This process's clock as it goes on the wire: milliseconds that wrap at 32 bits. `now` is `performance.now()`. */
export function clockReading(now: number): number {
  return (timeOrigin + now) >>> 0;
}

/** When the sender of `header` stops waiting, on the clock of `performance.now()`. */
export function deadlineOf({ timeoutMs, absolute }: Pick<Header, "timeoutMs" | "absolute">, now: number): number {
  const leftMs = absolute ? (timeoutMs - clockReading(now)) | 0 : timeoutMs || DEFAULT_TIMEOUT_MS;
  return now + Math.min(leftMs, MAX_TIMEOUT_MS);
}

/**
 * Turns our deadlines into moments on the clock of one peer process, with no need for the two clocks to agree.
 *
 * A span would not do. A message can lie for minutes in a socket buffer, behind a partition or a frozen process, and
 * would then look fresh: a write that its caller gave up on long ago would land on top of later ones.
 */
export class PeerClock {
  private offset: number | undefined;
  private observedAt = 0;

  /** A reading is old when it arrives, so a deadline errs early, and the least delayed reading is the best. */
  observe(reading: number, now: number): void {
    if (this.offset === undefined) this.offset = reading - now;
    else {
      const gain = (reading - Math.floor(this.offset + now)) | 0;
      this.offset += Math.max(gain, -MAX_DRIFT * (now - this.observedAt));
    }
    this.observedAt = now;
  }

  /** The `timeoutMs` of an `absolute` header. */
  readingAt(deadline: number): number {
    return ((this.offset ?? 0) + deadline) >>> 0;
  }
}

import { LANES, type Lane } from "@flockwork/wire";

export interface Queued {
  readonly lane: Lane;
  readonly bytes: number;
  readonly deadline: number;
}

export interface QueueLimits {
  readonly count: number;
  readonly bytes: number;
}

/** Lanes whose work may lead to the backend. Together they get half of the queue, and half of the workers. */
export function isBackendLane(lane: Lane): boolean {
  return lane === "read" || lane === "warmUp";
}

/** Entries by lane and then by arrival, bounded in count and in bytes. It keeps no time of its own. */
export class PriorityQueue<Entry extends Queued> {
  private readonly lanes = Object.fromEntries(LANES.map((lane) => [lane, new Set()])) as Record<Lane, Set<Entry>>;
  private readonly laneBytes = Object.fromEntries(LANES.map((lane) => [lane, 0])) as Record<Lane, number>;
  count = 0;
  bytes = 0;

  constructor(
    readonly limits: QueueLimits,
    /** Told of each entry that leaves without being taken or removed. */
    private readonly dropped: (entry: Entry, why: "expired" | "shed") => void,
  ) {}

  depth(lane: Lane): number {
    return this.lanes[lane].size;
  }

  /** False when there is no room. Warm-ups give way to any other work, the oldest first, if that makes room. */
  offer(entry: Entry): boolean {
    const { warmUp } = this.lanes;
    if (!this.fits(entry, 0, 0)) {
      if (entry.lane === "warmUp" || !this.fits(entry, warmUp.size, this.laneBytes.warmUp)) return false;
      for (const oldest of warmUp) {
        this.remove(oldest);
        this.dropped(oldest, "shed");
        if (this.fits(entry, 0, 0)) break;
      }
    }
    this.lanes[entry.lane].add(entry);
    this.account(entry, 1);
    return true;
  }

  /** The oldest entry of the lane that is still wanted at `now`. */
  take(lane: Lane, now: number): Entry | undefined {
    for (const entry of this.lanes[lane]) {
      this.remove(entry);
      if (entry.deadline > now) return entry;
      this.dropped(entry, "expired");
    }
    return undefined;
  }

  /** False when the entry was not waiting. */
  remove(entry: Entry): boolean {
    if (!this.lanes[entry.lane].delete(entry)) return false;
    this.account(entry, -1);
    return true;
  }

  private account({ lane, bytes }: Entry, sign: 1 | -1): void {
    this.count += sign;
    this.bytes += sign * bytes;
    this.laneBytes[lane] += sign * bytes;
  }

  /** Whether there would be room for the entry once so many warm-ups had gone. */
  private fits(entry: Entry, freedCount: number, freedBytes: number): boolean {
    const { limits, lanes, laneBytes } = this;
    const moreCount = 1 - freedCount;
    const moreBytes = entry.bytes - freedBytes;
    if (this.count + moreCount > limits.count || this.bytes + moreBytes > limits.bytes) return false;
    if (!isBackendLane(entry.lane)) return true;
    return (
      lanes.read.size + lanes.warmUp.size + moreCount <= limits.count / 2 &&
      laneBytes.read + laneBytes.warmUp + moreBytes <= limits.bytes / 2
    );
  }
}

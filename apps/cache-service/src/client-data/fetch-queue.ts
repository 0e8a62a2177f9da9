/** By then the login that a warm-up was meant to precede is over. */
export const WARM_UP_PATIENCE_MS = 10_000;

export interface FetchQueueOptions {
  readonly maxConcurrent: number;
  /** Past this many queued clients, warm-ups are shed. The caller bounds the reads. */
  readonly maxQueued: number;
  /** The client has a slot, until `done` is called. */
  start(clientId: string, done: () => void): void;
  /** The client's warm-up has left the queue without a turn. */
  shed(clientId: string): void;
  now(): number;
}

/** Shares one data type's fetch slots among clients: reads first, then warm-ups, each in order of arrival. */
export class FetchQueue {
  private readonly reads = new Set<string>();
  /** With the time at which each was queued. */
  private readonly warmUps = new Map<string, number>();
  private running = 0;
  private runningWarmUps = 0;

  constructor(private readonly options: FetchQueueOptions) {}

  get size(): number {
    return this.reads.size + this.warmUps.size;
  }

  /** Returns whether this promoted a warm-up. */
  read(clientId: string): boolean {
    const promoted = this.warmUps.delete(clientId);
    this.reads.add(clientId);
    this.advance();
    return promoted;
  }

  warmUp(clientId: string): void {
    if (this.reads.has(clientId) || this.warmUps.has(clientId)) return;
    this.warmUps.set(clientId, this.options.now());
    this.advance();
  }

  cancel(clientId: string): void {
    this.reads.delete(clientId);
    this.warmUps.delete(clientId);
  }

  private advance(): void {
    const { maxConcurrent, maxQueued, now, shed } = this.options;
    for (const clientId of this.reads) {
      if (this.running === maxConcurrent) break;
      this.start(clientId, 0);
    }
    // A quarter of the slots is kept for reads, so that a wave of app starts does not make them queue.
    const maxWarmUps = Math.ceil(maxConcurrent * 0.75);
    for (const [clientId, queuedAt] of this.warmUps) {
      const wanted = now() - queuedAt < WARM_UP_PATIENCE_MS;
      if (wanted && this.running < maxConcurrent && this.runningWarmUps < maxWarmUps) this.start(clientId, 1);
      else if (wanted && this.size <= maxQueued) break;
      else if (this.warmUps.delete(clientId)) shed(clientId);
    }
  }

  private start(clientId: string, warmUps: 0 | 1): void {
    this.cancel(clientId);
    this.running++;
    this.runningWarmUps += warmUps;
    this.options.start(clientId, () => {
      this.running--;
      this.runningWarmUps -= warmUps;
      this.advance();
    });
  }
}

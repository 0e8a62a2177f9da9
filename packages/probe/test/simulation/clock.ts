/** Seeded chance and virtual time. Everything in a schedule follows from the seed. */
export class Clock {
  now = 0;
  /** The latest first. */
  readonly #events: { at: number; act: () => void }[] = [];
  #state: number;

  constructor(seed: number) {
    this.#state = Math.imul(seed, 0x9e3779b1) | 1;
    for (let n = 0; n < 4; n++) this.between(0, 1);
  }

  /** A whole number, both ends included. */
  between(low: number, high: number): number {
    this.#state ^= this.#state << 13;
    this.#state ^= this.#state >>> 17;
    this.#state ^= this.#state << 5;
    return low + ((this.#state >>> 3) % (high - low + 1));
  }

  chance(percent: number): boolean {
    return this.between(1, 100) <= percent;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.between(0, items.length - 1)] as T;
  }

  /** Events of one instant happen in the order in which they were planned. */
  at(at: number, act: () => void): void {
    const events = this.#events;
    let index = events.length;
    for (; index > 0 && events[index - 1].at <= at; index--) events[index] = events[index - 1];
    events[index] = { at, act };
  }

  /** False if there was still something to do at the limit. */
  runUntil(limit: number): boolean {
    for (let event = this.#events.pop(); event; event = this.#events.pop()) {
      if (event.at > limit) return false;
      this.now = Math.max(this.now, event.at);
      event.act();
    }
    return true;
  }
}

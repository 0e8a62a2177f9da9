/** A batch's place in the order of calls. It waits for one earlier turn at most, so turns cannot wait in a circle. */
export class Turn<Item> {
  readonly writtenKeys: string[] = [];
  readonly later: Turn<Item>[] = [];
  finished = false;

  constructor(
    readonly item: Item,
    /** Undefined once there is nothing to wait for. */
    public earlier?: Turn<Item>,
  ) {
    earlier?.later.push(this);
  }
}

/**
 * Knows which open turn last wrote each key. A call on that key must join that turn, or one that waits for it.
 *
 * Otherwise: set(k, 1) goes to an instance that dies, set(k, 2) goes to another, the first is retried, and k ends as 1.
 */
export class Ordering<Item> {
  private readonly writers = new Map<string, Turn<Item>>();

  /** `start` is told of each turn whose wait is over. */
  constructor(private readonly start: (turn: Turn<Item>) => void) {}

  writerOf(key: string): Turn<Item> | undefined {
    return this.writers.get(key);
  }

  wrote(turn: Turn<Item>, key: string): void {
    this.writers.set(key, turn);
    turn.writtenKeys.push(key);
  }

  /** A turn that ran out of time while it waited is over only when the one before it is, or a third could overtake that. */
  finish(turn: Turn<Item>): void {
    turn.finished = true;
    const over = turn.earlier ? [] : [turn];
    for (const done of over) {
      for (const key of done.writtenKeys) if (this.writers.get(key) === done) this.writers.delete(key);
      for (const next of done.later.splice(0)) {
        next.earlier = undefined;
        if (next.finished) over.push(next);
        else this.start(next);
      }
    }
  }
}

/** A batch's place among those that touch the same keys. */
export class Turn {
  readonly writtenKeys: string[] = [];
  /** Earlier turns that must be over before this one starts, and the later ones that wait for it. */
  readonly earlier = new Set<Turn>();
  readonly later: Turn[] = [];
  finished = false;
  /** Called once nothing earlier is left. */
  onStart: (() => void) | undefined;
}

/**
 * Holds a batch back while an earlier one that writes one of its keys is open.
 *
 * Otherwise: set(k, 1) goes to an instance that dies, set(k, 2) goes to another, the first is retried, and k ends as 1.
 */
export class Ordering {
  private readonly lastWriter = new Map<string, Turn>();

  /** Notes that `turn` touches `key`. Returns the turn that it must newly wait for, if any. */
  touch(turn: Turn, key: string, writes: boolean): Turn | undefined {
    const writer = this.lastWriter.get(key);
    if (writer === turn) return undefined;
    if (writes) {
      this.lastWriter.set(key, turn);
      turn.writtenKeys.push(key);
    }
    if (!writer || turn.earlier.has(writer)) return undefined;
    turn.earlier.add(writer);
    writer.later.push(turn);
    return writer;
  }

  /** A turn that ran out of time while it waited is over only when those before it are, or a third could overtake them. */
  finish(turn: Turn): void {
    turn.finished = true;
    const over = turn.earlier.size === 0 ? [turn] : [];
    for (const done of over) {
      for (const key of done.writtenKeys) if (this.lastWriter.get(key) === done) this.lastWriter.delete(key);
      for (const next of done.later) {
        next.earlier.delete(done);
        if (next.earlier.size > 0) continue;
        if (next.finished) over.push(next);
        else next.onStart?.();
      }
    }
  }
}

import type { Deadline } from "../store/store.js";

/**
 * Callers that wait for one result, each until its own deadline. Unlike a shared promise it forgets those who have
 * given up, so that a hanging backend costs no memory for them.
 */
export class Waiters<Result> {
  /** The latest of the deadlines so far. */
  deadline: Deadline = 0;
  private readonly waiting = new Set<(result: Result) => void>();

  /** `onDeserted` is called when the last caller gives up. */
  constructor(private readonly onDeserted?: () => void) {}

  get size(): number {
    return this.waiting.size;
  }

  /** Resolves to undefined at the deadline. */
  wait(deadline: Deadline): Promise<Result | undefined> {
    this.deadline = Math.max(this.deadline, deadline);
    return new Promise((resolve) => {
      const wake = (result: Result): void => {
        clearTimeout(timer);
        resolve(result);
      };
      const timer = setTimeout(
        () => {
          this.waiting.delete(wake);
          resolve(undefined);
          if (this.waiting.size === 0) this.onDeserted?.();
        },
        Math.max(1, Math.ceil(deadline - performance.now())),
      );
      this.waiting.add(wake);
    });
  }

  settle(result: Result): void {
    for (const wake of this.waiting) wake(result);
    this.waiting.clear();
  }
}

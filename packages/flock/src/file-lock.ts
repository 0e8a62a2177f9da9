import { closeSync, ftruncateSync, writeSync } from "node:fs";
import { flock } from "./flock.js";

export const RECORD_VERSION = 1;
/** A reader looks at this much of the end of a lock file. */
export const MAX_LINE_BYTES = 16_384;

/** A held lock. It ends with `release`, or when every process that has its descriptor is gone. */
export class FileLock {
  #size = 0;
  #released = false;

  constructor(
    readonly path: string,
    /** A child that inherits this keeps the lock held, should this process be killed. */
    readonly fd: number,
    private readonly owner: string,
  ) {}

  /** Says what the lock is held for. Each record is a new line, so a reader never sees a mix of two. */
  write(record: unknown): void {
    if (this.#released) throw new Error(`${this.path} has been released`);
    const line = Buffer.from(`${JSON.stringify({ v: RECORD_VERSION, owner: this.owner, record })}\n`);
    if (line.length > MAX_LINE_BYTES) throw new RangeError(`a lock's record is limited to ${MAX_LINE_BYTES} bytes`);
    try {
      for (let done = 0; done < line.length; ) done += writeSync(this.fd, line, done, undefined, this.#size + done);
      this.#size += line.length;
    } catch (error) {
      // No record is better than an old one: the lock then reads as an outside program's.
      ftruncateSync(this.fd);
      this.#size = 0;
      throw error;
    }
  }

  release(): void {
    if (this.#released) return;
    this.#released = true;
    try {
      ftruncateSync(this.fd);
    } finally {
      // Closing is not enough while a stray grandchild still has the descriptor.
      flock(this.fd, "unlock");
      closeSync(this.fd);
    }
  }
}

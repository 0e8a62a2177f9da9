import { createHash, randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { readdir } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import { FileLock, MAX_LINE_BYTES, RECORD_VERSION } from "./file-lock.js";
import { flock, isAt } from "./flock.js";

export type LockState =
  | { state: "free" }
  /** Held through a LockDirectory that is still open, in this process or another. */
  | { state: "held"; record: unknown }
  /**
   * Held with no living owner's record: by another program, which may have left a note, or by the child of a dead
   * owner. A lock also looks like this for the instant between its flock and its record.
   */
  | { state: "outside"; note?: unknown };

const { O_CREAT, O_NOFOLLOW, O_RDONLY, O_RDWR } = fs.constants;
const NAME = /^[0-9a-f]{64}$/;
const OWNER = /^[0-9a-f-]{36}$/;
const OUR_FILE = /^([0-9a-f]{64}\.lock|[0-9a-f-]{36}\.owner)$/;
const TAKE_ATTEMPTS = 20;
/** Files that a sweep handles before it lets other work run. */
const SWEEP_BATCH = 32;
const pause = new Int32Array(new SharedArrayBuffer(4));

/** The name of a key's lock: the SHA-256 of its UTF-8, so that any text is a key and none is a path. */
export function lockName(key: string): string {
  const hash = createHash("sha256");
  // UTF-8 would turn every lone surrogate into the same character. No UTF-8 begins with 0xff.
  if (/\p{Surrogate}/u.test(key)) return hash.update(Uint8Array.of(0xff)).update(key, "utf16le").digest("hex");
  return hash.update(key).digest("hex");
}

/**
 * A directory of flock(2) locks. Holders lock a file exclusively; whoever only looks takes a shared lock for an
 * instant, which a taker can tell apart from a holder.
 */
export class LockDirectory {
  readonly path: string;
  /** Our records name this file, and count only while we hold its lock. */
  #owner: { id: string; lock: FileLock };

  /** Throws unless the directory can be written. `make` makes it if need be, now and whenever it has been removed. */
  constructor(
    path: string,
    private readonly make: (path: string) => unknown = makeDirectory,
  ) {
    this.path = resolve(path);
    this.#owner = this.#own(randomUUID());
  }

  /** Takes the lock and writes its first record, or returns undefined if it is held. */
  tryLock(name: string, record: unknown): FileLock | undefined {
    const path = this.#fileOf(name);
    try {
      return this.#take(path, this.#owner.id, record);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === "ENOENT") this.#mend();
      // Another user's file, which we can look at and remove but not write.
      else if (code === "EACCES" && isHeld(path)) return undefined;
      else if (code === "EACCES") this.#remove(path, 0);
      else throw error;
      return this.#take(path, this.#owner.id, record);
    }
  }

  inspect(name: string): LockState {
    const path = this.#fileOf(name);
    const state = withFile(path, (fd): LockState | undefined => {
      if (flock(fd, "shared")) return undefined;
      const line = lastLine(fd);
      if (line?.owner === undefined) return { state: "outside", note: line };
      const { v, owner, record } = line;
      const alive = v === RECORD_VERSION && OWNER.test(owner) && isHeld(join(this.path, `${owner}.owner`));
      return alive ? { state: "held", record } : { state: "outside" };
    });
    return state ?? { state: "free" };
  }

  /** Whether the name has a file, held or not. False, and no error, when the directory cannot be searched. */
  has(name: string): boolean {
    return fs.existsSync(this.#fileOf(name));
  }

  /** The names that have a file, held or not. */
  names(): string[] {
    const files = fs.existsSync(this.path) ? fs.readdirSync(this.path) : [];
    return files.map((file) => file.replace(/\.lock$/, "")).filter((name) => NAME.test(name));
  }

  /**
   * Removes the files that nobody holds and nobody has written for `idleMs`. Release leaves its file in place,
   * because flock(1) may be waiting on it and would not notice that it had been unlinked.
   */
  async sweep(idleMs = 5000): Promise<void> {
    this.#mend();
    const files = (await readdir(this.path)).filter((file) => OUR_FILE.test(file));
    let failure: unknown;
    for (const [index, file] of files.entries()) {
      if (index % SWEEP_BATCH === SWEEP_BATCH - 1) await setImmediate();
      try {
        this.#remove(join(this.path, file), idleMs);
      } catch (error) {
        // Another user's file would otherwise stop every sweep at the same place.
        failure ??= error;
      }
    }
    if (failure) throw failure;
  }

  /** Release the locks first: any that is still held reads as an outside program's from now on. */
  close(): void {
    fs.rmSync(this.#owner.lock.path, { force: true });
    this.#owner.lock.release();
  }

  #fileOf(name: string): string {
    if (!NAME.test(name)) throw new TypeError("a lock's name must come from lockName()");
    return `${this.path}/${name}.lock`;
  }

  #own(id: string): { id: string; lock: FileLock } {
    this.make(this.path);
    const lock = this.#take(join(this.path, `${id}.owner`), id, { pid: process.pid });
    if (!lock) throw new Error(`a new file in ${this.path} is already locked`);
    return { id, lock };
  }

  /** Makes the directory and our owner file again, if something has removed them. */
  #mend(): void {
    const { id, lock } = this.#owner;
    if (isAt(lock.fd, lock.path)) return;
    this.#owner = this.#own(id);
    lock.release();
  }

  #take(path: string, owner: string, record: unknown): FileLock | undefined {
    for (let attempt = 0; attempt < TAKE_ATTEMPTS; attempt++) {
      const fd = fs.openSync(path, O_RDWR | O_CREAT | O_NOFOLLOW);
      let taken = false;
      try {
        if (!flock(fd, "exclusive")) {
          if (!flock(fd, "shared")) return undefined;
          flock(fd, "unlock");
          // Only lookers were in the way. Give one that lost the processor a moment to finish.
          Atomics.wait(pause, 0, 0, attempt / 10);
        } else if (isAt(fd, path)) {
          const lock = new FileLock(path, fd, owner);
          if (fs.fstatSync(fd).size > 0) fs.ftruncateSync(fd);
          lock.write(record);
          taken = true;
          return lock;
        }
      } finally {
        if (!taken) fs.closeSync(fd);
      }
    }
    return undefined;
  }

  #remove(path: string, idleMs: number): void {
    const stats = fs.lstatSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile() || (idleMs > 0 && Math.abs(Date.now() - stats.mtimeMs) < idleMs)) return;
    // One remover at a time. Otherwise two check the same file, the first unlinks it, a taker makes and locks a new
    // one, and the second unlinks that.
    withFile(`${this.path}/`, (directory) => {
      if (!flock(directory, "exclusive")) return;
      withFile(path, (fd) => flock(fd, "shared") && isAt(fd, path) && fs.unlinkSync(path));
    });
  }
}

/**
 * False if it was there already. Node's own recursive mkdir spins for ever under /proc or a removed mount, and reports
 * EROFS as ENOENT.
 */
export function makeDirectory(path: string, mode?: number): boolean {
  if (dirname(path) !== path && !fs.existsSync(dirname(path))) makeDirectory(dirname(path));
  try {
    fs.mkdirSync(path, mode);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    return false;
  }
}

function isHeld(path: string): boolean {
  return withFile(path, (fd) => !flock(fd, "shared")) ?? false;
}

/** Returns undefined when there is no such file. Any lock taken on the descriptor ends with the call. */
function withFile<T>(path: string, use: (fd: number) => T): T | undefined {
  // Most probes are for a key that this host has never seen, and a failed open costs an exception.
  if (!fs.statSync(path, { throwIfNoEntry: false })) return undefined;
  let fd: number;
  try {
    fd = fs.openSync(path, O_RDONLY | O_NOFOLLOW);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
  try {
    return use(fd);
  } finally {
    fs.closeSync(fd);
  }
}

function lastLine(fd: number): { v?: number; owner?: string; record?: unknown } | undefined {
  const { size } = fs.fstatSync(fd);
  const tail = Buffer.allocUnsafe(Math.min(size, 2 * MAX_LINE_BYTES));
  const text = tail.toString("utf8", 0, fs.readSync(fd, tail, 0, tail.length, size - tail.length));
  try {
    return JSON.parse(text.split("\n").at(-2) ?? "") ?? undefined;
  } catch {
    return undefined;
  }
}

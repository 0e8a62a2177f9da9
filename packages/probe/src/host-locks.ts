import { chmodSync, lstatSync, statSync } from "node:fs";
import { hostname, tmpdir } from "node:os";
import { join } from "node:path";
import { LockDirectory, lockName, makeDirectory } from "@flockwork/flock";
import { holderSchema, noteSchema } from "./codec.js";
import type { LockTable, TakenLock } from "./core/messages.js";
import type { Holder } from "./types.js";

export class LockDirError extends Error {
  override readonly name = "LockDirError";
  readonly code = "LOCK_DIR_UNUSABLE";

  constructor(path: string, cause: unknown) {
    super(`Cannot use the lock directory ${path}: ${cause instanceof Error ? cause.message : cause}`, { cause });
  }
}

/** One for each user. Processes that do not share a directory are still kept apart, as two hosts are. */
export function defaultLockDir(): string {
  return join(tmpdir(), `flockwork-${process.getuid?.()}`);
}

/** One namespace's part of a lock directory. */
export class HostLocks implements LockTable {
  readonly #directory: LockDirectory;
  readonly #host = hostname();

  constructor(
    private readonly root: string,
    namespace: string,
  ) {
    const make = (path: string): void => {
      if (root === defaultLockDir()) makePrivate(root);
      // Whoever may use the lock directory may use this part of it, whatever our umask.
      if (makeDirectory(path)) chmodSync(path, statSync(root).mode);
    };
    this.#directory = this.#named(() => new LockDirectory(join(root, lockName(namespace)), make));
  }

  take(holder: Holder): TakenLock | undefined {
    const lock = this.#named(() => this.#directory.tryLock(holder.lock, holder));
    if (!lock) return undefined;
    return {
      path: lock.path,
      fd: lock.fd,
      write: (record) => this.#named(() => lock.write(record)),
      release: () => this.#named(() => lock.release()),
    };
  }

  /**
   * Throws only when this lock has a file that cannot be read. A directory that cannot be searched shows no locks, as
   * a dead host shows none: to answer "unknown" for every key would let one failed disk stop the whole farm.
   */
  inspect(lock: string): Holder | undefined {
    if (!this.#directory.has(lock)) return undefined;
    const found = this.#named(() => this.#directory.inspect(lock));
    if (found.state === "free") return undefined;
    const holder = found.state === "held" ? holderSchema.safeParse(found.record).data : undefined;
    const note = found.state === "outside" ? noteSchema.safeParse(found.note).data : undefined;
    return holder ?? { ...note, state: "outside", lock, host: this.#host };
  }

  list(): Holder[] {
    return this.#directory.names().flatMap((lock) => this.inspect(lock) ?? []);
  }

  async sweep(): Promise<void> {
    await this.#directory.sweep().catch((error) => Promise.reject(new LockDirError(this.root, error)));
  }

  close(): void {
    this.#directory.close();
  }

  #named<T>(act: () => T): T {
    try {
      return act();
    } catch (error) {
      throw new LockDirError(this.root, error);
    }
  }
}

/** Anyone can make a directory under /tmp, and whoever owns ours could forge its records. */
function makePrivate(path: string): void {
  makeDirectory(path, 0o700);
  if (lstatSync(path).uid !== process.getuid?.()) throw new Error("it belongs to another user");
}

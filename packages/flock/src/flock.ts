import { fstatSync, statSync } from "node:fs";
import { constants } from "node:os";
import { getSystemErrorName } from "node:util";
import koffi from "koffi";

const operations = { shared: 1, exclusive: 2, unlock: 8 } as const;
const NON_BLOCKING = 4;

// The running program's own symbols, so that glibc, musl and macOS need no library name.
const systemFlock: (fd: number, operation: number) => number = koffi.load(null).func("int flock(int, int)");

/** flock(2) without waiting. False means that another open file holds a conflicting lock. */
export function flock(fd: number, operation: keyof typeof operations): boolean {
  if (systemFlock(fd, operations[operation] | NON_BLOCKING) === 0) return true;
  const errno = koffi.errno();
  if (errno === constants.errno.EWOULDBLOCK) return false;
  const code = getSystemErrorName(-errno);
  throw Object.assign(new Error(`${code}: flock failed`), { code });
}

/** A lock on a file that has been unlinked excludes nobody, so whoever takes one checks this next. */
export function isAt(fd: number, path: string): boolean {
  const opened = fstatSync(fd, { bigint: true });
  const named = statSync(path, { bigint: true, throwIfNoEntry: false });
  return named?.ino === opened.ino && named.dev === opened.dev;
}

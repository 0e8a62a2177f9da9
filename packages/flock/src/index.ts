export type { FileLock } from "./file-lock.js";
export { LockDirectory, type LockState, lockName, makeDirectory } from "./lock-directory.js";

export type { FileLock } from "./file-lock.js";
export { LockDirectory, type LockState, lockName } from "./lock-directory.js";

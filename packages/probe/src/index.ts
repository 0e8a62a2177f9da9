export { BrokerError, connectBroker } from "./broker.js";
export { FarmLock, type Lock, type Ran } from "./farm-lock.js";
export { defaultLockDir, LockDirError } from "./host-locks.js";
export { Member } from "./member.js";
export { farmStatus } from "./status.js";
export type * from "./types.js";

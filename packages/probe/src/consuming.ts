// "@flockwork/probe/consuming": what a queue consumer needs beyond the plain lock.
export { lockName } from "@flockwork/flock";
export { openChannel, replyCode } from "./broker.js";
export { markSchema } from "./codec.js";
export type { ClaimOutcome } from "./core/claim.js";
export type { Receipt } from "./core/messages.js";
export type { Run } from "./core/runs.js";
export {
  type Copy,
  isFirstDelivery,
  type Mark,
  mayBeRunning,
  onDue,
  onHeld,
  onReceipt,
  onVerdict,
  parkedWithOwnRun,
  postponed,
  putBack,
  type Step,
  settles,
} from "./core/settle.js";
export { Link } from "./link.js";
export { brokerName } from "./names.js";

export { Consumer } from "./consumer.js";
export { reportFarm } from "./farm-report.js";
export type { ConsumerOptions, Job, JobResult } from "./types.js";

import type { ConsumerOptions } from "./types.js";

export type { ConsumerOptions, Job, JobResult } from "./types.js";

export declare class Consumer {
  constructor(options: ConsumerOptions);
  /** Consumes until drained. Rejects, after running jobs have ended, on a fault that a retry cannot mend. */
  run(): Promise<void>;
  /** Connected, not blocked, consuming and not draining. */
  readonly ready: boolean;
  /** Takes no more jobs, and lets running ones end. */
  drain(): void;
  /** Drains, and stops running jobs through their signals. */
  abort(): void;
}

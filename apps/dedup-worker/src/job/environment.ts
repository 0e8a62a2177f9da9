/** What a job is told about itself. */
export interface JobFacts {
  readonly key: string | undefined;
  readonly namespace: string;
  readonly lockDir: string;
  readonly attempt: number;
  readonly redelivered: boolean;
}

/** An undefined value also hides the one that we may have inherited from a job of another worker. */
export function jobEnvironment(base: NodeJS.ProcessEnv, facts: JobFacts): NodeJS.ProcessEnv {
  return {
    ...base,
    DEDUP_JOB_KEY: facts.key,
    DEDUP_JOB_NAMESPACE: facts.namespace,
    DEDUP_JOB_LOCK_DIR: facts.lockDir,
    DEDUP_JOB_ATTEMPT: String(facts.attempt),
    DEDUP_JOB_REDELIVERED: facts.redelivered ? "1" : "0",
  };
}

/** Whether this environment is that of a job which holds the key already. */
export function holdsKey(env: NodeJS.ProcessEnv, namespace: string, key: string): boolean {
  return env.DEDUP_JOB_KEY === key && env.DEDUP_JOB_NAMESPACE === namespace;
}

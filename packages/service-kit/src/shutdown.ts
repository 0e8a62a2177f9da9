export interface Shutdown {
  /** Aborts on the first signal: take no more work, and finish what was taken. */
  readonly drain: AbortSignal;
  /** Aborts on the second: stop now. */
  readonly force: AbortSignal;
}

/** Takes over SIGTERM and SIGINT, or the signals given. Each abort's `reason` is the signal's name. */
export function shutdownSignals(signals: readonly NodeJS.Signals[] = ["SIGTERM", "SIGINT"]): Shutdown {
  const drain = new AbortController();
  const force = new AbortController();
  for (const signal of signals) process.on(signal, () => (drain.signal.aborted ? force : drain).abort(signal));
  return { drain: drain.signal, force: force.signal };
}

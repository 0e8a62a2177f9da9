import { type Batch, Call } from "./batch.js";

/** One listener for each signal, however many calls share it: Node.js warns of a leak past ten. */
const watched = new WeakMap<AbortSignal, Set<() => void>>();

function listenersOf(signal: AbortSignal): Set<() => void> {
  const known = watched.get(signal);
  if (known) return known;
  const listeners = new Set<() => void>();
  watched.set(signal, listeners);
  signal.addEventListener("abort", () => {
    for (const listener of listeners) listener();
  });
  return listeners;
}

/** The same call, but one that the signal ends. It is to be the batch's next. */
export function abortable(call: Call, batch: Batch, signal: AbortSignal): Call {
  const index = batch.calls.length;
  const listeners = listenersOf(signal);
  const abort = (): void =>
    batch.reject(
      index,
      { code: "ABORTED", reason: "the call was aborted", mayHaveApplied: batch.inFlight },
      signal.reason,
    );
  listeners.add(abort);
  const settling =
    <Outcome>(settle: (outcome: Outcome) => void) =>
    (outcome: Outcome): void => {
      listeners.delete(abort);
      settle(outcome);
    };
  return new Call(call.writes, call.read, settling(call.resolve), settling(call.reject));
}

import type { Store } from "../store/store.js";
import type { Backend } from "./backend.js";
import { GONE, isStoreFull, type Outcome, outcomeOfError } from "./outcome.js";
import * as procedures from "./procedures.js";
import { BackendError } from "./source.js";

/** A dead holder's lease is taken over within this time. Two renewals in a row may be late. */
export const LEASE_MS = 1500;
const RENEW_EVERY_MS = 400;
/** Long enough to outlast a failover: the result is in hand, and losing it costs another fetch. */
const FINISH_TIMEOUT_MS = 5000;

export interface LeasedFetch {
  readonly key: procedures.Key;
  readonly token: string;
  readonly requestId: string;
  readonly sessionId: string;
  /** How long the store is to keep the result. */
  readonly keepMs: number;
  /** Aborting it gives up the fetch and the lease. */
  readonly controller: AbortController;
}

/** Fetches under a lease that was just granted, renews it meanwhile, and ends it. Never rejects. */
export async function fetchUnderLease(store: Store, backend: Backend, fetch: LeasedFetch): Promise<Outcome> {
  const { key, token, controller } = fetch;
  const renewal = setInterval(() => {
    store.call(procedures.renew, [...key, token, LEASE_MS], performance.now() + LEASE_MS).then(
      ([held]) => held || controller.abort(),
      // The lease may well outlive a failover. If it does not, the store will refuse the result.
      () => {},
    );
  }, RENEW_EVERY_MS);
  try {
    const value = await backend.fetch(key[0], fetch.requestId, controller);
    return await finish(store, fetch, value).catch(outcomeOfError);
  } catch (error) {
    const failed = error instanceof BackendError ? error : undefined;
    await release(store, fetch, failed);
    return failed || !controller.signal.aborted ? { kind: "failed", error } : GONE;
  } finally {
    clearInterval(renewal);
  }
}

/** No waiter gets the value unless the store says that the lease still stood after the fetch had ended. */
async function finish(store: Store, { key, token, sessionId, keepMs }: LeasedFetch, value: Buffer): Promise<Outcome> {
  const deadline = performance.now() + FINISH_TIMEOUT_MS;
  const [accepted] = await store
    .call(procedures.finish, [...key, token, sessionId, keepMs, value], deadline)
    .catch((error: unknown) => {
      if (isStoreFull(error)) return store.call(procedures.holds, [...key, token], deadline);
      throw error;
    });
  return accepted ? { kind: "loaded", value, ageMs: 0 } : GONE;
}

async function release(store: Store, { key, token }: LeasedFetch, error: BackendError | undefined): Promise<void> {
  const failure: procedures.Failure | null = error ? [error.code, error.message, error.status] : null;
  await store
    .call(procedures.release, [...key, token, failure, error?.isVerdict ?? false], performance.now() + LEASE_MS)
    // By now the lease has run out by itself, or soon will.
    .catch(() => {});
}

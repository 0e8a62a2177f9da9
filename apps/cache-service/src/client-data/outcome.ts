import { StoreError } from "../store/store.js";

export interface Loaded {
  readonly kind: "loaded";
  readonly value: Buffer;
  readonly ageMs: number;
}

/** How a fetch ended for those who waited on it. After `gone` they look in the store again. */
export type Outcome = Loaded | { readonly kind: "failed"; readonly error: unknown } | { readonly kind: "gone" };

export const GONE: Outcome = { kind: "gone" };

/** When a call made for many waiters runs out of time, each of them still has its own time in which to try again. */
export function outcomeOfError(error: unknown): Outcome {
  return isOutOfReach(error) ? GONE : { kind: "failed", error };
}

export function isOutOfReach(error: unknown): error is StoreError {
  return error instanceof StoreError && (error.code === "unavailable" || error.code === "outcome_unknown");
}

export function isStoreFull(error: unknown): boolean {
  return error instanceof StoreError && error.code === "full";
}

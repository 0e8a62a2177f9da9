import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Deadline, Store } from "../store/store.js";
import { GONE, type Outcome, outcomeOfError } from "./outcome.js";
import * as procedures from "./procedures.js";
import { BackendError } from "./source.js";
import { Waiters } from "./waiters.js";

const LONG_POLL_MS = 2000;
const PAUSE_AFTER_ERROR_MS = 50;

interface Followed {
  readonly waiters: Waiters<Outcome>;
  /** Ends the current sleep, so that the store is asked again. */
  wake(): void;
}

/**
 * Waits for fetches that other processes run. The store says when a lease ends, through one long poll for all of
 * them. A holder that dies says nothing, so each lease is also looked at when it is due to run out.
 */
export class Follower {
  private readonly watcher = randomUUID();
  private readonly followed = new Map<string, Followed>();
  private listening = false;

  constructor(private readonly store: Store) {}

  /** Resolves to undefined at the deadline. The token may also be that of a fetch which has already landed. */
  wait(key: procedures.Key, token: string, deadline: Deadline): Promise<Outcome | undefined> {
    const known = this.followed.get(token);
    if (known) return known.waiters.wait(deadline);
    const lease: Followed = { waiters: new Waiters(() => lease.wake()), wake() {} };
    const outcome = lease.waiters.wait(deadline);
    this.followed.set(token, lease);
    void this.follow(key, token, lease);
    return outcome;
  }

  private async follow(key: procedures.Key, token: string, lease: Followed): Promise<void> {
    try {
      while (lease.waiters.size > 0) {
        // Set before asking, since the wake-up may overtake the answer.
        const woken = new Promise<void>((resolve) => {
          lease.wake = resolve;
        });
        const state = await this.store.call(procedures.follow, [...key, token, this.watcher], lease.waiters.deadline);
        if (state[0] === "stored") return lease.waiters.settle({ kind: "loaded", ageMs: state[1], value: state[2] });
        if (state[0] === "gone") return lease.waiters.settle(GONE);
        void this.listen();
        const timer = setTimeout(lease.wake, Math.ceil(state[1]) + 1);
        await woken;
        clearTimeout(timer);
      }
    } catch (error) {
      lease.waiters.settle(outcomeOfError(error));
    } finally {
      this.followed.delete(token);
    }
  }

  private async listen(): Promise<void> {
    if (this.listening) return;
    this.listening = true;
    while (this.followed.size > 0) {
      try {
        const [leases] = await this.store.wait(procedures.ended, [this.watcher], performance.now() + LONG_POLL_MS);
        for (const [token, failure] of leases) {
          const lease = this.followed.get(token);
          if (failure) lease?.waiters.settle({ kind: "failed", error: new BackendError(...failure) });
          lease?.wake();
        }
      } catch {
        // Wake-ups may have been lost, and a new leader does not know what we follow.
        await sleep(PAUSE_AFTER_ERROR_MS);
        for (const lease of this.followed.values()) lease.wake();
      }
    }
    this.listening = false;
  }
}

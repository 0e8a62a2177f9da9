import { randomUUID } from "node:crypto";
import type { Deadline, Store } from "../store/store.js";
import type { Backend } from "./backend.js";
import { FetchQueue } from "./fetch-queue.js";
import type { Follower } from "./follower.js";
import { fetchUnderLease, LEASE_MS } from "./leased-fetch.js";
import type { TypeMetrics } from "./metrics.js";
import { GONE, isStoreFull, type Outcome, outcomeOfError } from "./outcome.js";
import * as procedures from "./procedures.js";
import type { Source } from "./source.js";
import { Waiters } from "./waiters.js";

/** On whose behalf a fetch runs. Either may be empty. */
export interface Origin {
  readonly requestId: string;
  readonly sessionId: string;
}

/** One request for a lease, shared by every read of that client that came before it was sent. */
interface Claim {
  readonly origin: Origin;
  /** They learn the token of the fetch to wait for, ours or another's. */
  readonly waiters: Waiters<string | Outcome>;
  /** A copy stored later than this is new to all of the waiters. */
  storedAfter: number;
  sent: boolean;
}

export interface LoaderParts {
  readonly source: Source;
  readonly store: Store;
  readonly backend: Backend;
  readonly follower: Follower;
  readonly metrics: TypeMetrics;
  readonly maxQueued: number;
}

/** Gets one data type's missing data: joins the fetch that is running anywhere, or queues for a slot and starts one. */
export class Loader {
  private readonly queue: FetchQueue;
  /** By client id. A queued claim holds no lease, so a process with a free slot may fetch in our place. */
  private readonly claims = new Map<string, Claim>();
  /** Our own fetches, by token. */
  private readonly fetches = new Map<string, Waiters<Outcome>>();
  private readonly turns = new Map<AbortController, Promise<void>>();
  private closed = false;

  constructor(private readonly parts: LoaderParts) {
    this.queue = new FetchQueue({
      maxConcurrent: parts.source.maxConcurrent,
      maxQueued: parts.maxQueued,
      now: () => performance.now(),
      start: (clientId, done) => {
        const controller = new AbortController();
        const turn = this.takeTurn(clientId, controller).finally(() => {
          this.turns.delete(controller);
          done();
        });
        this.turns.set(controller, turn);
      },
      shed: (clientId) => {
        this.claims.delete(clientId);
        parts.metrics.warmUp("shed");
      },
    });
  }

  get queued(): number {
    return this.queue.size;
  }

  /** Takes over from a read that missed. Resolves to undefined at the deadline, and never to `gone`. */
  async load(
    clientId: string,
    miss: procedures.Miss,
    origin: Origin,
    deadline: Deadline,
  ): Promise<Outcome | undefined> {
    const { store, follower, source } = this.parts;
    const key = this.key(clientId);
    let [token, storedAfter] = miss;
    while (!this.closed) {
      const next = token || (await this.claim(clientId, storedAfter, origin, deadline));
      const outcome =
        typeof next === "string"
          ? await (this.fetches.get(next)?.wait(deadline) ?? follower.wait(key, next, deadline))
          : next;
      if (outcome?.kind !== "gone") return outcome;
      [token] = await store.call(procedures.look, [...key, source.ttlMs, storedAfter], deadline);
    }
    return undefined;
  }

  /** Fetches when a slot is spare, unless by then the store has a good copy or a fetch is running. */
  warmUp(clientId: string, origin: Origin): void {
    if (this.closed || this.claims.has(clientId)) return;
    this.addClaim(clientId, origin);
    this.parts.metrics.warmUp("queued");
    this.queue.warmUp(clientId);
  }

  /** Gives up every lease, so that other processes need not wait for them to run out. */
  async close(): Promise<void> {
    this.closed = true;
    for (const [clientId, claim] of this.claims) {
      this.queue.cancel(clientId);
      claim.waiters.settle(GONE);
    }
    for (const controller of this.turns.keys()) controller.abort();
    await Promise.all(this.turns.values());
  }

  private key(clientId: string): procedures.Key {
    return [clientId, this.parts.source.type, this.parts.source.version];
  }

  private async claim(
    clientId: string,
    storedAfter: number,
    origin: Origin,
    deadline: Deadline,
  ): Promise<string | Outcome | undefined> {
    const claim = this.claims.get(clientId) ?? this.addClaim(clientId, origin);
    const answer = claim.waiters.wait(deadline);
    // The claim may be granted, fetched and invalidated before this read came, with the answer still on its way.
    // So a read that is late for the claim only waits it out, and then looks for itself.
    if (claim.sent) return (await answer) && GONE;
    claim.storedAfter = Math.max(claim.storedAfter, storedAfter);
    if (this.queue.read(clientId)) this.parts.metrics.warmUp("promoted");
    return answer;
  }

  private addClaim(clientId: string, origin: Origin): Claim {
    const waiters = new Waiters<string | Outcome>(() => {
      if (claim.sent) return;
      this.claims.delete(clientId);
      this.queue.cancel(clientId);
    });
    const claim: Claim = { origin, waiters, storedAfter: 0, sent: false };
    this.claims.set(clientId, claim);
    return claim;
  }

  /** Holds a slot until it settles. */
  private async takeTurn(clientId: string, controller: AbortController): Promise<void> {
    const { source, store, backend } = this.parts;
    const claim = this.claims.get(clientId) as Claim;
    claim.sent = true;
    const key = this.key(clientId);
    const token = randomUUID();
    const requestId = claim.origin.requestId || randomUUID();
    const answer = await this.ask(key, token, claim).catch(async (error: unknown): Promise<Outcome> => {
      if (!isStoreFull(error) || claim.waiters.size === 0) return outcomeOfError(error);
      // The store cannot record a lease. A fetch that begins after its readers came is right without one.
      return backend.fetch(clientId, requestId, controller).then(
        (value) => ({ kind: "loaded", value, ageMs: 0 }),
        (error: unknown) => ({ kind: "failed", error }),
      );
    });
    this.claims.delete(clientId);
    claim.waiters.settle(answer);
    if (answer !== token) return;

    const waiters = new Waiters<Outcome>();
    this.fetches.set(token, waiters);
    const keepMs = source.ttlMs + source.staleIfErrorMs;
    const { sessionId } = claim.origin;
    waiters.settle(await fetchUnderLease(store, backend, { key, token, requestId, sessionId, keepMs, controller }));
    this.fetches.delete(token);
  }

  private async ask(key: procedures.Key, token: string, claim: Claim): Promise<string> {
    const { ttlMs, refreshAheadMs } = this.parts.source;
    // A copy in the last tenth of its life is no use to a warm-up: it may expire before the login ends.
    const maxAgeMs = ttlMs - Math.max(refreshAheadMs, ttlMs / 10);
    const deadline = Math.max(claim.waiters.deadline, performance.now() + LEASE_MS);
    const args = [maxAgeMs, claim.storedAfter, token, LEASE_MS] as const;
    return (await this.parts.store.call(procedures.claim, [...key, ...args], deadline))[0];
  }
}

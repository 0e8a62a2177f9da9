import type { Logger } from "@flockwork/service-kit";
import { TransportError } from "@flockwork/wire";
import type { Deadline, Store } from "../store/store.js";
import type { ItemRef, Replies } from "../worker/replies.js";
import { answerData, answerFailure } from "./answers.js";
import { Backend } from "./backend.js";
import type { Follower } from "./follower.js";
import { Loader, type Origin } from "./loader.js";
import type { TypeMetrics } from "./metrics.js";
import type { Outcome } from "./outcome.js";
import * as procedures from "./procedures.js";
import { BackendError, type Source } from "./source.js";

/** A read that has stale data to fall back on stops waiting this long before its deadline, at most. */
const STALE_MARGIN_MS = 250;

export interface Read extends ItemRef {
  readonly clientId: string;
  /** The caller's own limit, or Infinity. */
  readonly maxAgeMs: number;
  /** Where its header lies in the request. Only a miss needs the rest of that. */
  readonly headerAt: number;
  readonly bodyAt: number;
}

/** What the reads of one message have in common. */
export interface Call {
  readonly replies: Replies;
  readonly deadline: Deadline;
  originOf(read: Read): Origin;
}

export interface DataTypeParts {
  readonly source: Source;
  readonly store: Store;
  readonly follower: Follower;
  readonly metrics: TypeMetrics;
  readonly logger: Logger;
  readonly maxWaiting: number;
}

/** Answers the reads of one data type. Each has its own bounds, so that one slow backend leaves the others alone. */
export class DataType {
  readonly source: Source;
  readonly loader: Loader;
  waiting = 0;

  constructor(private readonly parts: DataTypeParts) {
    this.source = parts.source;
    const backend = new Backend(parts.source, parts.metrics, parts.logger);
    this.loader = new Loader({ ...parts, backend, maxQueued: parts.maxWaiting });
  }

  get queued(): number {
    return this.loader.queued;
  }

  /** Resolves once the hits are answered. The misses are answered later, and hold no worker until then. */
  async read(reads: Read[], call: Call): Promise<void> {
    const { type, version, ttlMs, refreshAheadMs } = this.source;
    const refreshAfterMs = ttlMs - refreshAheadMs;
    // The store bounds the size of its answer, and so may cover only the first of the reads.
    for (let rest = reads; rest.length > 0; ) {
      const clientIds = rest.map((read) => read.clientId);
      const maxAgesMs = rest.map((read) => Math.min(read.maxAgeMs, ttlMs));
      const [values, sizes, agesMs, misses, due] = await this.parts.store.call(
        procedures.read,
        [type, version, clientIds, maxAgesMs, refreshAfterMs],
        call.deadline,
      );
      for (let i = 0, at = 0, missed = 0; i < sizes.length; i++) {
        const read = rest[i] as Read;
        const size = sizes[i] as number;
        const ageMs = agesMs[i] as number;
        if (size === 0) void this.miss(read, misses[missed++] as procedures.Miss, ageMs, call);
        else answerData(call.replies, read, "cache", ageMs >= refreshAfterMs, ageMs, values.subarray(at, at + size));
        at += size;
      }
      this.parts.metrics.read("hit", sizes.length - misses.length);
      for (const i of due) this.loader.warmUp(clientIds[i] as string, call.originOf(rest[i] as Read));
      rest = rest.slice(sizes.length);
    }
  }

  /** `copyAgeMs` is the age of the copy that was too old to serve, or negative when there is none. */
  private async miss(read: Read, miss: procedures.Miss, copyAgeMs: number, call: Call): Promise<void> {
    const { metrics, maxWaiting, logger, store } = this.parts;
    const { replies } = call;
    const mayBeStale = this.source.staleIfErrorMs > 0 && copyAgeMs >= 0 && copyAgeMs < this.staleLimitMs(read);
    try {
      const refused = this.waiting >= maxWaiting;
      const outcome = refused ? undefined : await this.wait(read, miss, mayBeStale, call);
      if (outcome?.kind === "loaded") {
        metrics.read("backend");
        return answerData(replies, read, "backend", false, outcome.ageMs, outcome.value);
      }
      const error = outcome?.kind === "failed" ? outcome.error : undefined;
      if (mayBeStale && !(error instanceof BackendError && error.isVerdict) && (await this.stale(read, call))) return;
      if (error) throw error;
      metrics.read(refused ? "refused" : "expired");
      if (refused) replies.error(read, TransportError.overloaded, `too many reads wait for "${this.source.type}"`);
      else if (store.ready) replies.error(read, TransportError.expired, "the fetch did not end in time");
      else replies.error(read, TransportError.storeUnavailable, "the store is out of reach");
    } catch (error) {
      metrics.read("error");
      answerFailure(replies, read, error, logger);
    }
  }

  private async wait(read: Read, miss: procedures.Miss, mayBeStale: boolean, call: Call): Promise<Outcome | undefined> {
    const marginMs = mayBeStale ? Math.min(STALE_MARGIN_MS, (call.deadline - performance.now()) / 4) : 0;
    this.waiting++;
    try {
      return await this.loader.load(read.clientId, miss, call.originOf(read), call.deadline - marginMs);
    } finally {
      this.waiting--;
    }
  }

  /** Reads the old copy only now, so that one which was invalidated during the wait is not served. */
  private async stale(read: Read, { replies, deadline }: Call): Promise<boolean> {
    const { type, version } = this.source;
    const key: procedures.Key = [read.clientId, type, version];
    const [ageMs, value] = await this.parts.store.call(
      procedures.readStale,
      [...key, this.staleLimitMs(read)],
      deadline,
    );
    if (!value) return false;
    this.parts.metrics.read("stale");
    answerData(replies, read, "stale", false, ageMs as number, value);
    return true;
  }

  private staleLimitMs(read: Read): number {
    return Math.min(read.maxAgeMs, this.source.ttlMs + this.source.staleIfErrorMs);
  }
}

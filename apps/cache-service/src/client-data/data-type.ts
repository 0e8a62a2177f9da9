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
import type { Pacer } from "./pacing.js";
import * as procedures from "./procedures.js";
import { BackendError, type Source } from "./source.js";

/** A read that has stale data to fall back on stops waiting this long before its deadline, at most. */
const STALE_MARGIN_MS = 250;

export interface Read extends ItemRef {
  readonly clientId: string;
  /** The caller's own limit, or Infinity. */
  readonly maxAgeMs: number;
  readonly origin: Origin;
  readonly deadline: Deadline;
  readonly replies: Replies;
}

export interface DataTypeParts {
  readonly source: Source;
  readonly store: Store;
  readonly follower: Follower;
  readonly pacer: Pacer;
  readonly metrics: TypeMetrics;
  readonly logger: Logger;
  readonly maxWaiting: number;
}

/** Answers the misses of one data type. Each has its own bounds, so that one slow backend leaves the others alone. */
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

  countHits(count: number): void {
    if (count > 0) this.parts.metrics.read("hit", count);
  }

  /** Answers the read by its deadline, and never rejects. No worker needs to wait for it. */
  async miss(read: Read, miss: procedures.Miss): Promise<void> {
    const { metrics, maxWaiting, logger, store } = this.parts;
    const { replies } = read;
    const [, , copyAgeMs] = miss;
    const mayBeStale = this.source.staleIfErrorMs > 0 && copyAgeMs >= 0 && copyAgeMs < this.staleLimitMs(read);
    try {
      const refused = this.waiting >= maxWaiting;
      const outcome = refused ? undefined : await this.wait(read, miss, mayBeStale);
      if (outcome?.kind === "loaded") return await this.answer(read, "backend", outcome.ageMs, outcome.value);
      const error = outcome?.kind === "failed" ? outcome.error : undefined;
      if (mayBeStale && !(error instanceof BackendError && error.isVerdict) && (await this.stale(read))) return;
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

  private async wait(read: Read, miss: procedures.Miss, mayBeStale: boolean): Promise<Outcome | undefined> {
    const marginMs = mayBeStale ? Math.min(STALE_MARGIN_MS, (read.deadline - performance.now()) / 4) : 0;
    this.waiting++;
    try {
      return await this.loader.load(read.clientId, miss, read.origin, read.deadline - marginMs);
    } finally {
      this.waiting--;
    }
  }

  /** Reads the old copy only now, so that one which was invalidated during the wait is not served. */
  private async stale(read: Read): Promise<boolean> {
    const { type, version } = this.source;
    const key: procedures.Key = [read.clientId, type, version];
    const [ageMs, value] = await this.parts.store.call(
      procedures.readStale,
      [...key, this.staleLimitMs(read)],
      read.deadline,
    );
    if (value) await this.answer(read, "stale", ageMs as number, value);
    return Boolean(value);
  }

  private answer(read: Read, source: "backend" | "stale", ageMs: number, value: Buffer): Promise<void> {
    this.parts.metrics.read(source);
    return this.parts.pacer.send(value, read.replies, () => answerData(read.replies, read, source, ageMs, value));
  }

  private staleLimitMs(read: Read): number {
    return Math.min(read.maxAgeMs, this.source.ttlMs + this.source.staleIfErrorMs);
  }
}

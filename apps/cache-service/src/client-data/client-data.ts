import { isUtf8 } from "node:buffer";
import type { Logger } from "@flockwork/service-kit";
import { BatchReader, TransportError, WireError } from "@flockwork/wire";
import type { Registry } from "prom-client";
import type { Store } from "../store/store.js";
import type { Handlers, Request } from "../worker/handler.js";
import type { Replies } from "../worker/replies.js";
import { answerFailure, answerUnknownType } from "./answers.js";
import { DataType } from "./data-type.js";
import { Follower } from "./follower.js";
import type { Sources } from "./load-sources.js";
import { createMetrics } from "./metrics.js";
import { isOutOfReach, isStoreFull } from "./outcome.js";
import { Pacer } from "./pacing.js";
import * as procedures from "./procedures.js";

export interface ClientDataOptions {
  readonly sources: Sources;
  readonly store: Store;
  readonly logger: Logger;
  readonly registry: Registry;
  /** How many reads of one data type may wait for fetches. */
  readonly maxWaiting: number;
}

/** Handles the three lanes of client data: reads, invalidations and app starts. */
export class ClientData {
  readonly handlers: Omit<Handlers, "store"> = {
    read: (request, replies) => this.read(request, replies).catch((error) => failMessage(replies, error)),
    invalidate: (request, replies) => this.invalidate(request, replies).catch((error) => failMessage(replies, error)),
    warmUp: (request, replies) => this.warmUp(request, replies),
  };
  private readonly types = new Map<string, DataType>();
  private readonly policies: procedures.ReadPolicy[] = [];

  constructor(private readonly options: ClientDataOptions) {
    const follower = new Follower(options.store);
    const pacer = new Pacer();
    const metricsOf = createMetrics(options.registry, this.types);
    for (const [type, source] of options.sources) {
      this.types.set(type, new DataType({ ...options, source, follower, pacer, metrics: metricsOf(type) }));
      this.policies.push({ type, version: source.version, ttlMs: source.ttlMs, refreshAheadMs: source.refreshAheadMs });
    }
  }

  /** Call it after the last read has been answered, and before the store is closed. */
  async close(): Promise<void> {
    await Promise.all([...this.types.values()].map((type) => type.loader.close()));
  }

  /** Resolves once the hits are answered. The misses are answered later, and hold no worker until then. */
  private async read(request: Request, replies: Replies): Promise<void> {
    // The store bounds the size of its answer, and so may get through only the first of the items.
    for (let rest = request.items; rest.length > 0; ) {
      const [hits, bytesDone, notes, counts] = await this.options.store.call(
        procedures.read,
        [rest, this.policies],
        request.deadline,
      );
      if (hits.length > 0) replies.framed(hits);
      for (const [i, { type }] of this.policies.entries()) this.types.get(type)?.countHits(counts[i] as number);
      for (const note of notes) {
        const item = new BatchReader(rest.subarray(note[1]));
        item.next();
        takeItem(item, replies, () => this.followUp(item, note, request, replies));
      }
      rest = rest.subarray(bytesDone);
      if (rest.length > 0) await replies.room();
    }
  }

  private followUp(item: BatchReader, note: procedures.Note, request: Request, replies: Replies): void {
    const clientId = readClientId(item);
    const name = item.text8();
    const maxAge = item.f64();
    expectEnd(item);
    const type = this.types.get(name);
    const { tag, requestId, sessionId } = item.header();
    const origin = { requestId: requestId || request.requestId, sessionId };
    if (!type) {
      answerUnknownType(replies, item, name);
    } else if (note[0] === "miss") {
      const [, , ...miss] = note;
      const maxAgeMs = maxAge < 0 ? Infinity : maxAge;
      void type.miss({ type: item.type, tag, clientId, maxAgeMs, origin, deadline: request.deadline, replies }, miss);
    } else if (note[0] === "due") {
      type.loader.warmUp(clientId, origin);
    } else {
      throw new WireError("maxAgeMs is not finite");
    }
  }

  private async invalidate({ items, deadline }: Request, replies: Replies): Promise<void> {
    const { store, logger } = this.options;
    const calls: Promise<void>[] = [];
    eachItem(items, replies, (item) => {
      const clientId = readClientId(item);
      const name = item.text8();
      expectEnd(item);
      // A misspelt type must not pass for a successful invalidation.
      if (name && !this.types.has(name)) return answerUnknownType(replies, item, name);
      const ref = { type: item.type, tag: item.tag };
      calls.push(
        store.call(procedures.invalidate, [clientId, name || null], deadline).then(
          () => replies.result(ref),
          (error: unknown) =>
            isOutOfReach(error) ? Promise.reject(error) : answerFailure(replies, ref, error, logger),
        ),
      );
    });
    await Promise.all(calls).catch((error: unknown) => {
      if (!isOutOfReach(error) || error.code === "unavailable") throw error;
      replies.fail(TransportError.outcomeUnknown, error.message);
    });
  }

  private async warmUp({ items, deadline, requestId }: Request, replies: Replies): Promise<void> {
    const types = [...this.types.values()].filter((type) => type.source.warmUp);
    const deviceIds: string[] = [];
    const requestIds: string[] = [];
    eachItem(items, replies, (item) => {
      deviceIds.push(item.text8());
      requestIds.push(item.header().requestId || requestId);
    });
    try {
      const [clientIds] = await this.options.store.call(procedures.clientsOfDevices, [deviceIds], deadline);
      for (const [i, clientId] of clientIds.entries()) {
        const origin = { requestId: requestIds[i] as string, sessionId: "" };
        if (clientId) for (const type of types) type.loader.warmUp(clientId, origin);
      }
    } catch (error) {
      // Nobody waits for a warm-up, and the store reports its own troubles.
      if (!isOutOfReach(error) && !isStoreFull(error)) throw error;
    }
  }
}

function eachItem(items: Buffer, replies: Replies, take: (item: BatchReader) => void): void {
  for (const item = new BatchReader(items); item.next(); ) takeItem(item, replies, take);
}

/** An item whose body cannot be read gets an error, and the others go on. */
function takeItem(item: BatchReader, replies: Replies, take: (item: BatchReader) => void): void {
  try {
    take(item);
  } catch (error) {
    if (!(error instanceof WireError)) throw error;
    replies.error(item, TransportError.badRequest, error.message);
  }
}

/** Decoding would turn different ids that are not UTF-8 into the same one, and give them each other's data. */
function readClientId(item: BatchReader): string {
  const bytes = item.bytes(item.u8());
  if (bytes.length === 0 || !isUtf8(bytes)) throw new WireError("clientId is empty, or is not UTF-8");
  return bytes.toString();
}

function expectEnd(item: BatchReader): void {
  if (item.remaining > 0) throw new WireError("the body goes on after its last field");
}

/** Failing the message as a whole lets the client send it to an instance that can reach the store. */
function failMessage(replies: Replies, error: unknown): void {
  if (!isOutOfReach(error)) throw error;
  replies.fail(TransportError.storeUnavailable, error.message);
}

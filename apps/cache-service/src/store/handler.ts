import { BatchReader, messageOfType, TransportError, Writer } from "@flockwork/wire";
import type { Handler } from "../worker/handler.js";
import type { Replies } from "../worker/replies.js";
import type { Cluster } from "./cluster.js";
import { StoreError } from "./store.js";

/** We give up this much before the caller does, or a tenth of its time if that is less, so that it hears why. */
const REPLY_MARGIN_MS = 50;

/** Serves sessions, entries and devices. Items go to lua/flockwork/batch.lua as they came, and so do its replies. */
export function createStoreHandler(cluster: Cluster): Handler {
  return async (request, replies) => {
    const deadline = request.deadline - Math.min(REPLY_MARGIN_MS, (request.deadline - performance.now()) / 10);
    let { items, operationId } = request;
    try {
      for (let answered = 0; ; ) {
        const { done, reply } = await cluster.send("flockwork_serve", operationId, items, deadline);
        replies.framed(reply as Buffer);
        answered += done;
        if (answered >= request.count) return;
        // The reply had grown large. A retry stops at the same item, so it names the rest in the same way.
        await replies.room();
        items = after(items, done);
        operationId = request.operationId && `${request.operationId}+${answered}`;
      }
    } catch (error) {
      if (!(error instanceof StoreError)) throw error;
      refuse(items, error, replies);
    }
  };
}

function after(items: Buffer, count: number): Buffer {
  const reader = new BatchReader(items);
  for (let skipped = 0; skipped < count; skipped++) reader.next();
  return items.subarray(reader.end);
}

function refuse(items: Buffer, { code, message }: StoreError, replies: Replies): void {
  const item = new BatchReader(items);
  if (code === "full") {
    const body = new Writer().text8("store_full");
    body.utf8(message);
    while (item.next()) replies.dataError(item, body.finish());
    return;
  }
  let writes = false;
  while (item.next()) writes ||= messageOfType(item.type)?.retry === "sameOperation";
  if (code === "failed") replies.fail(TransportError.internal, message);
  else if (code === "outcome_unknown" && writes) replies.fail(TransportError.outcomeUnknown, message);
  else replies.fail(TransportError.storeUnavailable, message);
}

import type { Logger } from "@flockwork/service-kit";
import { type DataErrorCode, DataSource, TransportError, Writer } from "@flockwork/wire";
import { StoreError } from "../store/store.js";
import type { ItemRef, Replies } from "../worker/replies.js";
import { isOutOfReach } from "./outcome.js";
import { BackendError } from "./source.js";

export type Freshness = (typeof DataSource)[number];

/** Replies copy what they are given, so one buffer serves for the fields before every value. */
const fields = new Writer(16);

export function answerData(
  replies: Replies,
  item: ItemRef,
  source: Freshness,
  refreshing: boolean,
  ageMs: number,
  value: Uint8Array,
): void {
  fields.length = 0;
  fields
    .u8(DataSource.indexOf(source))
    .u8(refreshing ? 1 : 0)
    .f64(ageMs);
  replies.result(item, fields.finish(), value);
}

export function answerDataError(replies: Replies, item: ItemRef, code: DataErrorCode, message: string): void {
  const writer = new Writer().text8(code);
  writer.utf8(message);
  replies.dataError(item, writer.finish());
}

export function answerUnknownType(replies: Replies, item: ItemRef, type: string): void {
  answerDataError(replies, item, "unknown_data_type", `no source is configured for the data type "${type}"`);
}

export function answerFailure(replies: Replies, item: ItemRef, error: unknown, logger: Logger): void {
  if (error instanceof BackendError) {
    answerDataError(replies, item, error.code, error.message);
  } else if (error instanceof StoreError && error.code === "full") {
    answerDataError(replies, item, "store_full", error.message);
  } else if (isOutOfReach(error)) {
    replies.error(item, TransportError.storeUnavailable, error.message);
  } else {
    logger.error({ err: error }, "a client data request failed");
    replies.error(item, TransportError.internal, "the service failed; its log says why");
  }
}

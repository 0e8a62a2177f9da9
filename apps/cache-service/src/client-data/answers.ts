import type { Logger } from "@flockwork/service-kit";
import { type DataErrorCode, DataSource, TransportError, Writer } from "@flockwork/wire";
import { StoreError } from "../store/store.js";
import type { ItemRef, Replies } from "../worker/replies.js";
import { isOutOfReach } from "./outcome.js";
import { BackendError } from "./source.js";

/** The store frames the replies to hits itself. */
export function answerData(
  replies: Replies,
  item: ItemRef,
  source: "backend" | "stale",
  ageMs: number,
  value: Buffer,
): void {
  const refreshing = 0;
  replies.result(item, new Writer(16).u8(DataSource.indexOf(source)).u8(refreshing).f64(ageMs).finish(), value);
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

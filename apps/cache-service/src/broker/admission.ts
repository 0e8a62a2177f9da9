import {
  BatchReader,
  BatchWriter,
  checkHeader,
  decodeHeader,
  type Header,
  type Lane,
  MAX_BATCH_BYTES,
  MAX_BATCH_ITEMS,
  messageOfType,
  PROTOCOL_VERSION,
  System,
  TransportError,
  WireError,
} from "@flockwork/wire";

export interface Refusal {
  readonly error: TransportError;
  readonly reason: string;
}

export interface Admitted {
  /** Undefined when no item is left. */
  readonly lane: Lane | undefined;
  readonly items: Buffer;
  readonly count: number;
  /** The replies to the items that were left out, framed as a batch. */
  readonly refused: Buffer | undefined;
}

/** The header of a message of `frameCount` frames, or why the message is refused. */
export function readHeader(frameCount: number, head: Buffer, body: Buffer): Header | Refusal {
  const { badRequest, tooLarge } = TransportError;
  if (frameCount !== 2) return { error: badRequest, reason: "a message is two frames: a header and a body" };
  const fault = checkHeader(head);
  if (fault) return headerRefusal(fault);
  if (body.length > MAX_BATCH_BYTES)
    return { error: tooLarge, reason: `a body holds at most ${MAX_BATCH_BYTES} bytes` };
  const header = decodeHeader(head);
  // Bytes that are not UTF-8 all decode to this, so two operations would share an id, and a text could outgrow a header.
  const garbled = header.operationId.includes("\ufffd") || header.requestId.includes("\ufffd");
  return garbled ? { error: badRequest, reason: "the request id and the operation id must be UTF-8" } : header;
}

function headerRefusal(error: TransportError): Refusal {
  if (error === TransportError.unsupportedVersion) {
    return { error, reason: `this service speaks protocol version ${PROTOCOL_VERSION}` };
  }
  return { error, reason: "the header's length does not match its fields" };
}

/** Sorts a batch by its headers alone. A bad item is refused by itself; a broken frame refuses the whole batch. */
export function admit(batch: Buffer): Admitted | Refusal {
  const item = new BatchReader(batch);
  let lane: Lane | undefined;
  let count = 0;
  // Both stay unmade while every item is good, so that the usual batch goes on without a copy.
  let kept: BatchWriter | undefined;
  let refused: BatchWriter | undefined;
  try {
    for (let seen = 0, itemAt = 0; item.next(); seen++, itemAt = item.end) {
      if (seen === MAX_BATCH_ITEMS) {
        return { error: TransportError.tooLarge, reason: `a batch holds at most ${MAX_BATCH_ITEMS} items` };
      }
      const verdict = laneOf(item, lane);
      if (typeof verdict === "string") {
        lane = verdict;
        count++;
        kept?.bytes(item.item());
        continue;
      }
      kept ??= new BatchWriter().bytes(batch.subarray(0, itemAt));
      refused ??= new BatchWriter();
      const type = item.fault ? 0 : item.type;
      refused.add({ system: System.cache, type, tag: item.tag, error: verdict.error }, Buffer.from(verdict.reason));
    }
  } catch (error) {
    if (error instanceof WireError) return { error: TransportError.badRequest, reason: error.message };
    throw error;
  }
  if (batch.length === 0) return { error: TransportError.badRequest, reason: "the batch is empty" };
  return { lane, count, items: kept?.finish() ?? batch, refused: refused?.finish() };
}

function laneOf(item: BatchReader, batchLane: Lane | undefined): Lane | Refusal {
  const { fault } = item;
  if (fault) return headerRefusal(fault);
  const message = item.system === System.cache ? messageOfType(item.type) : undefined;
  if (!message)
    return { error: TransportError.unknownType, reason: `no message ${item.type} in system ${item.system}` };
  if (batchLane === undefined || message.lane === batchLane) return message.lane;
  return { error: TransportError.badRequest, reason: `${message.name} cannot share a batch with ${batchLane} work` };
}

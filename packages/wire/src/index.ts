export { BatchReader, BatchWriter, Envelope, ITEM_PREFIX_BYTES, MAX_BATCH_BYTES, MAX_BATCH_ITEMS } from "./batch.js";
export { EMPTY, getU32, putU32, Reader, WireError, Writer } from "./bytes.js";
export {
  catalogue,
  DataErrorCode,
  DataSource,
  type FieldType,
  limits,
  type Message,
  type MessageName,
  type MessageSpec,
  messageOfType,
} from "./catalogue.js";
export { clockReading, deadlineOf, MAX_TIMEOUT_MS, PeerClock } from "./deadline.js";
export {
  checkHeader,
  DATA_ERROR_FLAG,
  decodeHeader,
  encodeHeader,
  FIXED_HEADER_BYTES,
  type Header,
  type HeaderFields,
  HeaderOffset,
  PROTOCOL_VERSION,
  peekTag,
  System,
  TransportError,
  writeHeader,
} from "./header.js";
export { encodeKey, generateKeyPair, isKey, type KeyPair, keyPairOf } from "./keys.js";
export { LANES, type Lane } from "./lane.js";
export { type Json, readValue, type Value, ValueKind, writeValue } from "./value.js";

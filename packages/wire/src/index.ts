export { BatchReader, BatchWriter, Envelope, ITEM_PREFIX_BYTES } from "./batch.js";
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
export { LANES, type Lane } from "./lane.js";
export { type Json, readValue, type Value, ValueKind, writeValue } from "./value.js";

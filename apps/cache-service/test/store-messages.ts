import {
  BatchReader,
  BatchWriter,
  catalogue,
  type FieldType,
  type MessageName,
  type MessageSpec,
  readValue,
  System,
  TransportError,
  writeValue,
} from "@flockwork/wire";
import type { OpenStore } from "../src/store/index.js";
import { Replies } from "../src/worker/replies.js";

// biome-ignore lint/suspicious/noExplicitAny: the fields of whichever message it is
type Fields = Record<string, any>;
/** `session` goes in the header, and `body` replaces the fields with these very bytes. */
export type Item = [MessageName, Fields?];
export type Options = { timeoutMs?: number; operationId?: string };

const codecs: Record<FieldType, [(to: BatchWriter, value: never) => unknown, (from: BatchReader) => unknown]> = {
  text: [(to, text = "" as never) => to.text8(text), (from) => from.text8()],
  key: [(to, text) => to.text16(text), (from) => from.text16()],
  flag: [(to, flag) => to.u8(flag ? 1 : 0), (from) => from.u8() === 1],
  byte: [(to, byte) => to.u8(byte), (from) => from.u8()],
  number: [(to, number = 0 as never) => to.f64(number), (from) => from.f64()],
  value: [writeValue, readValue],
};

/**
 * Sends one batch through the store's handler, encoded from the catalogue alone, which holds the Lua to it.
 * Each result is the reply's fields, undefined for a miss, or `{ error, message }`.
 */
export async function sendBatch(store: OpenStore, items: Item[], options: Options = {}): Promise<Fields[]> {
  const writer = new BatchWriter();
  for (const [tag, [name, fields = {}]] of items.entries()) {
    const { type, args }: MessageSpec = catalogue[name];
    writer.begin({ system: System.cache, type, tag, sessionId: fields.session, requestId: "request" });
    if (fields.body) writer.bytes(fields.body);
    else for (const [field, kind] of Object.entries(args)) codecs[kind][0](writer, fields[field] as never);
    writer.end();
  }
  const results = new Map<number, Fields | undefined>();
  let failure: Fields | undefined;
  const replies = new Replies(
    {
      backlogged: false,
      answer(framed) {
        for (const item = new BatchReader(framed); item.next(); ) results.set(item.tag, read(item, items[item.tag][0]));
      },
      fail(code, message) {
        failure = { error: nameOf(code), message };
      },
    },
    () => {},
  );
  const { timeoutMs = 10_000, operationId = "" } = options;
  const deadline = performance.now() + timeoutMs;
  await store.handler({ items: writer.finish(), count: items.length, deadline, requestId: "", operationId }, replies);
  await new Promise(process.nextTick);
  return items.map((_, tag) => (results.has(tag) ? results.get(tag) : (failure ?? { error: "unanswered" })) as Fields);
}

export async function send(store: OpenStore, name: MessageName, fields?: Fields, options?: Options): Promise<Fields> {
  return (await sendBatch(store, [[name, fields]], options))[0];
}

function nameOf(error: number): string | undefined {
  return Object.entries(TransportError).find(([, number]) => number === error)?.[0];
}

function read(item: BatchReader, name: MessageName): Fields | undefined {
  const { result, mayMiss }: MessageSpec = catalogue[name];
  if (item.fault) throw new Error(`the reply to ${name} has a bad header`);
  if (item.error) return { error: nameOf(item.error), message: item.utf8() };
  if (item.dataError) return { error: item.text8(), message: item.utf8() };
  if (mayMiss && item.remaining === 0) return undefined;
  const fields = Object.entries(result ?? {}).map(([field, kind]) => [field, codecs[kind][1](item)]);
  if (item.remaining > 0) throw new Error(`the reply to ${name} is too long`);
  return Object.fromEntries(fields);
}

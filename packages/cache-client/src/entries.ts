import { catalogue, limits, type MessageSpec, type Reader, readValue, type Value, type Writer } from "@flockwork/wire";
import type { Batcher } from "./batcher.js";
import { badArgument } from "./errors.js";
import { optionalText, positive, putValue, text } from "./fields.js";
import type { CallOptions } from "./options.js";

export interface EntryOptions extends CallOptions {
  /** The key is then this session's own, and the entry ends with the session. */
  readonly sessionId?: string;
}

export interface SetOptions extends EntryOptions {
  readonly ttlMs: number;
  /** A label of your own for the kind of data. */
  readonly type?: string;
  readonly ifAbsent?: boolean;
}

const readFlag = (body: Reader): boolean => body.u8() === 1;
const readEntry = <Data>(body: Reader): Data | undefined =>
  body.remaining === 0 ? undefined : (readValue(body) as Data);

function putKey(body: Writer, key: string, options: EntryOptions | undefined): Writer {
  // Otherwise every visitor whose cookie is missing would share one entry, such as a one-time code.
  if (options?.sessionId === undefined && typeof options === "object" && "sessionId" in options) {
    throw badArgument("sessionId is undefined; leave it out for an entry that belongs to no session");
  }
  return body.text16(text("key", key, limits.keyBytes));
}

export class Entries {
  readonly #batcher: Batcher;

  constructor(batcher: Batcher) {
    this.#batcher = batcher;
  }

  /** Resolves with whether the value was stored, which it always is without `ifAbsent`. */
  set(key: string, value: unknown, options: SetOptions): Promise<boolean> {
    return this.#call(catalogue.entrySet, key, options, readFlag, (body) => {
      putKey(body, key, options).text8(optionalText("type", options?.type)).f64(positive("ttlMs", options?.ttlMs));
      putValue(body.u8(options.ifAbsent ? 1 : 0), value);
    });
  }

  get<Data = Value>(key: string, options?: EntryOptions): Promise<Data | undefined> {
    return this.#call(catalogue.entryGet, key, options, readEntry<Data>);
  }

  /** Gets and deletes in one step: of many callers, one gets the value. */
  take<Data = Value>(key: string, options?: EntryOptions): Promise<Data | undefined> {
    return this.#call(catalogue.entryTake, key, options, readEntry<Data>);
  }

  /** Resolves with the sum. The TTL runs from the increment that creates the counter. */
  increment(key: string, by: number, options: EntryOptions & { ttlMs: number }): Promise<number> {
    const write = (body: Writer): void => {
      if (!Number.isSafeInteger(by)) throw badArgument("an increment must be a whole number");
      putKey(body, key, options).f64(by).f64(positive("ttlMs", options?.ttlMs));
    };
    return this.#call(catalogue.entryIncrement, key, options, (body) => body.f64(), write);
  }

  /** Resolves with whether there was such an entry. */
  delete(key: string, options?: EntryOptions): Promise<boolean> {
    return this.#call(catalogue.entryDelete, key, options, readFlag);
  }

  #call<Result>(
    message: MessageSpec,
    key: string,
    options: EntryOptions | undefined,
    read: (body: Reader) => Result,
    write: (body: Writer) => unknown = (body) => putKey(body, key, options),
  ): Promise<Result> {
    const sessionId = options?.sessionId;
    return this.#batcher.call({ message, sessionId, key: sessionId ?? key, options, write, read });
  }
}

import { catalogue, DataSource, type Reader, ValueKind } from "@flockwork/wire";
import type { Batcher } from "./batcher.js";
import { parseExactJson } from "./exact-json.js";
import { optionalText, positive, text } from "./fields.js";
import type { CallOptions } from "./options.js";

export interface ClientDataOptions extends CallOptions {
  /** Fetch again when the cached data is older than this. 0 forces a fetch. */
  readonly maxAgeMs?: number;
  /** Give the backend's bytes, unparsed. */
  readonly raw?: boolean;
  /** The session that asks, for the admin page to show. It is not checked, and grants or denies nothing. */
  readonly sessionId?: string;
}

export interface ClientDataResult<Data = unknown> {
  /** A whole number that is too large for a `number` is a `bigint`. */
  readonly value: Data;
  readonly source: (typeof DataSource)[number];
  readonly ageMs: number;
  /** Present while a fetch ahead of expiry runs. */
  readonly refreshing?: true;
}

function readResult(body: Reader, raw: boolean | undefined): ClientDataResult {
  const source = DataSource[body.u8()] as ClientDataResult["source"];
  const refreshing = body.u8() === 1;
  const ageMs = body.f64();
  const json = body.u8() === ValueKind.json;
  const value = json && !raw ? parseExactJson(body.utf8()) : Buffer.from(body.bytes());
  return refreshing ? { value, source, ageMs, refreshing } : { value, source, ageMs };
}

export class ClientData {
  readonly #batcher: Batcher;

  constructor(batcher: Batcher) {
    this.#batcher = batcher;
  }

  /** From the store, or from the fetch that is under way on any instance, or from a new one. */
  get(clientId: string, type: string, options: ClientDataOptions & { raw: true }): Promise<ClientDataResult<Buffer>>;
  get<Data = unknown>(clientId: string, type: string, options?: ClientDataOptions): Promise<ClientDataResult<Data>>;
  get(clientId: string, type: string, options?: ClientDataOptions): Promise<ClientDataResult> {
    return this.#batcher.call({
      message: catalogue.clientDataGet,
      sessionId: options?.sessionId,
      key: clientId,
      options,
      write: (body) => {
        const maxAgeMs = options?.maxAgeMs;
        body.text8(text("clientId", clientId)).text8(text("type", type));
        body.f64(maxAgeMs === undefined ? -1 : maxAgeMs === 0 ? 0 : positive("maxAgeMs, unless it is 0,", maxAgeMs));
      },
      read: (body) => readResult(body, options?.raw),
    });
  }

  /** Once this resolves, no read gets data whose fetch began before it. Without a type, it is all of the client's. */
  invalidate(clientId: string, type?: string, options?: CallOptions): Promise<void> {
    return this.#batcher.call({
      message: catalogue.clientDataInvalidate,
      key: clientId,
      options,
      write: (body) => body.text8(text("clientId", clientId)).text8(optionalText("type", type)),
      read: () => undefined,
    });
  }
}

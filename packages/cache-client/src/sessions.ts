import { catalogue, type Reader, readValue, type Value } from "@flockwork/wire";
import type { Batcher } from "./batcher.js";
import { optionalPositive, optionalText, positive, putValue, text } from "./fields.js";
import { type CallOptions, checkNames, EVERY_CALL } from "./options.js";

export interface NewSession<Data = unknown> extends CallOptions {
  /** Whose session it is. Leave it out before login, and give it to `update` afterwards. */
  readonly clientId?: string;
  readonly data: Data;
  /** It ends after this long without use. */
  readonly ttlMs: number;
  /** It ends this long after it began, however much it is used. */
  readonly maxAgeMs?: number;
  /** Links the device to the client, so that `appStart` knows whose data to load. */
  readonly deviceId?: string;
  /** A tag of your own, such as the release that wrote the data. */
  readonly version?: string;
  /** An id of your own, which must be as hard to guess as a password. */
  readonly id?: string;
}

export interface Session<Data = Value> {
  readonly clientId: string | undefined;
  readonly data: Data;
  readonly version: string | undefined;
  /** Grows with each update. */
  readonly revision: number;
}

/** Whatever is left out stays as it is. */
export interface UpdateOptions
  extends CallOptions,
    Partial<Pick<NewSession, "clientId" | "deviceId" | "version" | "ttlMs">> {
  /** Fail with CONFLICT unless the session is still at this revision. */
  readonly ifRevision?: number;
}

const readId = (body: Reader): { id: string } => ({ id: body.text8() });
const readRevision = (body: Reader): { revision: number } => ({ revision: body.f64() });

function readSession(body: Reader): Session | undefined {
  if (body.remaining === 0) return undefined;
  const clientId = body.text8() || undefined;
  const version = body.text8() || undefined;
  const revision = body.f64();
  return { clientId, data: readValue(body), version, revision };
}

export class Sessions {
  readonly #batcher: Batcher;

  constructor(batcher: Batcher) {
    this.#batcher = batcher;
  }

  create(session: NewSession, options?: CallOptions): Promise<{ id: string }> {
    return this.#batcher.call({
      message: catalogue.sessionCreate,
      sessionId: session?.id,
      options: options ? { ...session, ...options } : session,
      write: (body) => {
        if (options !== undefined) checkNames(options, EVERY_CALL);
        const ttlMs = positive("ttlMs", session?.ttlMs);
        body.text8(optionalText("clientId", session.clientId)).text8(optionalText("deviceId", session.deviceId));
        body.text8(optionalText("version", session.version));
        body.f64(ttlMs).f64(optionalPositive("maxAgeMs", session.maxAgeMs));
        putValue(body, session.data);
      },
      read: readId,
    });
  }

  /** Slides the TTL unless `touch` is false. Undefined means that the store was asked, and has no such session. */
  get<Data = Value>(id: string, options?: CallOptions & { touch?: boolean }): Promise<Session<Data> | undefined> {
    return this.#batcher.call({
      message: catalogue.sessionGet,
      sessionId: id,
      options,
      write: (body) => body.u8(options?.touch === false ? 0 : 1),
      read: readSession as (body: Reader) => Session<Data> | undefined,
    });
  }

  /** Replaces the data and slides the TTL. Fails with SESSION_GONE rather than bring a session back. */
  update(id: string, data: unknown, options?: UpdateOptions): Promise<{ revision: number }> {
    return this.#batcher.call({
      message: catalogue.sessionUpdate,
      sessionId: id,
      options,
      write: (body) => {
        body.text8(optionalText("clientId", options?.clientId)).text8(optionalText("deviceId", options?.deviceId));
        body.text8(optionalText("version", options?.version)).f64(optionalPositive("ttlMs", options?.ttlMs));
        body.f64(optionalPositive("ifRevision", options?.ifRevision, Number.MAX_SAFE_INTEGER));
        putValue(body, data);
      },
      read: readRevision,
    });
  }

  /** Resolves with a new id for the same session. The old one is gone for good. */
  rotate(id: string, options?: CallOptions): Promise<string> {
    return this.#batcher.call({
      message: catalogue.sessionRotate,
      sessionId: id,
      options,
      read: (body) => body.text8(),
    });
  }

  /** Resolves with whether there was such a session. */
  destroy(id: string, options?: CallOptions): Promise<boolean> {
    return this.#batcher.call({
      message: catalogue.sessionDestroy,
      sessionId: id,
      options,
      read: (body) => body.u8() === 1,
    });
  }

  /** Logs a client out everywhere. Resolves with the number of sessions. */
  destroyAll(clientId: string, options?: CallOptions): Promise<number> {
    return this.#batcher.call({
      message: catalogue.sessionDestroyAll,
      options,
      write: (body) => body.text8(text("clientId", clientId)),
      read: (body) => body.f64(),
    });
  }
}

import session, { type SessionData } from "express-session";
import type { CacheClient } from "./cache-client.js";
import { CacheError } from "./errors.js";

export interface CacheSessionStoreOptions {
  readonly client: CacheClient;
  /** Whose session it is, for `destroyAll`. `session.clientId` unless given. */
  readonly clientId?: (session: SessionData) => string | number | null | undefined;
  /** The device to link to that client, for `appStart`. `session.deviceId` unless given. */
  readonly deviceId?: (session: SessionData) => string | number | null | undefined;
  /** The idle time of a session whose cookie has no `maxAge`. 30 minutes unless given. */
  readonly ttlMs?: number;
  /** Ends a session this long after it began, however much it is used. */
  readonly maxAgeMs?: number;
}

type Done<Result = void> = (error?: unknown, result?: Result) => void;

const field = (name: string) => (data: SessionData) => Reflect.get(data, name);
const hasCode = (error: unknown, code: CacheError["code"]): boolean =>
  error instanceof CacheError && error.code === code;

/** A store for express-session in which a logout is final: a slow request's late save is dropped. */
export class CacheSessionStore extends session.Store {
  readonly #options: CacheSessionStoreOptions;
  /** express-session has one `set` for new sessions and old. These are the old, which may only ever be updated. */
  readonly #stored = new WeakSet<SessionData>();

  constructor(options: CacheSessionStoreOptions) {
    super();
    this.#options = options;
  }

  override createSession(...args: Parameters<session.Store["createSession"]>): session.Session & SessionData {
    const loaded = super.createSession(...args);
    this.#stored.add(loaded);
    return loaded;
  }

  override get(id: string, done: Done<SessionData | null>): void {
    finish(this.#load(id), done);
  }

  override set(id: string, data: SessionData, done?: Done): void {
    finish(this.#save(id, data), done);
  }

  override touch(id: string, _data: SessionData, done?: Done): void {
    finish(
      this.#options.client.sessions.get(id).then(() => {}),
      done,
    );
  }

  override destroy(id: string, done?: Done): void {
    finish(
      this.#options.client.sessions.destroy(id).then(() => {}),
      done,
    );
  }

  async #load(id: string): Promise<SessionData | null> {
    const found = await this.#options.client.sessions.get<SessionData>(id, { touch: false });
    if (found) this.#stored.add(found.data);
    return found?.data ?? null;
  }

  async #save(id: string, current: SessionData): Promise<void> {
    const { client, clientId = field("clientId"), deviceId = field("deviceId"), maxAgeMs } = this.#options;
    const ttlMs = current.cookie?.originalMaxAge ?? this.#options.ttlMs ?? 30 * 60_000;
    if (ttlMs <= 0) return void (await client.sessions.destroy(id));
    // Dates and class instances become what every other store makes of them.
    const data: unknown = JSON.parse(JSON.stringify(current));
    const fields = { clientId: idOf(clientId(current)), deviceId: idOf(deviceId(current)), ttlMs };
    try {
      if (this.#stored.has(current)) await client.sessions.update(id, data, fields);
      else {
        await client.sessions.create({ ...fields, id, data, maxAgeMs }).catch((error: unknown) => {
          if (!hasCode(error, "SESSION_EXISTS")) throw error;
          return client.sessions.update(id, data, fields);
        });
        this.#stored.add(current);
      }
    } catch (error) {
      if (!hasCode(error, "SESSION_GONE")) throw error;
    }
  }
}

function idOf(id: string | number | null | undefined): string | undefined {
  return String(id ?? "") || undefined;
}

/** Outside the promise, so that what the callback throws is not taken for the store's failure. */
function finish<Result>(work: Promise<Result>, done: Done<Result> = () => {}): void {
  work.then(
    (result) => process.nextTick(done, null, result),
    (error) => process.nextTick(done, error),
  );
}

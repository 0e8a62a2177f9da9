import { limits } from "@flockwork/wire";
import session, { type SessionData } from "express-session";
import type { CacheClient } from "./cache-client.js";
import { badArgument, CacheError } from "./errors.js";
import { optionalPositive } from "./fields.js";
import { checkNames } from "./options.js";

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

interface Login {
  readonly clientId: string | undefined;
  readonly deviceId: string | undefined;
}

/** A session as one request last knew it to be stored. */
interface Known extends Login {
  readonly revision: number;
}

const field = (name: string) => (data: SessionData) => Reflect.get(data, name);
const hasCode = (error: unknown, code: CacheError["code"]): boolean =>
  error instanceof CacheError && error.code === code;

/** A store for express-session in which a logout is final: a slow request's late save is dropped. */
export class CacheSessionStore extends session.Store {
  readonly #options: CacheSessionStoreOptions;
  /**
   * express-session has one `set` for new sessions and old. These are the old, which may only ever be updated. Each
   * settles when its last save has ended, so that one request's saves keep their order.
   */
  readonly #known = new WeakMap<SessionData, Promise<Known | undefined>>();

  constructor(options: CacheSessionStoreOptions) {
    super();
    if (!options?.client?.sessions) throw badArgument("the option client must be a CacheClient");
    checkNames(options, ["client", "clientId", "deviceId", "ttlMs", "maxAgeMs"]);
    for (const name of ["ttlMs", "maxAgeMs"] as const) optionalPositive(name, options[name]);
    for (const name of ["clientId", "deviceId"] as const) {
      if (typeof (options[name] ?? field(name)) !== "function")
        throw badArgument(`${name} must be a function of the session`);
    }
    this.#options = options;
  }

  override createSession(...args: Parameters<session.Store["createSession"]>): session.Session & SessionData {
    const loaded = super.createSession(...args);
    this.#known.set(loaded, Promise.resolve(this.#known.get(args[1])));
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
    const found = await this.#read(id);
    if (found) this.#known.set(found.data, Promise.resolve(found.known));
    return found?.data ?? null;
  }

  async #read(id: string): Promise<{ data: SessionData; known: Known } | undefined> {
    const found = await this.#options.client.sessions.get<SessionData>(id, { touch: false });
    return found && { data: found.data, known: { ...this.#loginOf(found.data), revision: found.revision } };
  }

  async #save(id: string, current: SessionData): Promise<void> {
    const ttlMs = this.#ttlOf(current);
    if (ttlMs <= 0) return void (await this.#options.client.sessions.destroy(id));
    // Dates and class instances become what every other store makes of them.
    const data: SessionData = JSON.parse(JSON.stringify(current));
    const before = Promise.resolve(this.#known.get(current));
    const saved = before.then((known) =>
      known ? this.#update(id, data, ttlMs, known) : this.#create(id, data, ttlMs),
    );
    this.#known.set(
      current,
      saved.catch(() => before),
    );
    await saved.catch((error: unknown) => {
      if (!hasCode(error, "SESSION_GONE")) throw error;
    });
  }

  async #create(id: string, data: SessionData, ttlMs: number): Promise<Known> {
    const { client, maxAgeMs } = this.#options;
    const login = this.#loginOf(data);
    try {
      await client.sessions.create({ ...login, id, data, ttlMs, maxAgeMs });
      return { ...login, revision: 1 };
    } catch (error) {
      if (!hasCode(error, "SESSION_EXISTS")) throw error;
      return { ...login, ...(await client.sessions.update(id, data, { ...login, ttlMs })) };
    }
  }

  /**
   * The last save wins, unless another request has changed whose session it is. Otherwise: a slow request loads Ben's
   * session, his logout clears its client and keeps its id, and the slow request's save logs him in again.
   */
  async #update(id: string, data: SessionData, ttlMs: number, known: Known): Promise<Known> {
    const login = this.#loginOf(data);
    // Only a login links the device, or each save would undo an unlink, or a later login there by another client.
    const links = login.clientId && (login.clientId !== known.clientId || login.deviceId !== known.deviceId);
    const fields = { ...(links ? login : { clientId: login.clientId }), ttlMs };
    for (let ifRevision = known.revision, retried = false; ; retried = true) {
      try {
        return { ...login, ...(await this.#options.client.sessions.update(id, data, { ...fields, ifRevision })) };
      } catch (error) {
        if (!hasCode(error, "CONFLICT")) throw error;
      }
      const stored = (await this.#read(id))?.known;
      // A save that beats our retry ran at the same time as ours, and may as well be the later of the two.
      if (!stored || (stored.clientId === login.clientId ? retried : stored.clientId !== known.clientId)) return known;
      ifRevision = stored.revision;
    }
  }

  #loginOf(data: SessionData): Login {
    const { clientId = field("clientId"), deviceId = field("deviceId") } = this.#options;
    return { clientId: idOf("clientId", clientId(data)), deviceId: idOf("deviceId", deviceId(data)) };
  }

  #ttlOf({ cookie }: SessionData): number {
    // A cookie that ends with the browser has null here, or false.
    const maxAge = cookie?.originalMaxAge;
    return typeof maxAge === "number" ? Math.min(maxAge, limits.durationMs) : (this.#options.ttlMs ?? 30 * 60_000);
  }
}

function idOf(name: string, id: unknown): string | undefined {
  if (typeof id === "number" || typeof id === "string") return String(id) || undefined;
  if (id) throw badArgument(`the store's ${name} option must give a string or a number, and gave ${typeof id}`);
  return undefined;
}

/** Outside the promise, so that what the callback throws is not taken for the store's failure. */
function finish<Result>(work: Promise<Result>, done: Done<Result> = () => {}): void {
  work.then(
    (result) => process.nextTick(done, null, result),
    (error) => process.nextTick(done, error),
  );
}

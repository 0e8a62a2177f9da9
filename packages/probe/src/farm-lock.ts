import { Worker } from "node:worker_threads";
import { BrokerError } from "./broker.js";
import type { Call, Failure, Granted, Reply } from "./thread-messages.js";
import type { Acquired, AcquireOptions, HeldLock, Holder, MemberOptions } from "./types.js";

export interface Lock extends Omit<HeldLock, "release">, AsyncDisposable {
  /** Resolves once the key is free again. Calling it twice does no harm. */
  release(): Promise<void>;
}

export type Ran<T> = { acquired: true; value: T } | { acquired: false; holder?: Holder };

/** The farm-wide lock for a Node program. It runs in a thread, and so answers while the program's event loop is busy. */
export class FarmLock implements AsyncDisposable {
  readonly #thread: Worker;
  readonly #calls = new Map<
    number,
    { resolve: (value: Granted | undefined) => void; reject: (error: Error) => void }
  >();
  #lastId = 0;
  #ended: Error | undefined;
  #closed: Promise<void> | undefined;

  /** Rejects with a BrokerError when the broker refuses us or cannot be reached. Later outages are ridden out. */
  static async connect(options: MemberOptions): Promise<FarmLock> {
    const farm = new FarmLock(options);
    try {
      await farm.#replyTo(0);
    } catch (error) {
      await farm.#thread.terminate();
      throw error;
    }
    return farm;
  }

  private constructor({ onEvent, url, tls, namespace, lockDir, probeTimeoutMs, role }: MemberOptions) {
    const workerData = { url, tls, namespace, lockDir, probeTimeoutMs, role };
    // The program's own flags, such as --input-type or a loader, are not for this thread.
    this.#thread = new Worker(new URL("./thread.js", import.meta.url), { workerData, execArgv: [] });
    this.#thread.on("message", (reply: Reply) => {
      if ("event" in reply) return onEvent?.(reply.event);
      const call = this.#calls.get(reply.id);
      this.#calls.delete(reply.id);
      return reply.failure ? call?.reject(revive(reply.failure)) : call?.resolve(reply.value);
    });
    // The thread's locks go with it. Work that counts on them must not go on unaware, so its error is left unhandled.
    this.#thread.once("exit", () => {
      this.#ended = new Error("The lock has been closed");
      for (const { reject } of this.#calls.values()) reject(this.#ended);
    });
  }

  /** Runs `work` unless the key is held somewhere, and releases the key however the work ends. */
  async withLock<T>(key: string, work: () => T | Promise<T>, options?: AcquireOptions): Promise<Ran<T>> {
    const result = await this.acquire(key, options);
    if (!result.acquired) return result;
    try {
      return { acquired: true, value: await work() };
    } finally {
      await result.lock.release();
    }
  }

  async acquire(key: string, { waitMs, signal }: AcquireOptions = {}): Promise<Acquired<Lock>> {
    signal?.throwIfAborted();
    const granted = this.#call({ call: "acquire", key, waitMs });
    const of = this.#lastId;
    // These fail only once the thread has gone, and its locks with it.
    const tell = async (call: "abort" | "release"): Promise<void> =>
      void (await this.#call({ call, of }).catch(() => {}));
    const abort = (): Promise<void> => tell("abort");
    const release = (): Promise<void> => tell("release");
    signal?.addEventListener("abort", abort);
    try {
      const result = (await granted) as Granted;
      signal?.throwIfAborted();
      return result.acquired
        ? { ...result, lock: { ...result.lock, release, [Symbol.asyncDispose]: release } }
        : result;
    } catch (error) {
      // The claim may have won while the abort was on its way.
      await release();
      throw signal?.aborted ? signal.reason : error;
    } finally {
      signal?.removeEventListener("abort", abort);
    }
  }

  /** Releases every lock and says goodbye, so that no other member waits for us. Until then the process stays alive. */
  close(): Promise<void> {
    this.#closed ??= this.#call({ call: "close" }).then(async () => void (await this.#thread.terminate()));
    return this.#closed;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #call(request: Call): Promise<Granted | undefined> {
    const id = ++this.#lastId;
    this.#thread.postMessage({ ...request, id });
    return this.#replyTo(id);
  }

  #replyTo(id: number): Promise<Granted | undefined> {
    if (this.#ended) return Promise.reject(this.#ended);
    return new Promise((resolve, reject) => this.#calls.set(id, { resolve, reject }));
  }
}

function revive({ error, name, code }: Failure): Error {
  if (code === "BROKER_REFUSED" || code === "BROKER_UNREACHABLE") return new BrokerError(code, error.message);
  return Object.assign(error, { name }, code && { code });
}

import { setTimeout as sleep } from "node:timers/promises";
import type { ChannelModel } from "amqplib";
import { BrokerError, dial, hangUp, replyCode } from "./broker.js";
import type { BrokerOptions, FarmEvent } from "./types.js";

export interface LinkOptions extends BrokerOptions {
  /** Shows in the broker's list of connections. */
  name: string;
  /** The longest pause between attempts. It does not grow, since a holder must be back within the probe timeout. */
  retryMs: number;
  /** Runs on each new connection before it counts as up. */
  setUp?: (connection: ChannelModel) => Promise<void>;
  onEvent: (event: FarmEvent) => void;
}

const REFUSED_RETRY_MS = 1000;

/** A connection that comes back by itself. amqplib's own recovery takes one URL, and retries a wrong password. */
export class Link {
  /** Undefined while the link is down. */
  connection: ChannelModel | undefined;
  blocked = false;
  readonly #closing = new AbortController();
  #latest: ChannelModel | undefined;
  #lastFault: string | undefined;

  constructor(private readonly options: LinkOptions) {}

  /** Rejects with a BrokerError if the first attempt fails. After that, the link never gives up. */
  async open(): Promise<void> {
    const { closed } = await this.#connect();
    void this.#keepUp(closed);
  }

  async close(): Promise<void> {
    this.#closing.abort();
    if (this.#latest) await hangUp(this.#latest);
  }

  async #connect(): Promise<{ closed: Promise<Error | undefined> }> {
    const { options } = this;
    const { connection, broker } = await dial(options, options.name, this.#closing.signal);
    this.#latest = connection;
    const closed = new Promise<Error | undefined>((resolve) => {
      connection.once("close", (error) => {
        if (this.connection === connection) this.connection = undefined;
        resolve(error);
      });
    });
    this.blocked = false;
    connection.on("blocked", (reason) => {
      this.blocked = true;
      options.onEvent({ type: "blocked", reason });
    });
    connection.on("unblocked", () => {
      this.blocked = false;
      options.onEvent({ type: "unblocked" });
    });
    try {
      await options.setUp?.(connection);
      this.#closing.signal.throwIfAborted();
    } catch (cause) {
      await hangUp(connection);
      const code = [403, 406].includes(replyCode(cause) ?? 0) ? "BROKER_REFUSED" : "BROKER_UNREACHABLE";
      throw new BrokerError(code, `Cannot set up on ${broker}: ${(cause as Error).message}`, { cause });
    }
    this.connection = connection;
    this.#lastFault = undefined;
    options.onEvent({ type: "connected", broker });
    return { closed };
  }

  async #keepUp(first: Promise<Error | undefined>): Promise<void> {
    const { signal } = this.#closing;
    for (let closed: typeof first | undefined = first; !signal.aborted; ) {
      try {
        if (closed) this.#report("closed", (await closed)?.message ?? "the connection was closed");
        closed = undefined;
        await sleep((0.25 + 0.75 * Math.random()) * this.options.retryMs, undefined, { signal });
        ({ closed } = await this.#connect());
      } catch (error) {
        if (!(error instanceof BrokerError) || error.code !== "BROKER_REFUSED") continue;
        this.#report(error.message, error.message);
        await sleep(REFUSED_RETRY_MS, undefined, { signal }).catch(() => {});
      }
    }
  }

  #report(fault: string, reason: string): void {
    this.connection = undefined;
    if (this.#closing.signal.aborted || fault === this.#lastFault) return;
    this.#lastFault = fault;
    this.options.onEvent({ type: "disconnected", reason });
  }
}

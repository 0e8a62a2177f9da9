import { MESSAGE_TTL_TIMEOUTS, type Transport } from "./transport.js";

export interface WatchOptions {
  timeoutMs: number;
  transport: Transport;
  /** Whether being out of reach would matter now. An idle member spares the broker its checks. */
  needed: () => boolean;
  stalled: (forMs: number) => void;
  /** In touch again, with nothing lost. */
  resume: () => void;
  /** In touch again, but messages may have been lost. */
  back: () => void;
}

/** For an exchange that was deleted and made again between two checks. */
export const REBIND_EVERY_TIMEOUTS = 30;

/**
 * Notices that we were out of reach although the connection held: the process was stalled, the network swallowed
 * our packets, or an alarm blocked us. Others forget a member after a whole timeout, so this must trip sooner.
 */
export class Watch {
  readonly #timer: NodeJS.Timeout;
  #contactAt = performance.now();
  #reboundAt = performance.now();
  #state: "down" | "up" | "stalled" | "deaf" = "down";
  #checking = false;

  constructor(private readonly options: WatchOptions) {
    this.#timer = setInterval(() => void this.#check(), options.timeoutMs / 4).unref();
  }

  /** The time, to be read before each event: after a stall, stale answers may come ahead of any timer. */
  now(): number {
    const now = performance.now();
    if (this.#state === "up" && now - this.#contactAt > 0.75 * this.options.timeoutMs) {
      this.#state = "stalled";
      this.options.stalled(now - this.#contactAt);
      void this.#check();
    }
    return now;
  }

  connected(): void {
    this.#state = "up";
    this.#contactAt = performance.now();
    this.options.back();
  }

  disconnected(): void {
    this.#state = "down";
  }

  /** Our own probe was lost. */
  deaf(): void {
    if (this.#state !== "down") this.#state = "deaf";
  }

  stop(): void {
    this.#state = "down";
    clearInterval(this.#timer);
  }

  #inTouch(mended: boolean): void {
    const now = this.now();
    const expired = now - this.#contactAt > MESSAGE_TTL_TIMEOUTS * this.options.timeoutMs;
    this.#contactAt = now;
    if (this.#state === "deaf" ? mended : this.#state === "stalled" && expired) {
      this.connected();
    } else if (this.#state === "stalled") {
      this.#state = "up";
      this.options.resume();
    }
  }

  async #check(): Promise<void> {
    const now = this.now();
    const { transport, needed, timeoutMs } = this.options;
    if (this.#checking || this.#state === "down") return;
    if (this.#state === "up" && !needed()) {
      this.#contactAt = now;
      // Our binding may go while we are not watching. Mending it blindly would hide that we have missed hellos, so
      // it is left for our next probe to find, which then calls the roll.
      this.#reboundAt = now;
      return;
    }
    this.#checking = true;
    try {
      const deaf = this.#state === "deaf";
      const rebind = deaf || now - this.#reboundAt > REBIND_EVERY_TIMEOUTS * timeoutMs;
      if (rebind) this.#reboundAt = now;
      await (rebind ? transport.rebind() : transport.check());
      this.#inTouch(deaf);
    } catch {
      // The channel has closed, and the link is reconnecting.
    } finally {
      this.#checking = false;
    }
  }
}

import { createHash, timingSafeEqual } from "node:crypto";
import { HttpError } from "./http-error.js";

const WINDOW_MS = 60_000;
const WRONG_TOKENS_PER_WINDOW = 20;
/** Past this many addresses with wrong tokens in one window, all further ones share one allowance. */
const MAX_ADDRESSES = 1000;

/** Admits the holder of the token, and makes guessing it slow. */
export class Gate {
  private readonly expected: Buffer;
  private readonly wrongByAddress = new Map<string, number>();
  private windowEndsAt = 0;

  constructor(
    token: string,
    private readonly onWrongToken?: (address: string) => void,
  ) {
    this.expected = digest(token);
  }

  /** Throws an HttpError unless the Authorization header holds the token. */
  admit(authorization: string | undefined, address: string, now: number): void {
    if (now >= this.windowEndsAt) {
      this.wrongByAddress.clear();
      this.windowEndsAt = now + WINDOW_MS;
    }
    const who = this.wrongByAddress.has(address) || this.wrongByAddress.size < MAX_ADDRESSES ? address : "";
    const wrong = this.wrongByAddress.get(who) ?? 0;
    if (wrong >= WRONG_TOKENS_PER_WINDOW) {
      const seconds = Math.ceil((this.windowEndsAt - now) / 1000);
      throw new HttpError(429, `too many wrong tokens; try again in ${seconds} s`, { "retry-after": String(seconds) });
    }
    const token = /^Bearer +(.+)$/i.exec(authorization ?? "")?.[1];
    if (token !== undefined && timingSafeEqual(digest(token), this.expected)) return;
    if (token !== undefined) {
      this.wrongByAddress.set(who, wrong + 1);
      this.onWrongToken?.(address);
    }
    const message = token === undefined ? "send the admin token as Authorization: Bearer TOKEN" : "wrong token";
    throw new HttpError(401, message, { "www-authenticate": "Bearer" });
  }
}

function digest(token: string): Buffer {
  return createHash("sha256").update(token).digest();
}

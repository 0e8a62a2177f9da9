import type { FarmMessage, Question } from "./messages.js";

/** What a round needs of the member that it belongs to. */
export interface RoundHost {
  readonly id: string;
  readonly timeoutMs: number;
  /** Out of touch with the broker, although the connection holds. No time passes for a round. */
  readonly stalled: boolean;
  /** To one member, or to all when `to` is undefined. */
  send(to: string | undefined, message: FarmMessage, reference: string): void;
  /** The member stayed silent through a whole timeout. */
  forget(member: string, now: number): void;
  /** Our own probe is lost, so the link needs mending. */
  deaf(): void;
}

const NEVER = Number.POSITIVE_INFINITY;

/**
 * One question to the whole farm, and the rules for when its silence may be believed.
 *
 * A slow broker must not be answered with more work for it, or a large farm never recovers. So the question goes to all
 * only once, is repeated only to those who owe an answer and only after a lull, and a ping goes only to ourselves.
 */
export class Round {
  /** Members whose "free" we still lack. */
  readonly #missing: Set<string>;
  /** A "free" stands for the whole round: it was given while our claim was there for that member to find. */
  readonly #cleared = new Set<string>();
  /** Born during the round. They will find our claim before they can win, so they never prolong it. */
  readonly #newcomers = new Set<string>();
  readonly #objectors = new Set<string>();
  #echoed: boolean;
  /** The ping that is on its way. */
  #ping: { sequence: number; sentAt: number } | undefined;
  #pings = 0;
  #silenceCounts = false;
  /** The lull after which the silent are asked again. It only grows, so they are asked twice at most. */
  #gapMs: number;
  #askSilentAt = NEVER;
  #askObjectorsAt = NEVER;
  #pingAt = NEVER;
  #silenceCountsAt = NEVER;

  /** A `patient` round lasts a whole timeout even if every known member answers. With no question, it only listens. */
  constructor(
    private readonly host: RoundHost,
    private readonly reference: string,
    private readonly question: Question | undefined,
    members: Iterable<string>,
    private readonly patient: boolean,
    now: number,
  ) {
    this.#missing = new Set(members);
    this.#echoed = !question;
    this.#gapMs = host.timeoutMs / 4;
    this.#restartTimeout(now);
    this.#ask(undefined);
  }

  get complete(): boolean {
    return this.#silenceCounts || (!this.patient && this.#echoed && this.#missing.size === 0);
  }

  get wakeAt(): number {
    if (this.#silenceCounts || this.host.stalled) return NEVER;
    return Math.min(this.#askSilentAt, this.#askObjectorsAt, this.#pingAt, this.#silenceCountsAt);
  }

  hasCleared(member: string): boolean {
    return this.#cleared.has(member);
  }

  /** A message of our own has come back. */
  echo(message: FarmMessage, now: number): void {
    if (message.type !== "ping") {
      this.#echoed = true;
      this.#restartTimeout(now);
    } else if (!this.#echoed) {
      // The ping was sent after the question, and to the same queue.
      this.host.deaf();
    } else if (message.sequence === this.#ping?.sequence) {
      // Whatever held this up has held up answers too, and they need a second trip to reach us.
      this.#silenceCountsAt = now + (now - this.#ping.sentAt);
      this.#pingAt = NEVER;
    }
  }

  /** A member that we did not know has spoken, or any member has said hello. */
  meet(member: string, fresh: boolean, now: number): void {
    if (this.#cleared.has(member)) return;
    this.#missing.add(member);
    if (fresh) this.#newcomers.add(member);
    else this.#restartTimeout(now);
    this.#ask(member);
  }

  leave(member: string): void {
    this.#missing.delete(member);
    this.#objectors.delete(member);
  }

  clear(member: string, now: number): void {
    if (this.#cleared.has(member)) return;
    this.#cleared.add(member);
    this.leave(member);
    if (!this.#newcomers.has(member)) this.#restartTimeout(now);
  }

  /** The member did not answer "free", or that no longer stands. It is asked again soon, and gets a whole timeout. */
  object(member: string, gapMs: number, now: number): void {
    this.#cleared.delete(member);
    this.#missing.add(member);
    this.#objectors.add(member);
    this.#newcomers.delete(member);
    this.#restartTimeout(now);
    this.#askObjectorsAt = Math.min(this.#askObjectorsAt, now + gapMs);
  }

  /** After a stall, silence is more likely a slow broker's than a lost question's, so nobody is asked again. */
  resume(now: number): void {
    this.#gapMs = NEVER;
    this.#restartTimeout(now);
  }

  advance(now: number): void {
    if (now < this.wakeAt) return;
    const { host } = this;
    if (now >= this.#silenceCountsAt) {
      this.#silenceCounts = true;
      for (const member of this.#missing) if (!this.#newcomers.has(member)) host.forget(member, now);
      return;
    }
    if (now >= this.#askObjectorsAt) {
      for (const member of this.#objectors) this.#ask(member);
      this.#objectors.clear();
      this.#askObjectorsAt = NEVER;
    }
    if (now >= this.#askSilentAt) {
      for (const member of this.#missing) this.#ask(member);
      this.#gapMs *= 2;
      this.#planToAskSilent(now);
    }
    if (now >= this.#pingAt) {
      // One that is only slow still counts when it comes.
      this.#ping ??= { sequence: ++this.#pings, sentAt: now };
      this.#pingAt = now + host.timeoutMs;
      host.send(host.id, { type: "ping", sequence: this.#ping.sequence }, this.reference);
    }
  }

  #restartTimeout(now: number): void {
    this.#planToAskSilent(now);
    this.#pingAt = now + this.host.timeoutMs;
    this.#ping = undefined;
    this.#silenceCountsAt = NEVER;
    this.#silenceCounts = false;
  }

  #planToAskSilent(now: number): void {
    this.#askSilentAt = this.#echoed && this.#gapMs < this.host.timeoutMs ? now + this.#gapMs : NEVER;
  }

  #ask(to: string | undefined): void {
    if (this.question) this.host.send(to, this.question, this.reference);
  }
}

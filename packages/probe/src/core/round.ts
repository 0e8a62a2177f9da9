import type { FarmMessage, Question } from "./messages.js";

/** What a round needs of the member that it belongs to. */
export interface RoundHost {
  readonly timeoutMs: number;
  /** To one member, or to all when `to` is undefined. */
  send(to: string | undefined, message: FarmMessage, reference: string): void;
  /** The member stayed silent through a whole timeout. */
  forget(member: string, now: number): void;
  /** Our own probe has not come back, so the link needs mending. */
  deaf(): void;
}

/** Short, since a rival's claim mostly ends within a round trip. */
export const FIRST_GAP_MS = 2;

/** One question to the whole farm, and the rules for when its silence may be believed. */
export class Round {
  /** Members whose "free" we still lack. */
  readonly #missing: Set<string>;
  /** A "free" stands for the whole round: it was given while our claim was there for that member to find. */
  readonly #cleared = new Set<string>();
  /** Born during the round. They will find our claim before they can win, so they never prolong it. */
  readonly #newcomers = new Set<string>();
  /** When the timeout last started; undefined until our own probe has come back. */
  #quietSince: number | undefined;
  /** When we sent the probe or ping whose echo is awaited. */
  #echoAwaitedSince: number | undefined;
  #sequence = 0;
  /** Set once the last probe has come back. */
  #silenceCountsAt: number | undefined;
  #silenceCounts = false;
  #gapMs: number;
  #askAt: number;

  /** A `patient` round lasts a whole timeout even if every known member answers. */
  constructor(
    private readonly host: RoundHost,
    private readonly reference: string,
    private readonly question: Question,
    members: Iterable<string>,
    private readonly patient: boolean,
    now: number,
  ) {
    this.#missing = new Set(members);
    this.#gapMs = host.timeoutMs / 16;
    this.#askAt = now + this.#gapMs;
    this.#echoAwaitedSince = now;
    host.send(undefined, question, reference);
  }

  get complete(): boolean {
    return this.#silenceCounts || (!this.patient && this.#quietSince !== undefined && this.#missing.size === 0);
  }

  /** Whether the round ended on some member's silence. */
  get restsOnSilence(): boolean {
    return this.#missing.size > 0;
  }

  get wakeAt(): number {
    if (this.#silenceCounts) return Number.POSITIVE_INFINITY;
    const deadline = this.#silenceCountsAt ?? (this.#echoAwaitedSince ?? this.#quietSince ?? 0) + this.host.timeoutMs;
    return this.#missing.size > 0 ? Math.min(deadline, this.#askAt) : deadline;
  }

  hasCleared(member: string): boolean {
    return this.#cleared.has(member);
  }

  echo(message: FarmMessage, now: number): void {
    if (message.type !== "ping") {
      if (this.#quietSince !== undefined) return;
      this.#quietSince = now;
      this.#echoAwaitedSince = undefined;
    } else if (message.sequence === this.#sequence && this.#echoAwaitedSince !== undefined) {
      // Whatever held this up has held up answers too, and they need a second trip to reach us.
      this.#silenceCountsAt = now + (now - this.#echoAwaitedSince);
      this.#echoAwaitedSince = undefined;
    }
  }

  /** A member that we did not know has spoken, or any member has said hello. */
  meet(member: string, fresh: boolean, now: number): void {
    if (this.#cleared.has(member)) return;
    this.#missing.add(member);
    if (fresh) this.#newcomers.add(member);
    else this.#restartTimeout(now);
    this.host.send(member, this.question, this.reference);
  }

  leave(member: string): void {
    this.#missing.delete(member);
  }

  clear(member: string, now: number): void {
    if (this.#cleared.has(member)) return;
    this.#cleared.add(member);
    this.#missing.delete(member);
    if (!this.#newcomers.has(member)) this.#restartTimeout(now);
  }

  /** The member answered, but not "free". It is asked again soon, and has a whole timeout to answer. */
  object(member: string, gapMs: number, now: number): void {
    this.#missing.add(member);
    this.#newcomers.delete(member);
    this.#restartTimeout(now);
    this.#askAt = Math.min(this.#askAt, now + gapMs);
  }

  advance(now: number): void {
    if (this.#silenceCounts) return;
    const { host, reference } = this;
    if (now >= this.#askAt && this.#missing.size > 0) {
      // Until the echo, the fault may well be ours, and more questions would only pile up behind the first.
      if (this.#quietSince !== undefined) for (const to of this.#missing) host.send(to, this.question, reference);
      this.#gapMs = Math.min(2 * this.#gapMs, host.timeoutMs / 4);
      this.#askAt = now + this.#gapMs;
    }
    if (this.#silenceCountsAt !== undefined) {
      if (now < this.#silenceCountsAt) return;
      this.#silenceCounts = true;
      for (const member of this.#missing) if (!this.#newcomers.has(member)) host.forget(member, now);
    } else if (this.#echoAwaitedSince !== undefined) {
      if (now < this.#echoAwaitedSince + host.timeoutMs) return;
      this.#echoAwaitedSince = now;
      host.deaf();
    } else if (this.#quietSince !== undefined && now >= this.#quietSince + host.timeoutMs) {
      this.#echoAwaitedSince = now;
      host.send(undefined, { type: "ping", sequence: ++this.#sequence }, reference);
    }
  }

  #restartTimeout(now: number): void {
    if (this.#quietSince === undefined) return;
    this.#quietSince = now;
    this.#echoAwaitedSince = undefined;
    this.#silenceCountsAt = undefined;
    this.#silenceCounts = false;
  }
}

import type { Holder } from "../types.js";
import { Inquiry, type InquiryHost } from "./inquiry.js";
import type { Answer, Receipt, RunRef, Span, TakenLock } from "./messages.js";
import type { Round } from "./round.js";
import type { Run } from "./runs.js";

export interface ClaimRequest {
  lock: string;
  key: string;
  message?: Holder["message"];
  /** The copy may be the message of a run whose holder is reconnecting, or has just been killed. */
  redelivered?: boolean;
  /** The run that this copy was parked behind, whose receipt may have turned up since. */
  after?: RunRef;
}

export type ClaimOutcome =
  | { outcome: "won"; run: Run }
  | { outcome: "held"; holder: Holder }
  | { outcome: "receipt"; receipt: Receipt }
  /** A rival's claim never ended, or a member's answers could not be read. Neither is "free". */
  | { outcome: "unclear" }
  /** The lock directory failed. */
  | { outcome: "error"; error: unknown };

/** Short, since a rival's claim mostly ends within a round trip. */
const FIRST_GAP_MS = 2;
const MAX_GAP_MS = 50;
/** The longest that a watched rival may take to answer before we claim again. */
const MAX_PATIENCE_TIMEOUTS = 4;
const GIVE_UP_AFTER_TIMEOUTS = 3;

/** Takes the flock, marks it as claiming, and asks the farm. Of two claims that meet, the lower ticket stays. */
export class Claim extends Inquiry {
  readonly #ticket: string;
  #taken: TakenLock | undefined;
  /** The claim that we let go for, which we watch instead of asking the whole farm again. */
  #watched: { member: string; asking: boolean } | undefined;
  #patienceMs: number;
  readonly #rivals = new Set<string>();
  readonly #outsideSince = new Map<string, number>();
  #blockedSince: number | undefined;
  /** Who has asked about our key since the round began, and whether we have stalled since. */
  readonly #probers = new Set<string>();
  #hasStalled = false;
  #gapMs = FIRST_GAP_MS / 2;

  constructor(
    host: InquiryHost,
    private readonly request: ClaimRequest,
    private readonly done: (outcome: ClaimOutcome) => void,
  ) {
    super(host);
    this.#ticket = host.runs.ticket();
    this.#patienceMs = host.timeoutMs / 2;
  }

  restart(now: number): void {
    this.#letGo(now);
    this.#blockedSince = undefined;
    this.#outsideSince.clear();
  }

  advance(now: number): void {
    const { round, host } = this;
    if (round) {
      round.advance(now);
      if (!round.complete || !host.ready) return;
      if (this.#hasStalled && this.#probers.size > 0) this.#askProbers(round, now);
      else this.#win();
    } else if (now < this.timerAt) {
      return;
    } else if (!this.#watched) {
      this.#take(now);
    } else if (host.stalled) {
      this.timerAt = now + this.#patienceMs;
    } else if (this.#watched.asking) {
      // The rival is gone, or the broker is slow. In case it is slow, wait longer the next time.
      this.#patienceMs = Math.min(2 * this.#patienceMs, MAX_PATIENCE_TIMEOUTS * host.timeoutMs);
      this.#take(now);
    } else {
      this.#watched.asking = true;
      this.timerAt = now + this.#patienceMs;
      host.send(this.#watched.member, { type: "probe", lock: this.request.lock }, this.reference);
    }
  }

  answer(from: string, answer: Answer, now: number): void {
    if (this.#concludes(from, answer, now)) return;
    const { round } = this;
    const holder = answer.type === "held" ? answer.holder : undefined;
    const outranked = holder?.state === "claiming" && (holder.run ?? "") < this.#ticket;
    if (!round) {
      if (this.#watched && outranked) this.#watch(holder.member ?? from, now);
      else if (this.#watched) this.#letGo(now);
    } else if (answer.type === "free" || holder?.run === this.#ticket || round.hasCleared(from)) {
      // Our own ticket is a sibling process reading our own record.
      round.clear(from, now);
    } else if (this.#givesUp(now)) {
      this.#finish({ outcome: "unclear" });
    } else if (outranked) {
      this.#watch(holder.member ?? from, now);
    } else {
      round.object(from, this.#nextGapMs(), now);
    }
  }

  override resume(now: number): void {
    super.resume(now);
    this.#hasStalled = true;
    this.#patienceMs = MAX_PATIENCE_TIMEOUTS * this.host.timeoutMs;
    if (this.#watched?.asking) this.timerAt = now + this.#patienceMs;
    this.#blockedSince = undefined;
  }

  override probed(member: string, lock: string): void {
    if (lock === this.request.lock) this.#probers.add(member);
  }

  /** Without this, a job shorter than our gap between questions would begin and end unseen. */
  override notice(span: Span): void {
    if (span.lock !== this.request.lock || span.until !== undefined || span.run === this.#ticket) return;
    // A notice may be late. A message is only a duplicate of a run that we saw before it began.
    const met = this.request.message ? this.#rivals.has(span.run ?? "") : this.#rivals.size > 0;
    if (met) this.#finish({ outcome: "held", holder: span });
  }

  override cancel(): void {
    super.cancel();
    this.#release();
  }

  #take(now: number): void {
    const { host, request } = this;
    const question = { type: "probe", lock: request.lock, after: request.after } as const;
    this.#watched = undefined;
    let local = host.runs.recall(question);
    try {
      // A claim made while we are away could not be settled, and would keep our siblings waiting.
      if (!local && host.online) this.#taken = host.runs.take(request, this.#ticket);
      if (!this.#taken) local ??= host.runs.look(request.lock);
    } catch (error) {
      this.#finish({ outcome: "error", error });
      return;
    }
    if (!local) {
      this.#hasStalled = false;
      this.#probers.clear();
      // A holder that we know is waited for in any case. RabbitMQ redelivers a whole backlog when it restarts, so the
      // wait for one that we do not know is kept for when there may be such a one.
      this.askAll(question, host.members, request.redelivered === true && now < host.unsureUntil, now);
      return;
    }
    const rivals = this.#rivals.size;
    if (this.#concludes(host.id, local, now)) return;
    if (host.online && this.#givesUp(now)) {
      this.#finish({ outcome: "unclear" });
      return;
    }
    this.waitUntil(now + this.#nextGapMs());
    // A sibling announces its win only if it has been asked.
    const sibling = local.type === "held" && this.#rivals.size > rivals ? local.holder.member : undefined;
    if (sibling) host.send(sibling, question, this.reference);
  }

  /** Ends the claim if the answer shows a receipt, a run, or an outside program that has stayed. */
  #concludes(from: string, answer: Answer, now: number): boolean {
    if (answer.type === "receipt" && answer.receipt.run === this.request.after?.run) {
      this.#finish({ outcome: "receipt", receipt: answer.receipt });
      return true;
    }
    const holder = answer.type === "held" ? answer.holder : undefined;
    if (holder?.state === "outside") {
      // A lock also looks like this just before its record is written, and while a killed worker's job is dying.
      const since = this.#outsideSince.get(from) ?? now;
      this.#outsideSince.set(from, since);
      if (now - since < this.host.timeoutMs / (this.request.redelivered ? 1 : 16)) return false;
    } else {
      this.#outsideSince.delete(from);
      if (holder?.state === "claiming" && holder.run !== this.#ticket) this.#rivals.add(holder.run ?? "");
      if (holder?.state !== "running") return false;
    }
    this.#finish({ outcome: "held", holder });
    return true;
  }

  #watch(member: string, now: number): void {
    this.#letGo(now + this.#nextGapMs());
    this.#watched = { member, asking: false };
  }

  /** B answers "free"; we stall; B claims the key, takes us for gone, and wins. Its probe is all that we see of that. */
  #askProbers(round: Round, now: number): void {
    for (const member of this.#probers) if (this.host.members.has(member)) round.object(member, 0, now);
    this.#probers.clear();
    this.#hasStalled = false;
    if (round.complete) this.#win();
  }

  #givesUp(now: number): boolean {
    this.#blockedSince ??= now;
    return now - this.#blockedSince > GIVE_UP_AFTER_TIMEOUTS * this.host.timeoutMs;
  }

  #nextGapMs(): number {
    this.#gapMs = Math.min(2 * this.#gapMs, MAX_GAP_MS, this.host.timeoutMs / 8);
    return this.#gapMs;
  }

  #release(): void {
    this.host.runs.release(this.request.lock, this.#taken);
    this.#taken = undefined;
  }

  #letGo(until: number): void {
    this.#release();
    this.#watched = undefined;
    this.waitUntil(until);
  }

  #win(): void {
    let outcome: ClaimOutcome;
    try {
      outcome = { outcome: "won", run: this.host.runs.begin(this.request, this.#ticket, this.#taken) };
      this.#taken = undefined;
    } catch (error) {
      outcome = { outcome: "error", error };
    }
    this.#finish(outcome);
  }

  #finish(outcome: ClaimOutcome): void {
    this.cancel();
    this.done(outcome);
  }
}

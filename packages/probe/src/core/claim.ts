import type { Holder } from "../types.js";
import { Inquiry, type InquiryHost } from "./inquiry.js";
import type { Answer, Receipt, RunRef, Span, TakenLock } from "./messages.js";
import { FIRST_GAP_MS } from "./round.js";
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

const MAX_GAP_MS = 50;
const GIVE_UP_AFTER_TIMEOUTS = 3;

/** Takes the flock, marks it as claiming, and asks the farm. Of two claims that meet, the lower ticket stays. */
export class Claim extends Inquiry {
  readonly #ticket: string;
  #taken: TakenLock | undefined;
  /** The claim that we let go for, which we watch instead of asking the whole farm again. */
  #watched: { member: string; heardAt: number } | undefined;
  readonly #rivals = new Set<string>();
  readonly #outsideSince = new Map<string, number>();
  #blockedSince: number | undefined;
  #gapMs = FIRST_GAP_MS / 2;

  constructor(
    host: InquiryHost,
    private readonly request: ClaimRequest,
    private readonly done: (outcome: ClaimOutcome) => void,
  ) {
    super(host);
    this.#ticket = host.runs.ticket();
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
      if (round.complete && host.ready) this.#win(round.restsOnSilence);
    } else if (now < this.timerAt) {
      return;
    } else if (this.#watched && now < this.#watched.heardAt + host.timeoutMs / 4) {
      host.send(this.#watched.member, { type: "probe", lock: this.request.lock }, this.reference);
      this.timerAt = now + this.#nextGapMs();
    } else {
      this.#take(now);
    }
  }

  answer(from: string, answer: Answer, now: number): void {
    if (this.#concludes(from, answer, now)) return;
    const { round } = this;
    const holder = answer.type === "held" ? answer.holder : undefined;
    const outranked = holder?.state === "claiming" && (holder.run ?? "") < this.#ticket;
    if (!round) {
      if (this.#watched && outranked) this.#watched.heardAt = now;
      else if (this.#watched) this.#letGo(now);
    } else if (answer.type === "free" || holder?.run === this.#ticket || round.hasCleared(from)) {
      // Our own ticket is a sibling process reading our own record.
      round.clear(from, now);
    } else if (this.#givesUp(now)) {
      this.#finish({ outcome: "unclear" });
    } else if (outranked) {
      this.#letGo(now);
      this.#watched = { member: holder.member ?? from, heardAt: now };
    } else {
      round.object(from, this.#nextGapMs(), now);
    }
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
    this.#taken?.release();
    this.#taken = undefined;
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

  #givesUp(now: number): boolean {
    this.#blockedSince ??= now;
    return now - this.#blockedSince > GIVE_UP_AFTER_TIMEOUTS * this.host.timeoutMs;
  }

  #nextGapMs(): number {
    this.#gapMs = Math.min(2 * this.#gapMs, MAX_GAP_MS, this.host.timeoutMs / 8);
    return this.#gapMs;
  }

  #letGo(now: number): void {
    this.#taken?.release();
    this.#taken = undefined;
    this.#watched = undefined;
    this.waitUntil(now);
  }

  #win(onSilence: boolean): void {
    let outcome: ClaimOutcome;
    try {
      outcome = { outcome: "won", run: this.host.runs.begin(this.request, this.#ticket, this.#taken, onSilence) };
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

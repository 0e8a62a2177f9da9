import { Inquiry, type InquiryHost } from "./inquiry.js";
import type { Answer, Receipt, RunRef } from "./messages.js";

export type FollowOutcome = { outcome: "running" } | { outcome: "receipt"; receipt: Receipt } | { outcome: "gone" };

/** Finds out what has become of a run: from its holder, and from the whole farm only when the holder is silent. */
export class Follow extends Inquiry {
  #askedHolder = false;

  constructor(
    host: InquiryHost,
    private readonly after: RunRef,
    private readonly done: (outcome: FollowOutcome) => void,
  ) {
    super(host);
  }

  restart(now: number): void {
    this.#askedHolder = false;
    this.waitUntil(now);
  }

  override meet(member: string, fresh: boolean, now: number): void {
    if (member === this.after.member) super.meet(member, fresh, now);
  }

  advance(now: number): void {
    if (this.round) {
      this.round.advance(now);
      if (this.round.complete && !this.host.stalled) this.#finish({ outcome: "gone" });
    } else if (now >= this.timerAt) {
      this.#ask(now);
    }
  }

  answer(from: string, answer: Answer): void {
    const { run, member } = this.after;
    if (answer.type === "receipt" && answer.receipt.run === run) {
      this.#finish({ outcome: "receipt", receipt: answer.receipt });
    } else if (answer.type === "held" && answer.holder.run === run) {
      this.#finish({ outcome: "running" });
    } else if (from === member) {
      // The copy goes back to the queue, where a claim decides. So this is safe even when the answer is "unknown".
      this.#finish({ outcome: "gone" });
    }
  }

  #ask(now: number): void {
    const { host, after } = this;
    const question = { type: "follow", after } as const;
    const known = host.members.has(after.member);
    if (after.member === host.id) {
      this.answer(host.id, host.runs.answer(question) ?? { type: "free" });
    } else if (!host.online) {
      this.waitUntil(Number.POSITIVE_INFINITY);
    } else if (known && !this.#askedHolder) {
      this.#askedHolder = true;
      this.waitUntil(now + host.timeoutMs / 8);
      host.send(after.member, question, this.reference);
    } else {
      const local = host.runs.answer(question);
      if (local) this.answer(host.id, local);
      else this.askAll(question, known ? [after.member] : [], true, now);
    }
  }

  #finish(outcome: FollowOutcome): void {
    this.cancel();
    this.done(outcome);
  }
}

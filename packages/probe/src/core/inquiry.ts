import type { Answer, Question, Span } from "./messages.js";
import { Round, type RoundHost } from "./round.js";
import type { Runs } from "./runs.js";

export interface InquiryHost extends RoundHost {
  readonly members: ReadonlySet<string>;
  readonly runs: Runs;
  /** Connected to the broker, as far as we know. */
  readonly online: boolean;
  /** We have listened for a whole timeout since we were last away or stalled. */
  readonly ready: boolean;
  /** Until then, a member that we have forgotten or never met may be about to reconnect. */
  readonly unsureUntil: number;
  /** A new reference for the inquiry's questions. Answers to its earlier ones no longer reach it. */
  refer(inquiry: Inquiry): string;
  close(inquiry: Inquiry): void;
}

/** Something that a member is finding out. Events go in with the time, and `advance` follows each of them. */
export abstract class Inquiry {
  round: Round | undefined;
  reference = "";
  /** When to act next while there is no round. */
  protected timerAt = Number.POSITIVE_INFINITY;

  constructor(protected readonly host: InquiryHost) {}

  get wakeAt(): number {
    return this.round?.wakeAt ?? this.timerAt;
  }

  /** Begins, or begins again: what was learned before an absence no longer holds. */
  abstract restart(now: number): void;
  abstract answer(from: string, answer: Answer, now: number): void;
  abstract advance(now: number): void;

  meet(member: string, fresh: boolean, now: number): void {
    this.round?.meet(member, fresh, now);
  }

  /** A stall is over. Nothing was lost in it, but no silence during it counts. */
  resume(now: number): void {
    this.round?.resume(now);
  }

  /** Another member has asked about this lock. */
  probed(_member: string, _lock: string): void {}

  /** A member has announced a run. */
  notice(_span: Span): void {}

  cancel(): void {
    this.host.close(this);
  }

  protected askAll(question: Question | undefined, members: Iterable<string>, patient: boolean, now: number): void {
    this.round = new Round(this.host, this.host.refer(this), question, members, patient, now);
  }

  /** Ends the round, if there is one, and stops listening for its answers. */
  protected waitUntil(time: number): void {
    this.round = undefined;
    this.timerAt = time;
    this.host.refer(this);
  }
}

/** Listens for a whole timeout, after a hello unless nothing has been lost. Then we know every member that is in reach. */
export class RollCall extends Inquiry {
  constructor(
    host: InquiryHost,
    private readonly hello: Question | undefined,
    private readonly done: () => void,
  ) {
    super(host);
  }

  restart(now: number): void {
    this.askAll(this.hello, [], true, now);
  }

  /** To be heard from is all that a roll call wants of a member. */
  override meet(member: string, fresh: boolean, now: number): void {
    if (!fresh) this.round?.clear(member, now);
  }

  answer(from: string, _answer: Answer, now: number): void {
    this.round?.clear(from, now);
  }

  advance(now: number): void {
    this.round?.advance(now);
    if (!this.round?.complete || this.host.stalled) return;
    this.cancel();
    this.done();
  }
}

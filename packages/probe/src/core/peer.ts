import type { FarmEvent } from "../types.js";
import { Claim, type ClaimOutcome, type ClaimRequest } from "./claim.js";
import { Follow, type FollowOutcome } from "./follow.js";
import { type Inquiry, type InquiryHost, RollCall } from "./inquiry.js";
import type { FarmMessage, LockTable, Question, Receipt, RunRef, Span } from "./messages.js";
import { Overlaps } from "./overlaps.js";
import { RecentMap } from "./recent-map.js";
import { type Identity, Runs } from "./runs.js";

/** Everything that a peer does to the world goes through these. None of them may call back into the peer. */
export interface Ports {
  identity: Identity;
  timeoutMs: number;
  locks: LockTable;
  date(): number;
  /** To one member, or to all, ourselves included, when `to` is undefined. It may be lost. */
  send(to: string | undefined, message: FarmMessage, reference: string): void;
  /** Our probes do not come back. Mend the link, then call `back`. */
  deaf(): void;
  /** A run that parked copies may be waiting for has ended. */
  ended(run: string): void;
  event(event: FarmEvent): void;
}

/** At the default timeout, as long as heartbeats take to show a member that its connection is dead. */
const UNSURE_FOR_TIMEOUTS = 15;
const FORGOTTEN_KEPT = 10_000;

/** One member's whole part in the protocol, with no I/O and no clock: events and the time go in, and effects come out. */
export class Peer implements InquiryHost {
  readonly id: string;
  readonly timeoutMs: number;
  readonly members = new Set<string>();
  readonly runs: Runs;
  online = false;
  stalled = false;
  ready = false;
  unsureUntil = 0;
  /** `tick` is not needed before this time. */
  wakeAt = Number.POSITIVE_INFINITY;

  readonly #inquiries = new Set<Inquiry>();
  readonly #byReference = new Map<string, Inquiry>();
  readonly #forgotten = new RecentMap<true>(FORGOTTEN_KEPT);
  readonly #overlaps: Overlaps;
  #rollCall: RollCall | undefined;
  #references = 0;

  constructor(private readonly ports: Ports) {
    this.id = ports.identity.id;
    this.timeoutMs = ports.timeoutMs;
    this.runs = new Runs({
      identity: ports.identity,
      locks: ports.locks,
      date: ports.date,
      isOurs: (member = "") => {
        if (member === this.id || this.members.has(member) || this.#forgotten.get(member)) return true;
        return this.ready ? false : undefined;
      },
      began: ({ holder }, contested) => {
        if (!contested) return;
        this.send(undefined, { type: "running", span: { ...holder } });
        this.#notice({ ...holder });
      },
      ended: (run, receipt, awaited) => {
        this.#overlaps.ended(run, ports.date(), !this.online || this.stalled);
        if (!awaited) return;
        this.send(undefined, { type: "ended", receipt });
        ports.ended(run.id);
      },
      lockFailed: (error) => ports.event({ type: "lock-dir-error", reason: String(error) }),
    });
    this.#overlaps = new Overlaps(this.runs, this.timeoutMs / 4);
  }

  /** Whether anything here depends on being in reach. */
  get busy(): boolean {
    return this.#inquiries.size > 0 || this.runs.all.some((run) => run.lock);
  }

  claim(request: ClaimRequest, now: number, done: (outcome: ClaimOutcome) => void): Inquiry {
    return this.#open(new Claim(this, request, done), now);
  }

  follow(after: RunRef, now: number, done: (outcome: FollowOutcome) => void): Inquiry {
    return this.#open(new Follow(this, after, done), now);
  }

  /** We are disconnected. Others may forget us and messages are lost, so nothing that we know can win a claim. */
  away(now: number): void {
    if (!this.online) return;
    this.stall();
    this.online = false;
    this.#rollCall?.cancel();
    this.#each(now, (inquiry) => inquiry.restart(now));
  }

  back(now: number): void {
    this.away(now);
    this.online = true;
    this.stalled = false;
    const fresh = this.#rollCall === undefined;
    if (fresh) this.unsureUntil = now + UNSURE_FOR_TIMEOUTS * this.timeoutMs;
    this.#callRoll({ type: "hello", fresh }, now);
    this.#tellNews(undefined);
    this.#each(now, (inquiry) => inquiry === this.#rollCall || inquiry.restart(now));
  }

  /** We are out of touch, although the connection holds. Messages are late, but none is lost. */
  stall(): void {
    if (this.ready) this.#overlaps.absenceBegins();
    this.stalled = true;
    this.ready = false;
  }

  /**
   * The stall is over. Whoever forgot us gets our late answer, so there is no need for a hello. When a busy broker
   * stalls a whole farm, hellos would keep it busy for ever.
   */
  resume(now: number): void {
    if (!this.online || !this.stalled) return;
    this.stalled = false;
    if (!this.#rollCall || !this.#inquiries.has(this.#rollCall)) this.#callRoll(undefined, now);
    this.#each(now, (inquiry) => inquiry.resume(now));
  }

  tick(now: number): void {
    this.wakeAt = Number.POSITIVE_INFINITY;
    this.#each(now, () => {});
  }

  receive(from: string, message: FarmMessage, reference: string, now: number): void {
    if (from === this.id) {
      this.#tell(reference, now, (inquiry) => inquiry.round?.echo(message, now));
      return;
    }
    if (message.type === "goodbye") {
      this.members.delete(from);
      this.#each(now, (inquiry) => inquiry.round?.leave(from));
      return;
    }
    if (message.type === "hello") {
      this.#meet(from, message.fresh, now);
    } else if (!this.members.has(from)) {
      this.#meet(from, false, now);
      if (this.#overlaps.possible) this.send(from, { type: "missed" });
    }
    if (message.type === "probe") for (const inquiry of this.#inquiries) inquiry.probed(from, message.lock);
    switch (message.type) {
      case "ping":
        break;
      case "hello":
        this.send(from, { type: "free" }, reference);
        break;
      case "probe":
      case "follow": {
        const answer = this.runs.answer(message);
        if (answer) this.send(from, answer, reference);
        break;
      }
      case "running":
        this.#compare(from, message.span);
        this.#notice(message.span);
        break;
      case "missed":
        this.#tellNews(from);
        break;
      case "ended":
        this.#remember(message.receipt);
        break;
      default:
        this.#tell(reference, now, (inquiry) => inquiry.answer(from, message, now));
    }
  }

  send(to: string | undefined, message: FarmMessage, reference = ""): void {
    if (to !== this.id || message.type === "ping") this.ports.send(to, message, reference);
  }

  forget(member: string, now: number): void {
    if (!this.members.delete(member)) return;
    this.#forgotten.set(member, true);
    this.unsureUntil = now + UNSURE_FOR_TIMEOUTS * this.timeoutMs;
    this.ports.event({ type: "silent", member });
  }

  deaf(): void {
    this.ports.deaf();
  }

  refer(inquiry: Inquiry): string {
    this.#byReference.delete(inquiry.reference);
    inquiry.reference = String(++this.#references);
    this.#byReference.set(inquiry.reference, inquiry);
    return inquiry.reference;
  }

  close(inquiry: Inquiry): void {
    this.#inquiries.delete(inquiry);
    this.#byReference.delete(inquiry.reference);
  }

  #meet(member: string, fresh: boolean, now: number): void {
    this.members.add(member);
    this.#each(now, (inquiry) => inquiry.meet(member, fresh, now));
  }

  #callRoll(hello: Question | undefined, now: number): void {
    this.#rollCall = new RollCall(this, hello, () => {
      this.ready = true;
      this.wakeAt = 0;
      this.ports.event({ type: "ready", members: this.members.size + 1 });
    });
    this.#open(this.#rollCall, now);
  }

  #tellNews(to: string | undefined): void {
    for (const span of this.#overlaps.news()) this.send(to, { type: "running", span });
  }

  #compare(from: string, theirs: Span): void {
    const ours = this.#overlaps.match(theirs);
    if (!ours) return;
    this.ports.event({ type: "overlap", ours, theirs });
    this.send(from, { type: "running", span: ours });
  }

  #notice(span: Span): void {
    for (const inquiry of this.#inquiries) inquiry.notice(span);
  }

  #remember(receipt: Receipt): void {
    this.runs.remember(receipt);
    this.ports.ended(receipt.run);
  }

  #open(inquiry: Inquiry, now: number): Inquiry {
    this.#inquiries.add(inquiry);
    inquiry.restart(now);
    this.#advance(inquiry, now);
    return inquiry;
  }

  #tell(reference: string, now: number, tell: (inquiry: Inquiry) => void): void {
    const inquiry = this.#byReference.get(reference);
    if (!inquiry) return;
    tell(inquiry);
    this.#advance(inquiry, now);
  }

  #each(now: number, tell: (inquiry: Inquiry) => unknown): void {
    for (const inquiry of this.#inquiries) {
      tell(inquiry);
      this.#advance(inquiry, now);
    }
  }

  #advance(inquiry: Inquiry, now: number): void {
    if (this.#inquiries.has(inquiry)) inquiry.advance(now);
    if (this.#inquiries.has(inquiry)) this.wakeAt = Math.min(this.wakeAt, inquiry.wakeAt);
  }
}

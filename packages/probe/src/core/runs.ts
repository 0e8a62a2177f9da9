import type { Holder, Verdict } from "../types.js";
import type { ClaimRequest } from "./claim.js";
import type { Answer, LockTable, Question, Receipt, RunRef, TakenLock } from "./messages.js";
import { RecentMap } from "./recent-map.js";

export interface Identity {
  id: string;
  host: string;
  pid: number;
}

export interface RunsHost {
  readonly identity: Identity;
  readonly locks: LockTable;
  /** Milliseconds since 1970. It orders tickets and dates records; no timeout depends on it. */
  date(): number;
  /** Whether that member is of our farm. Undefined while we cannot tell, since the roll has not been called. */
  isOurs(member: string | undefined): boolean | undefined;
  began(run: Run, contested: boolean): void;
  ended(run: Run, receipt: Receipt, awaited: boolean): void;
  lockFailed(error: unknown): void;
}

const RECEIPTS_KEPT = 10_000;
const SHOWN_KEY_LENGTH = 1024;

/** A job that is running here. */
export class Run {
  heir: string | undefined;
  /** Some parked copy is waiting for the end. */
  awaited = false;

  constructor(
    readonly id: string,
    readonly holder: Holder,
    readonly lock: TakenLock | undefined,
  ) {}

  /** Its delivery is lost, and no copy of its message is known to be parked. */
  get orphaned(): boolean {
    return this.holder.message?.live === false && this.heir === undefined;
  }
}

/** This member's runs and receipts, and the answers that follow from them and from the lock directory. */
export class Runs {
  readonly #byLock = new Map<string, Run>();
  /** The claims whose flock we hold. Like our runs, they must show even when the lock directory has failed. */
  readonly #claims = new Map<string, Holder>();
  /** `open`: the run ended as an orphan, so a copy may yet become its heir. */
  readonly #receipts = new RecentMap<Receipt & { open?: boolean }>(RECEIPTS_KEPT);
  /** When each run ended whose receipt is awaited, and has not been read. */
  readonly #unread = new RecentMap<number>(RECEIPTS_KEPT);
  readonly #contested = new RecentMap<true>(1000);
  #tickets = 0;

  constructor(private readonly host: RunsHost) {}

  get all(): Run[] {
    return [...this.#byLock.values()];
  }

  get(lock: string): Run | undefined {
    return this.#byLock.get(lock);
  }

  /** Whether some parked copy may still need the receipt of a run that ended in the last `withinMs`. */
  owesReceipts(withinMs: number): boolean {
    return this.#unread.values().some((endedAt) => Math.abs(this.host.date() - endedAt) < withinMs);
  }

  /** Tickets sort by age, so a claim that has let go is not outranked for ever. */
  ticket(): string {
    const { host } = this;
    return `${Math.floor(host.date()).toString(36).padStart(9, "0")}-${host.identity.id}-${++this.#tickets}`;
  }

  take(request: ClaimRequest, ticket: string): TakenLock | undefined {
    if (this.#claims.has(request.lock)) return undefined;
    const holder = this.#holder("claiming", request, ticket);
    const lock = this.host.locks.take(holder);
    if (lock) this.#claims.set(request.lock, holder);
    return lock;
  }

  /** Ends a claim's or a run's hold on its flock. The flock goes even if the disk has failed, so this never throws. */
  release(name: string, lock: TakenLock | undefined): void {
    if (!lock) return;
    this.#claims.delete(name);
    try {
      lock.release();
    } catch (error) {
      this.host.lockFailed(error);
    }
  }

  begin(request: ClaimRequest, ticket: string, lock: TakenLock | undefined): Run {
    const run = new Run(ticket, this.#holder("running", request, ticket), lock);
    lock?.write(run.holder);
    this.#claims.delete(request.lock);
    this.#byLock.set(request.lock, run);
    this.host.began(run, this.#contested.delete(ticket));
    return run;
  }

  /** The run no longer has a live delivery: it was lost, or exchanged for the parked copy `heir`. */
  detach(run: Run, heir?: string): void {
    run.heir ??= heir;
    const { message } = run.holder;
    if (!message?.live || this.get(run.holder.lock) !== run) return;
    run.holder.message = { ...message, live: false };
    try {
      run.lock?.write(run.holder);
    } catch (error) {
      this.host.lockFailed(error);
    }
  }

  finish(run: Run, verdict?: Verdict): void {
    if (this.get(run.holder.lock) !== run) return;
    this.#byLock.delete(run.holder.lock);
    this.release(run.holder.lock, run.lock);
    const receipt = { run: run.id, verdict, heir: run.heir };
    this.#receipts.set(run.id, { ...receipt, open: run.orphaned });
    const awaited = run.awaited || run.holder.message?.live === false;
    if (awaited && verdict) this.#unread.set(run.id, this.host.date());
    this.host.ended(run, receipt, awaited);
  }

  /** Keeps another member's receipt, so that it outlives its holder. */
  remember(receipt: Receipt): void {
    if (!this.#receipts.get(receipt.run)) this.#receipts.set(receipt.run, receipt);
  }

  /** Undefined means that the question calls for no answer from us. */
  answer(question: Exclude<Question, { type: "hello" }>): Answer | undefined {
    const following = question.type === "follow";
    let answer: Answer;
    try {
      answer = this.recall(question) ?? this.look(following ? question.after.lock : question.lock);
    } catch (error) {
      this.host.lockFailed(error);
      answer = { type: "unknown" };
    }
    if (!following || answer.type === "receipt" || question.after.member === this.host.identity.id) return answer;
    return answer.type === "held" && answer.holder.run === question.after.run ? answer : undefined;
  }

  /** What we know without the lock directory. */
  recall(question: Exclude<Question, { type: "hello" }>): Answer | undefined {
    const { after } = question;
    const receipt = after && this.#read(after);
    if (receipt) return { type: "receipt", receipt };
    const run = this.get(question.type === "follow" ? question.after.lock : question.lock);
    if (run && run.id === after?.run) {
      run.awaited = true;
      if (run.orphaned) run.heir = after.copy;
    }
    return run && { type: "held", holder: { ...run.holder } };
  }

  look(lock: string): Answer {
    const holder = this.#claims.get(lock) ?? this.host.locks.inspect(lock);
    if (holder?.run && holder.member === this.host.identity.id) this.#contested.set(holder.run, true);
    if (!holder) return { type: "free" };
    const ours = holder.state !== "running" || this.host.isOurs(holder.member);
    if (ours === undefined) return { type: "unknown" };
    // A farm on another broker or virtual host may share the directory. Its message cannot stand for one of ours.
    const { host, key, pid, since } = holder;
    return { type: "held", holder: ours ? holder : { state: "outside", lock, host, key, pid, since } };
  }

  /** Reading does not use a receipt up: many copies may carry one stamp. */
  #read({ run, copy }: RunRef): Receipt | undefined {
    const receipt = this.#receipts.get(run);
    if (!receipt) return undefined;
    this.#unread.delete(run);
    if (receipt.open) receipt.heir ??= copy;
    return { run, verdict: receipt.verdict, heir: receipt.heir };
  }

  #holder(state: "claiming" | "running", { lock, key, message }: ClaimRequest, run: string): Holder {
    const { id, host, pid } = this.host.identity;
    const since = Math.floor(this.host.date());
    return { state, lock, key: key.slice(0, SHOWN_KEY_LENGTH), host, pid, since, member: id, run, message };
  }
}

import { randomUUID } from "node:crypto";
import {
  EMPTY,
  encodeHeader,
  type Header,
  type HeaderFields,
  PeerClock,
  Reader,
  System,
  TransportError,
  Writer,
} from "@flockwork/wire";
import { jobType, LARGE_ANSWER_BYTES, Link } from "../worker/link.js";
import type { Pool } from "../worker/pool.js";
import { untilRoom } from "../worker/replies.js";
import type { Job } from "./job.js";

/** The workers of another process. */
export class RemotePool implements Pool {
  capacity = 0;
  state: TransportError = TransportError.draining;
  silentBeats = 0;
  /** Goes out with each job and comes back with each answer, so that one meant for an earlier broker fits no job. */
  private readonly epoch = randomUUID();
  private readonly clock = new PeerClock();
  private readonly open = new Map<number, Job>();
  private readonly busy = new Map<number, () => void>();
  private lastTag = 0;

  constructor(private readonly transmit: (header: Buffer, body: Buffer) => void) {}

  run(job: Job): Promise<void> {
    const tag = ++this.lastTag >>> 0;
    const { items, count, deadline, requestId, operationId } = job.request;
    const { onEnd } = job;
    job.onEnd = () => {
      this.open.delete(tag);
      onEnd?.();
    };
    this.open.set(tag, job);
    const timeoutMs = this.clock.readingAt(deadline);
    this.send(
      { type: jobType(job.lane), tag, timeoutMs, absolute: true, sessionId: this.epoch, requestId, operationId },
      new Writer(4 + items.length).u32(count).bytes(items).finish(),
    );
    return new Promise((resolve) => this.busy.set(tag, resolve));
  }

  /** Throws a WireError when the body is malformed. */
  receive({ type, tag, error, sessionId }: Header, body: Buffer): void {
    this.silentBeats = 0;
    if (type === Link.status) {
      const reader = new Reader(body);
      this.capacity = reader.u32();
      this.clock.observe(reader.u32(), performance.now());
      this.state = error as TransportError;
    }
    if (sessionId !== this.epoch) return;
    if (type === Link.answer) this.answer(tag, body);
    if (type === Link.fail) this.open.get(tag)?.fail(error as TransportError, body.toString());
    if (type === Link.free) {
      this.busy.get(tag)?.();
      this.busy.delete(tag);
    }
  }

  get dismissed(): boolean {
    return this.state === TransportError.draining && this.open.size === 0;
  }

  beat(): void {
    this.silentBeats++;
    this.send({ type: Link.beat, error: this.dismissed ? TransportError.draining : TransportError.ok }, EMPTY);
  }

  /** Ends what the process had. Clients send it again under the same operation id. */
  lose(): void {
    for (const job of this.open.values()) job.fail(TransportError.outcomeUnknown, "the request's worker was lost");
    for (const free of this.busy.values()) free();
  }

  private answer(tag: number, items: Buffer): void {
    const job = this.open.get(tag);
    if (!job) return;
    job.answer(items);
    if (items.length < LARGE_ANSWER_BYTES) return;
    void untilRoom(job).then(() => this.send({ type: Link.room, tag }, EMPTY));
  }

  private send(header: Omit<HeaderFields, "system">, body: Buffer): void {
    this.transmit(encodeHeader({ system: System.worker, ...header }), body);
  }
}

import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "@flockwork/service-kit";
import {
  BatchReader,
  BatchWriter,
  clockReading,
  deadlineOf,
  EMPTY,
  Envelope,
  type Header,
  HeaderOffset,
  messageOfType,
  peekTag,
  System,
  TransportError,
  Writer,
} from "@flockwork/wire";
import type { Router } from "zeromq";
import { admit, type Refusal, readHeader } from "./admission.js";
import { Caller } from "./caller.js";
import type { Dispatcher } from "./dispatcher.js";
import { Job } from "./job.js";
import type { BrokerMetrics } from "./metrics.js";
import { Outbox } from "./outbox.js";
import { receiveAll } from "./sockets.js";

const unreadyReasons: Partial<Record<TransportError, string>> = {
  [TransportError.draining]: "this instance is stopping",
  [TransportError.storeUnavailable]: "this instance cannot reach the store's leader",
  [TransportError.noWorkers]: "this instance has no workers",
};

/** Turns what clients send into jobs. It reads headers only. */
export class Broker {
  private readonly outbox: Outbox;
  private draining = false;

  constructor(
    private readonly socket: Router,
    private readonly dispatcher: Dispatcher,
    private readonly metrics: BrokerMetrics,
    private readonly logger: Logger,
  ) {
    this.outbox = new Outbox(socket, (count) => metrics.droppedReplies.inc(count));
    void receiveAll(socket, (frames) => this.receive(frames));
  }

  private get state(): TransportError {
    return this.draining ? TransportError.draining : this.dispatcher.state;
  }

  whyUnready(): string | undefined {
    return unreadyReasons[this.state];
  }

  /** Refuses new work, so that clients take it elsewhere, and closes once all that was accepted has its answer. */
  async drain(giveUp: AbortSignal): Promise<void> {
    this.draining = true;
    do await sleep(20);
    while ((this.dispatcher.openJobs > 0 || !this.outbox.empty) && !giveUp.aborted);
    this.socket.close();
  }

  private receive(frames: Buffer[]): void {
    const [peer = EMPTY, head = EMPTY, body = EMPTY] = frames;
    const caller = new Caller(this.outbox, peer, head[HeaderOffset.type] ?? 0, peekTag(head));
    const header = readHeader(frames.length - 1, head, body);
    if ("reason" in header) {
      this.refuse(caller, header);
      return;
    }
    const envelope = header.system === System.cache ? header.type : undefined;
    if (envelope === Envelope.ping) {
      this.pong(caller);
      return;
    }
    if (this.outbox.isStuck(peer)) {
      // No reply, since the caller has not read the earlier ones.
      this.metrics.refused(TransportError.overloaded, 1);
      return;
    }
    this.accept(caller, header, envelope === Envelope.batch ? body : new BatchWriter().addFrames(head, body).finish());
  }

  private accept(caller: Caller, header: Header, batch: Buffer): void {
    const admitted = admit(batch);
    if ("error" in admitted) {
      this.refuse(caller, admitted);
      return;
    }
    const now = performance.now();
    const { lane, items, count, refused } = admitted;
    if (refused) {
      caller.answer(refused);
      this.metrics.answered(refused, now);
    }
    if (!lane) return;
    const { requestId, operationId } = header;
    const request = { items, count, deadline: deadlineOf(header, now), requestId, operationId };
    if (this.logger.isLevelEnabled("debug")) this.logItems(items, requestId);
    const job = new Job(lane, request, caller, this.metrics, now);
    if (this.draining) job.fail(TransportError.draining, this.whyUnready() ?? "");
    else this.dispatcher.submit(job, now);
  }

  private logItems(items: Buffer, batchRequestId: string): void {
    for (const item = new BatchReader(items); item.next(); ) {
      const { type, requestId } = item.header();
      const fields = { "event.action": messageOfType(type)?.name, "http.request.id": requestId || batchRequestId };
      this.logger.debug(fields, "received a request");
    }
  }

  private pong(caller: Caller): void {
    const { state } = this;
    const reason = unreadyReasons[state];
    caller.reply(state, reason ? Buffer.from(reason) : new Writer(4).u32(clockReading(performance.now())).finish());
  }

  private refuse(caller: Caller, { error, reason }: Refusal): void {
    this.metrics.refused(error, 1);
    caller.reply(error, Buffer.from(reason));
  }
}

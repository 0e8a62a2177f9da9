import { setTimeout as sleep } from "node:timers/promises";
import type { Address, Logger } from "@flockwork/service-kit";
import {
  clockReading,
  deadlineOf,
  decodeHeader,
  EMPTY,
  encodeHeader,
  type Header,
  type HeaderFields,
  keyPairOf,
  type Lane,
  Reader,
  System,
  TransportError,
  Writer,
} from "@flockwork/wire";
import { Dealer } from "zeromq";
import { endpointOf, keepAlive, LINGER_MS, receiveAll } from "../broker/sockets.js";
import { BEAT_MS, LARGE_ANSWER_BYTES, Link, laneOfJob, SILENT_BEATS } from "./link.js";
import type { Pool } from "./pool.js";

const REDIAL_BEATS = 4;

/** Offers this process's workers to a broker in another. The socket reconnects, and the next status rejoins. */
export class BrokerLink {
  private readonly socket = new Dealer({
    ...keepAlive,
    immediate: true,
    sendTimeout: 0,
    sendHighWaterMark: 0,
    linger: LINGER_MS,
  });
  private readonly timer = setInterval(() => this.beat(), BEAT_MS);
  /** The deadlines, by tag, of jobs whose last large answer the broker has not yet passed on. */
  private readonly backlogs = new Map<number, number>();
  private silentBeats = SILENT_BEATS;
  private readonly endpoint: string;
  /** What is wrong with whatever answers at the endpoint. */
  private problem: string | undefined;
  private redialIn = 0;
  private draining = false;
  private dismissed = false;

  constructor(
    broker: Address,
    secretKey: string | undefined,
    private readonly pool: Pool,
    private readonly logger: Logger,
  ) {
    const { socket } = this;
    if (secretKey) {
      const { publicKey } = keyPairOf(secretKey);
      Object.assign(socket, { curveServerKey: publicKey, curvePublicKey: publicKey, curveSecretKey: secretKey });
    }
    socket.ipv6 = broker.host.includes(":");
    socket.events.on("handshake", () => {
      this.redialIn = 0;
      this.sendStatus();
    });
    for (const cause of ["auth", "protocol", "other"] as const) {
      socket.events.on(`handshake:error:${cause}`, () => {
        this.redialIn ||= REDIAL_BEATS;
        this.report("the handshake with CACHE_BROKER failed; check that address, and CACHE_SECRET_KEY on both sides");
      });
    }
    this.endpoint = endpointOf(broker);
    socket.connect(this.endpoint);
    void receiveAll(socket, ([head = EMPTY, body = EMPTY]) => this.receive(decodeHeader(head), body));
  }

  private get joined(): boolean {
    return this.silentBeats < SILENT_BEATS;
  }

  whyUnready(): string | undefined {
    if (this.draining) return "this worker is stopping";
    if (!this.joined) return this.problem ?? "this worker cannot reach its broker";
    return this.pool.state === TransportError.ok ? undefined : "this worker cannot reach the store's leader";
  }

  /** Only the broker knows that no job is still on its way here, so we stay until it says so or is gone. */
  async drain(giveUp: AbortSignal): Promise<void> {
    this.draining = true;
    this.sendStatus();
    while (this.joined && !this.dismissed && !giveUp.aborted) await sleep(20);
    clearInterval(this.timer);
    this.socket.close();
  }

  private report(problem: string): void {
    if (problem !== this.problem) this.logger.warn(problem);
    this.problem = problem;
  }

  private receive(header: Header, body: Buffer): void {
    if (header.system !== System.worker) {
      this.report("CACHE_BROKER is where clients connect; give it the broker's CACHE_WORKER_LISTEN");
      return;
    }
    if (!this.joined) {
      this.problem = undefined;
      this.logger.info("joined the broker");
    }
    this.silentBeats = 0;
    const lane = laneOfJob(header.type);
    if (lane) void this.run(lane, header, new Reader(body));
    else if (header.type === Link.room) this.backlogs.delete(header.tag);
    else this.dismissed = header.error === TransportError.draining;
  }

  private async run(lane: Lane, header: Header, body: Reader): Promise<void> {
    const { tag, sessionId, requestId, operationId } = header;
    const now = performance.now();
    const deadline = deadlineOf(header, now);
    const fail = (error: TransportError, reason: string): void =>
      this.send({ type: Link.fail, tag, sessionId, error }, Buffer.from(reason));
    if (deadline <= now) fail(TransportError.expired, "the deadline passed on the way to a worker");
    else {
      const request = { count: body.u32(), items: body.bytes(), deadline, requestId, operationId };
      const { backlogs } = this;
      await this.pool.run({
        lane,
        request,
        fail,
        answer: (items) => {
          if (items.length >= LARGE_ANSWER_BYTES) backlogs.set(tag, deadline);
          this.send({ type: Link.answer, tag, sessionId }, items);
        },
        get backlogged() {
          return backlogs.has(tag);
        },
      });
    }
    this.send({ type: Link.free, tag, sessionId }, EMPTY);
  }

  private beat(): void {
    if (++this.silentBeats === SILENT_BEATS) this.logger.warn("lost the broker");
    for (const [tag, deadline] of this.backlogs) if (deadline < performance.now()) this.backlogs.delete(tag);
    if (this.redialIn > 0 && --this.redialIn === 0) this.redial();
    this.sendStatus();
  }

  /** ZeroMQ reconnects by itself after anything but a failed handshake. */
  private redial(): void {
    try {
      this.socket.disconnect(this.endpoint);
    } catch {
      // ZeroMQ has already forgotten the address.
    }
    this.socket.connect(this.endpoint);
  }

  private sendStatus(): void {
    const body = new Writer(8).u32(this.pool.capacity).u32(clockReading(performance.now())).finish();
    this.send({ type: Link.status, error: this.draining ? TransportError.draining : this.pool.state }, body);
  }

  /** A send fails only while there is no connection, and the broker has then ended our jobs itself. */
  private send(header: Omit<HeaderFields, "system">, body: Buffer): void {
    if (this.socket.closed) return;
    this.socket.send([encodeHeader({ system: System.worker, ...header }), body]).catch(() => {});
  }
}

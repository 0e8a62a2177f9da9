import {
  decodeHeader,
  EMPTY,
  Envelope,
  encodeHeader,
  type Header,
  keyPairOf,
  PeerClock,
  Reader,
  System,
} from "@flockwork/wire";
import { Dealer } from "zeromq";
import { context } from "./context.js";
import { badArgument, type Fault, faultOf } from "./errors.js";
import type { CurveOptions } from "./options.js";

export interface EndpointListener {
  reply(endpoint: Endpoint, header: Header, body: Buffer): void;
  /** Its `fault` has changed. With `disconnected`, nothing that was sent to it will be answered. */
  changed(endpoint: Endpoint, disconnected: boolean): void;
}

// Counted in ticks and not by the clock, so that a pause of our own is not taken for the service's silence.
export const TICK_MS = 100;
const BUSY_PING_TICKS = 2;
const IDLE_PING_TICKS = 20;
const SILENT_TICKS = 6;
const REDIAL_TICKS = 10;

const BAD_HANDSHAKE = "failed the handshake: it is not a CACHE_LISTEN address, or the curve option does not match it";

/** The connection to one instance, and what is known of its health. */
export class Endpoint {
  /** Why it should get no work, or undefined when it is ready. */
  fault: Fault | undefined;
  clock = new PeerClock();
  /** Batches that wait for its answer. */
  load = 0;
  private readonly socket: Dealer;
  private connected = false;
  private pingTag = 0;
  private awaitingPong = false;
  private ticksSincePing = 0;
  private silentTicks = 0;
  private redialIn = 0;

  constructor(
    readonly address: string,
    curve: CurveOptions | undefined,
    private readonly listener: EndpointListener,
  ) {
    this.fault = { code: "UNAVAILABLE", reason: `${address} cannot be reached` };
    // We bound what is sent ourselves, and `immediate` keeps ZeroMQ from holding it for a later connection.
    this.socket = new Dealer({ context, immediate: true, sendTimeout: 0, sendHighWaterMark: 0, linger: 200 });
    Object.assign(this.socket, { ipv6: address.includes("["), tcpKeepalive: 1, tcpMaxRetransmitTimeout: 10_000 });
    if (curve) {
      const { publicKey, secretKey } = keyPairOf(curve.secretKey);
      Object.assign(this.socket, {
        curveServerKey: curve.serverKey,
        curvePublicKey: publicKey,
        curveSecretKey: secretKey,
      });
    }
    const { events } = this.socket;
    events.on("handshake", () => this.connect());
    events.on("disconnect", () => this.connected && this.disconnect("closed the connection"));
    events.on("handshake:error:auth", () => this.turnedAway("does not list this client's key"));
    events.on("handshake:error:protocol", () => this.turnedAway(BAD_HANDSHAKE));
    events.on("handshake:error:other", () => this.turnedAway(BAD_HANDSHAKE));
    try {
      this.socket.connect(address);
    } catch {
      this.socket.close();
      throw badArgument(`${address} is not an endpoint such as tcp://127.0.0.1:5555`);
    }
    void this.receiveAll();
  }

  send(header: Buffer, body: Buffer): void {
    // This fails only when the connection has just ended, and the event for that is on its way.
    this.socket.send([header, body]).catch(() => {});
  }

  tick(busy: boolean): void {
    if (this.redialIn > 0 && --this.redialIn === 0 && !this.connected) this.redial();
    if (!this.connected) return;
    this.ticksSincePing++;
    if (this.awaitingPong && ++this.silentTicks === SILENT_TICKS) {
      this.change({ code: "TIMEOUT", reason: `${this.address} does not answer` });
    }
    if (this.ticksSincePing >= (busy && !this.awaitingPong ? BUSY_PING_TICKS : IDLE_PING_TICKS)) this.ping();
  }

  /** Takes it out of use until it next says that it is ready. */
  change(fault: Fault | undefined, disconnected = false): void {
    this.fault = fault;
    this.listener.changed(this, disconnected);
  }

  close(): void {
    this.connected = false;
    this.socket.close();
  }

  private connect(): void {
    if (this.socket.closed) return;
    this.connected = true;
    this.silentTicks = 0;
    this.clock = new PeerClock();
    this.ping();
  }

  private disconnect(reason: string): void {
    this.connected = false;
    this.change({ code: "UNAVAILABLE", reason: `${this.address} ${reason}` }, true);
  }

  /** ZeroMQ reconnects by itself after anything but a failed handshake. */
  private turnedAway(reason: string): void {
    this.redialIn ||= REDIAL_TICKS;
    this.disconnect(reason);
  }

  private redial(): void {
    try {
      this.socket.disconnect(this.address);
    } catch {
      // ZeroMQ has already forgotten the address.
    }
    this.socket.connect(this.address);
  }

  private ping(): void {
    this.awaitingPong = true;
    this.ticksSincePing = 0;
    this.pingTag = (this.pingTag + 1) >>> 0;
    this.send(encodeHeader({ system: System.cache, type: Envelope.ping, tag: this.pingTag }), EMPTY);
  }

  private async receiveAll(): Promise<void> {
    try {
      for await (const [head = EMPTY, body = EMPTY] of this.socket) this.receiveOrFault(head, body);
    } catch (error) {
      if (!this.socket.closed) throw error;
    }
  }

  private receiveOrFault(head: Buffer, body: Buffer): void {
    try {
      this.receive(decodeHeader(head), body);
    } catch (error) {
      this.change({ code: "PROTOCOL", reason: `${this.address} sent a bad reply: ${(error as Error).message}` });
    }
  }

  private receive(header: Header, body: Buffer): void {
    this.silentTicks = 0;
    if (header.type !== Envelope.ping) {
      this.listener.reply(this, header, body);
      return;
    }
    // An older pong may be from the process that had this address before.
    if (!this.connected || header.tag !== this.pingTag) return;
    this.awaitingPong = false;
    if (!header.error) this.clock.observe(new Reader(body).u32(), performance.now());
    this.change(header.error ? faultOf(header.error, `${this.address}: ${body}`) : undefined);
  }
}

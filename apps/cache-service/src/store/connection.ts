import type { Socket } from "node:net";
import { EMPTY } from "@flockwork/wire";
import { Decoder } from "@msgpack/msgpack";
import Driver, { type Settle } from "tarantool-driver";
import { LENGTH_PREFIX_BYTES, PacketSplitter, withLastArgument } from "./packets.js";
import type { Deadline } from "./store.js";

export type Endpoint = { host: string; port: number } | { path: string };

/** The keys of an IPROTO reply that matter here. */
const Key = { code: 0x00, sync: 0x01, data: 0x30, error: 0x31 } as const;
const PUSH = 0x80;
const LARGE_BYTES = 1024;
const USER = "flockwork";

/** Lua has one type for text and bytes, so every string stays bytes until someone who knows decodes it. */
const decoder = new Decoder({ rawStrings: true });

/** The connection ended, or the deadline passed, before the reply came. The call may have run. */
export class NoReplyError extends Error {}

/** Tarantool answered with an error. */
export class RefusedError extends Error {}

interface Pending extends Settle {
  timer: NodeJS.Timeout;
}

/**
 * One TCP connection, and the only code that touches tarantool-driver. The driver dials, logs in and encodes
 * requests. The rest of version 3.1.0 is unsafe, and is replaced or never reached:
 *
 * | The driver | Here |
 * |---|---|
 * | strands requests, grows its buffer for ever and misreads a greeting when TCP splits them | it sees whole packets, and only until the login |
 * | gives a reply with an unknown number, or a push, to another caller | such replies are dropped |
 * | decodes all strings as UTF-8 | strings stay bytes |
 * | leaves calls unsettled at a disconnect, has no timeout, and only half closes | each call has a deadline, and `close` destroys the socket |
 * | keeps stale bytes, replays old writes and tries other hosts when it reconnects | it never reconnects or queues |
 */
export class Connection {
  /** Resolves once logged in. Has no deadline of its own: `close` ends the wait. */
  readonly opened: Promise<void>;
  /** Counts reads from the socket, as a sign of life. */
  reads = 0;

  private readonly driver: Driver;
  private readonly pending = new Map<number, Pending>();
  private socket: Socket | undefined;
  private loggedIn = false;
  private closedBy: Error | undefined;
  private failOpening: (error: Error) => void = () => {};

  constructor(
    endpoint: Endpoint,
    password: string,
    private readonly onClose: (reason: Error) => void,
  ) {
    const login = { username: USER, password };
    this.driver = new Driver({
      ...endpoint,
      ...login,
      lazyConnect: true,
      retryStrategy: null,
      enableOfflineQueue: false,
    });
    this.driver.on("error", (error: Error) => {
      const refused = /password|credentials|user .*not found/i.test(error.message);
      this.close(refused ? new Error(`login refused, check STORE_PASSWORD: ${error.message}`) : error);
    });
    const { connector } = this.driver;
    const dial = connector.connect.bind(connector);
    connector.connect = (attach) =>
      dial((error, socket) => {
        attach(error, socket);
        if (!error) this.takeOver(socket);
      });
    this.opened = new Promise((resolve, reject) => {
      this.failOpening = reject;
      const open = (): void => {
        this.loggedIn = true;
        resolve();
      };
      this.driver.connect().then(open, (error) => this.close(error));
    });
  }

  /** Resolves with the flat array that the function returned. Rejects with a NoReplyError or a RefusedError. */
  call(name: string, args: unknown[], deadline: Deadline): Promise<unknown[]> {
    const { socket } = this;
    if (this.closedBy || !this.loggedIn || !socket) return Promise.reject(new NoReplyError("not connected"));
    // The driver would copy a large batch twice, so it gets an empty one.
    const last = args.at(-1);
    const bytes = Buffer.isBuffer(last) && last.length > LARGE_BYTES ? last : undefined;
    this.driver.sendCommand = ([, sync, { resolve, reject }], request) => {
      const giveUp = (): void => this.take(sync)?.reject(new NoReplyError("no reply by the deadline"));
      this.pending.set(sync, { resolve, reject, timer: setTimeout(giveUp, deadline - performance.now()) });
      writeWithThisTurn(socket, bytes ? withLastArgument(request, bytes) : [request]);
    };
    return this.driver.call(name, ...(bytes ? args.with(-1, EMPTY) : args)) as Promise<unknown[]>;
  }

  close(reason: Error): void {
    if (this.closedBy) return;
    this.closedBy = reason;
    this.socket?.destroy();
    this.failOpening(reason);
    for (const sync of this.pending.keys()) this.take(sync)?.reject(new NoReplyError(reason.message));
    this.onClose(reason);
  }

  private takeOver(socket: Socket): void {
    this.socket = socket;
    if (this.closedBy) socket.destroy();
    const [handshake] = socket.listeners("data") as [(packet: Buffer) => void];
    const splitter = new PacketSplitter();
    socket.removeAllListeners("data");
    socket.on("data", (chunk: Buffer) => {
      this.reads++;
      try {
        for (const packet of splitter.push(chunk)) this.loggedIn ? this.receive(packet) : handshake(packet);
      } catch (error) {
        this.close(error as Error);
      }
    });
    socket.on("error", (error) => this.close(error));
    socket.on("close", () => this.close(new Error("the store closed the connection")));
  }

  private receive(packet: Buffer): void {
    const [header = {}, body = {}] = decoder.decodeMulti(packet.subarray(LENGTH_PREFIX_BYTES)) as Iterable<
      Record<number, unknown>
    >;
    if (header[Key.code] === PUSH) return;
    const call = this.take(header[Key.sync] as number);
    if (header[Key.code] === 0) call?.resolve((body[Key.data] as unknown[][])[0]);
    else call?.reject(new RefusedError(String(body[Key.error])));
  }

  private take(sync: number): Pending | undefined {
    const call = this.pending.get(sync);
    this.pending.delete(sync);
    clearTimeout(call?.timer);
    return call;
  }
}

/** The calls of one turn leave in one write, so that the store reads and logs them together. */
function writeWithThisTurn(socket: Socket, parts: readonly Buffer[]): void {
  if (!socket.writableCorked) {
    socket.cork();
    process.nextTick(() => socket.uncork());
  }
  for (const part of parts) socket.write(part);
}

/** Reads every string within a reply as UTF-8. */
export function asText(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Buffer.isBuffer(value)) return value.toString();
  if (Array.isArray(value)) return value.map(asText);
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, asText(member)]));
}

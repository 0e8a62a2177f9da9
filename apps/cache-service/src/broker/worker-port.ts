import type { Logger } from "@flockwork/service-kit";
import { decodeHeader, EMPTY, System, WireError } from "@flockwork/wire";
import type { Router } from "zeromq";
import { BEAT_MS, Link, SILENT_BEATS } from "../worker/link.js";
import type { Dispatcher } from "./dispatcher.js";
import { RemotePool } from "./remote-pool.js";
import { receiveAll } from "./sockets.js";

/** Keeps the dispatcher's pools in step with the worker processes that are connected. */
export class WorkerPort {
  private readonly pools = new Map<string, RemotePool>();
  private readonly timer = setInterval(() => this.beat(), BEAT_MS);

  constructor(
    private readonly socket: Router,
    private readonly dispatcher: Dispatcher,
    private readonly logger: Logger,
  ) {
    void receiveAll(socket, (frames) => this.receive(frames));
  }

  close(): void {
    clearInterval(this.timer);
    this.socket.close();
  }

  private receive([peer = EMPTY, head = EMPTY, body = EMPTY]: Buffer[]): void {
    const name = peer.toString("hex");
    try {
      const header = decodeHeader(head);
      if (header.system !== System.worker) throw new WireError("this is the socket for workers, not for clients");
      const pool = this.pools.get(name) ?? (header.type === Link.status ? this.join(name, peer) : undefined);
      pool?.receive(header, body);
      if (header.type === Link.status) this.dispatcher.dispatch();
    } catch (err) {
      if (!(err instanceof WireError)) throw err;
      this.logger.warn({ err }, "ignored a malformed message on the worker socket");
      this.leave(name, "it sent a malformed message");
    }
  }

  private join(name: string, peer: Buffer): RemotePool {
    const pool = new RemotePool((header, body) => {
      if (!this.socket.closed) this.socket.send([peer, header, body]).catch(() => this.leave(name, "it disconnected"));
    });
    this.pools.set(name, pool);
    this.dispatcher.addPool(pool);
    this.logger.info({ worker: name }, "a worker process joined");
    return pool;
  }

  private leave(name: string, why: string): void {
    const pool = this.pools.get(name);
    if (!pool) return;
    if (pool.dismissed) this.logger.info({ worker: name }, "a worker process left");
    else this.logger.warn({ worker: name }, `lost a worker process: ${why}`);
    this.pools.delete(name);
    this.dispatcher.removePool(pool);
    pool.lose();
  }

  private beat(): void {
    for (const [name, pool] of this.pools) {
      if (pool.silentBeats < SILENT_BEATS) pool.beat();
      else this.leave(name, "it fell silent");
    }
  }
}

import type { Router } from "zeromq";

type Frames = [peer: Buffer, header: Buffer, body: Buffer];

interface Backlog {
  readonly replies: Frames[];
  bytes: number;
  movedAt: number;
}

/** What all slow readers together may leave with us. Beyond it, the one who left the most loses its replies. */
const MAX_BYTES = 32 * 1024 * 1024;
/** A reply costs this much in objects, however short it is. */
const OVERHEAD_BYTES = 1024;
/** A reader that takes nothing for this long gets no more work done, and later loses its replies. */
const STUCK_MS = 500;
const ABANDONED_MS = 30_000;

const sizeOf = (frames: Frames): number => frames[2].length + OVERHEAD_BYTES;
const nameOf = (peer: Buffer): string => peer.toString("latin1");
const isFull = (error: unknown): boolean => (error as NodeJS.ErrnoException).code === "EAGAIN";

/**
 * Sends replies without ever waiting for a peer. ZeroMQ bounds what it holds for one in messages and not in bytes, so
 * its bound is kept small, and what does not fit waits here.
 */
export class Outbox {
  private readonly backlogs = new Map<string, Backlog>();
  private bytes = 0;

  constructor(
    private readonly socket: Router,
    private readonly onDropped: (count: number) => void,
  ) {}

  get empty(): boolean {
    return this.backlogs.size === 0;
  }

  holdsFor(peer: Buffer): boolean {
    return !this.empty && this.backlogs.has(nameOf(peer));
  }

  isStuck(peer: Buffer): boolean {
    const backlog = this.empty ? undefined : this.backlogs.get(nameOf(peer));
    return backlog !== undefined && performance.now() - backlog.movedAt > STUCK_MS;
  }

  send(frames: Frames): void {
    if (this.socket.closed) this.onDropped(1);
    else if (this.holdsFor(frames[0])) this.hold(frames);
    else this.socket.send(frames).catch((error) => (isFull(error) ? this.hold(frames) : this.onDropped(1)));
  }

  private hold(frames: Frames): void {
    const name = nameOf(frames[0]);
    let backlog = this.backlogs.get(name);
    if (!backlog) {
      backlog = { replies: [], bytes: 0, movedAt: performance.now() };
      this.backlogs.set(name, backlog);
      this.retryLater(name, backlog);
    }
    backlog.replies.push(frames);
    backlog.bytes += sizeOf(frames);
    this.bytes += sizeOf(frames);
    // One reply is never too much: a single batch of large values may be larger than the bound.
    if (this.bytes > MAX_BYTES && backlog.replies.length > 1) {
      this.discard([...this.backlogs.values()].reduce((most, next) => (next.bytes > most.bytes ? next : most)));
    }
  }

  /** ZeroMQ does not say when one peer has room again, so we try, ever more seldom while it has none. */
  private retryLater(name: string, backlog: Backlog): void {
    setTimeout(() => this.retry(name, backlog), Math.min(100, (performance.now() - backlog.movedAt) / 4)).unref();
  }

  private async retry(name: string, backlog: Backlog): Promise<void> {
    try {
      for (let frames = backlog.replies[0]; frames; frames = backlog.replies[0]) {
        await this.socket.send(frames);
        backlog.movedAt = performance.now();
        if (backlog.replies[0] !== frames) continue;
        backlog.replies.shift();
        backlog.bytes -= sizeOf(frames);
        this.bytes -= sizeOf(frames);
      }
    } catch (error) {
      if (isFull(error) && performance.now() - backlog.movedAt < ABANDONED_MS) return this.retryLater(name, backlog);
      this.discard(backlog);
    }
    this.backlogs.delete(name);
  }

  private discard(backlog: Backlog): void {
    this.onDropped(backlog.replies.splice(0).length);
    this.bytes -= backlog.bytes;
    backlog.bytes = 0;
  }
}

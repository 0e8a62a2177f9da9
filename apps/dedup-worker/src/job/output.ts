import { closeSync } from "node:fs";
import { Socket } from "node:net";
import koffi from "koffi";
import type { Sink } from "../logs.js";

const keptBytes = 16 * 1024;
/** More than a pipe can hold. Whatever comes after the job has ended, beyond this, is not the job's. */
const pipeBytes = 1024 * 1024;
const quietMs = 200;

const libc = koffi.load(null);
const pipe = libc.func("int pipe(_Out_ int *fds)");
const fcntl = libc.func("int fcntl(int fd, int command, ...)");
const F_SETFD = 2;
const FD_CLOEXEC = 1;

/**
 * Carries one stream of a job's output, and keeps only its end. It is a real pipe, because Node would give the job a
 * socket, on which `echo > /dev/stderr` fails. A slow sink holds the job back instead of filling our memory.
 */
export class Output {
  /** The job's end. */
  readonly fd: number;
  readonly #reader: Socket;
  #tail: Buffer = Buffer.alloc(0);

  constructor(sinks: readonly Sink[]) {
    const fds: [number, number] = [-1, -1];
    if (pipe(fds) !== 0) throw new Error(`cannot make a pipe for the job's output (errno ${koffi.errno()})`);
    for (const fd of fds) fcntl(fd, F_SETFD, "int", FD_CLOEXEC);
    this.fd = fds[1];
    this.#reader = new Socket({ fd: fds[0], readable: true, writable: false });
    this.#reader.on("error", () => {});
    this.#reader.on("data", (chunk: Buffer) => {
      this.#tail = (chunk.length >= keptBytes ? chunk : Buffer.concat([this.#tail, chunk])).subarray(-keptBytes);
      if (sinks.length > 0) void this.#forward(chunk, sinks);
    });
  }

  get tail(): string {
    return this.#tail.toString();
  }

  /**
   * Call once the job is gone. Reads what is left, without waiting on a stranger who was handed the pipe. A slow sink is
   * waited for until `hurry` aborts.
   */
  async close(hurry: AbortSignal): Promise<void> {
    const reader = this.#reader;
    const limit = reader.bytesRead + pipeBytes;
    closeSync(this.fd);
    let seen = -1;
    const watch = setInterval(() => {
      const isQuiet = reader.bytesRead === seen && (!reader.isPaused() || hurry.aborted);
      if (isQuiet || reader.bytesRead > limit) reader.destroy();
      seen = reader.bytesRead;
    }, quietMs);
    if (!reader.closed) await new Promise((resolve) => reader.once("close", resolve));
    clearInterval(watch);
  }

  async #forward(chunk: Buffer, sinks: readonly Sink[]): Promise<void> {
    this.#reader.pause();
    // A sink that fails calls back too, so a full disk loses output and never stalls the job.
    await Promise.all(sinks.map((sink) => new Promise((resolve) => sink.write(chunk, resolve))));
    this.#reader.resume();
  }
}

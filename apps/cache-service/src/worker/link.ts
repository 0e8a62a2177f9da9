import { LANES, type Lane } from "@flockwork/wire";

/** Messages between a broker and a worker process, under System.worker. docs/protocol.md lays them out. */
export const Link = {
  /** Worker to broker, on every beat: its state as the error code, then its capacity and its clock. */
  status: 1,
  /** Worker to broker: replies to the job with this tag, framed as a batch. */
  answer: 2,
  /** Worker to broker: ends the job's open items with this error. */
  fail: 3,
  /** Worker to broker: the job holds its worker no longer. */
  free: 4,
  /** Broker to worker, on every beat. With the error `draining`, the worker has nothing left and may go. */
  beat: 5,
  /** Broker to worker, after each large answer: the job's caller has room for more. */
  room: 6,
  /** Broker to worker: the first of one type for each lane. The body is a count, then the items. */
  job: 16,
} as const;

export const LARGE_ANSWER_BYTES = 256 * 1024;

export const BEAT_MS = 250;

/** Counted in beats and not by the clock, so that a pause of our own is not taken for the other side's silence. */
export const SILENT_BEATS = 6;

export function jobType(lane: Lane): number {
  return Link.job + LANES.indexOf(lane);
}

export function laneOfJob(type: number): Lane | undefined {
  return LANES[type - Link.job];
}

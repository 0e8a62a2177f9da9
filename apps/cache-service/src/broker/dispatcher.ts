import { LANES, type Lane, TransportError } from "@flockwork/wire";
import type { Pool } from "../worker/pool.js";
import type { Job } from "./job.js";
import { isBackendLane, PriorityQueue, type QueueLimits } from "./priority-queue.js";

export interface BrokerStats {
  readonly queueDepth: number;
  readonly queueSize: number;
  readonly busyWorkers: number;
  readonly workers: number;
}

interface Load {
  busy: number;
  backendBusy: number;
}

/** Queues jobs, hands them to workers by priority, and ends each one by its deadline. */
export class Dispatcher {
  readonly queue: PriorityQueue<Job>;
  private readonly pools = new Map<Pool, Load>();
  /** A job that has left the queue still takes memory until it ends, whether or not it holds a worker. */
  private readonly startedBytes = { store: 0, backend: 0 };
  private dispatching = false;
  openJobs = 0;

  constructor(limits: QueueLimits) {
    this.queue = new PriorityQueue(limits, (job, why) => {
      if (why === "expired") expire(job);
      else job.fail(TransportError.overloaded, "more urgent work needed the room");
    });
  }

  addPool(pool: Pool): void {
    this.pools.set(pool, { busy: 0, backendBusy: 0 });
  }

  removePool(pool: Pool): void {
    this.pools.delete(pool);
  }

  /** `ok` when some worker could serve a request, and otherwise why none can. */
  get state(): TransportError {
    const states = [...this.pools.keys()].map((pool) => pool.state);
    const usable = [TransportError.ok, TransportError.storeUnavailable];
    return usable.find((state) => states.includes(state)) ?? TransportError.noWorkers;
  }

  stats(): BrokerStats {
    let workers = 0;
    let busyWorkers = 0;
    for (const [pool, load] of this.pools) {
      if (pool.state !== TransportError.draining) workers += pool.capacity;
      busyWorkers += load.busy;
    }
    return { queueDepth: this.queue.count, queueSize: this.queue.limits.count, busyWorkers, workers };
  }

  submit(job: Job, now: number): void {
    if (job.deadline <= now) expire(job);
    else if (!this.queue.offer(job)) job.fail(TransportError.overloaded, "the queue is full");
    else {
      this.openJobs++;
      const timer = setTimeout(() => this.timeOut(job), Math.ceil(job.deadline - now));
      job.onEnd = () => {
        clearTimeout(timer);
        this.openJobs--;
      };
      this.dispatch();
    }
  }

  /** Starts whatever can start. Call it when a pool's state or capacity has changed. */
  dispatch(): void {
    // A handler that answers at once ends its job inside this loop, which would otherwise nest once for each job.
    if (this.dispatching || this.queue.count === 0) return;
    this.dispatching = true;
    const now = performance.now();
    for (const lane of LANES) {
      while (this.queue.depth(lane) > 0 && this.startedBytes[shareOf(lane)] < this.queue.limits.bytes) {
        const pool = this.choosePool(lane);
        const job = pool && this.queue.take(lane, now);
        if (!job) break;
        void this.start(job, pool);
      }
    }
    this.dispatching = false;
  }

  /** The least loaded. One without a store serves only when all are so, since its handlers wait for a new leader. */
  private choosePool(lane: Lane): Pool | undefined {
    const wanted = this.pools.size > 1 ? this.state : undefined;
    let best: Pool | undefined;
    let bestShare = 1;
    for (const [pool, { busy, backendBusy }] of this.pools) {
      if (pool.state === TransportError.draining || (wanted !== undefined && pool.state !== wanted)) continue;
      if (isBackendLane(lane) && backendBusy >= pool.capacity >> 1) continue;
      if (busy / pool.capacity < bestShare) [best, bestShare] = [pool, busy / pool.capacity];
    }
    return best;
  }

  private async start(job: Job, pool: Pool): Promise<void> {
    const load = this.pools.get(pool) as Load;
    const share = shareOf(job.lane);
    const { onEnd } = job;
    this.startedBytes[share] += job.bytes;
    job.onEnd = () => {
      onEnd?.();
      this.startedBytes[share] -= job.bytes;
      this.dispatch();
    };
    const backend = share === "backend" ? 1 : 0;
    load.busy++;
    load.backendBusy += backend;
    await pool.run(job);
    load.busy--;
    load.backendBusy -= backend;
    job.handled();
    this.dispatch();
  }

  private timeOut(job: Job): void {
    if (this.queue.remove(job)) expire(job);
    else if (this.state === TransportError.storeUnavailable) {
      job.fail(TransportError.outcomeUnknown, "the store did not answer in time");
    } else {
      const state = job.lane === "read" ? "the read waited for the backend or the store" : "a worker had the request";
      job.fail(TransportError.timedOut, `the deadline passed while ${state}`);
    }
  }
}

function shareOf(lane: Lane): "store" | "backend" {
  return isBackendLane(lane) ? "backend" : "store";
}

function expire(job: Job): void {
  job.fail(TransportError.expired, "the deadline passed before a worker was free");
}

import { Counter, Gauge, Histogram, type Registry } from "prom-client";

const READ_RESULTS = ["hit", "backend", "stale", "error", "refused", "expired"] as const;
const CALL_OUTCOMES = ["ok", "backend_failed", "backend_timeout", "backend_bad_reply", "abandoned"] as const;
const WARM_UP_EVENTS = ["queued", "promoted", "shed"] as const;

export interface TypeMetrics {
  read(result: (typeof READ_RESULTS)[number], count?: number): void;
  warmUp(event: (typeof WARM_UP_EVENTS)[number]): void;
  /** Call it as a fetch starts, and what it returns as the fetch ends. */
  backendCall(): (outcome: (typeof CALL_OUTCOMES)[number]) => void;
}

/** What the gauges ask of each data type when they are scraped. */
export interface Backlog {
  readonly waiting: number;
  readonly queued: number;
}

/** Registers the metrics, and returns a function that gives one data type's share of them. */
export function createMetrics(
  registry: Registry,
  backlogs: ReadonlyMap<string, Backlog>,
): (type: string) => TypeMetrics {
  const about = (name: string, help: string, ...labels: string[]) => ({
    name,
    help,
    labelNames: ["type", ...labels],
    registers: [registry],
  });
  const backlog = (field: keyof Backlog, name: string, help: string): Gauge =>
    new Gauge({
      ...about(name, help),
      collect() {
        for (const [type, counts] of backlogs) this.set({ type }, counts[field]);
      },
    });
  backlog("waiting", "cache_client_data_waiters", "Reads that wait for a fetch.");
  backlog("queued", "cache_backend_calls_queued", "Fetches that wait for a slot, warm-ups included.");
  const reads = new Counter(about("cache_client_data_reads_total", "Reads of client data, by result.", "result"));
  const warmUps = new Counter(about("cache_warm_ups_total", "Warm-ups and refreshes ahead, by event.", "event"));
  const calls = new Counter(about("cache_backend_calls_total", "Backend calls that have ended.", "outcome"));
  const running = new Gauge(about("cache_backend_calls_running", "Backend calls in progress."));
  const seconds = new Histogram({
    ...about("cache_backend_call_duration_seconds", "How long backend calls took."),
    buckets: [0.005, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30],
  });

  return (type) => {
    // A series that starts at zero lets rate() see its first event.
    for (const result of READ_RESULTS) reads.inc({ type, result }, 0);
    for (const outcome of CALL_OUTCOMES) calls.inc({ type, outcome }, 0);
    for (const event of WARM_UP_EVENTS) warmUps.inc({ type, event }, 0);
    running.set({ type }, 0);
    seconds.zero({ type });
    return {
      read: (result, count = 1) => reads.inc({ type, result }, count),
      warmUp: (event) => warmUps.inc({ type, event }),
      backendCall() {
        const stopTimer = seconds.startTimer({ type });
        running.inc({ type });
        return (outcome) => {
          stopTimer();
          running.dec({ type });
          calls.inc({ type, outcome });
        };
      },
    };
  };
}

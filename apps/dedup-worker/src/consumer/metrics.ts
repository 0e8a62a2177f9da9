import { Counter, Gauge, Histogram, type Registry } from "prom-client";

/** Makes metrics whose names begin with `dedup_`. */
export class MetricMaker {
  constructor(private readonly registry: Registry) {}

  counter(name: string, help: string, label?: string, values: string[] = []): Counter {
    const labelNames = label ? [label] : [];
    const counter = new Counter({ name: `dedup_${name}_total`, help, labelNames, registers: [this.registry] });
    // An alert cannot see the first increase of a series that did not exist before.
    for (const value of values) counter.labels(value).inc(0);
    return counter;
  }

  gauge(name: string, help: string, read?: () => number): Gauge {
    const collect = (): void => read && gauge.set(read());
    const gauge: Gauge = new Gauge({ name: `dedup_${name}`, help, collect, registers: [this.registry] });
    return gauge;
  }

  seconds(name: string, help: string, buckets: number[]): Histogram {
    return new Histogram({ name: `dedup_${name}_seconds`, help, buckets, registers: [this.registry] });
  }
}

export type JobMetrics = ReturnType<typeof jobMetrics>;

export function jobMetrics(registry: Registry) {
  const make = new MetricMaker(registry);
  return {
    jobs: make.counter("jobs", "Jobs that have ended.", "outcome", ["done", "rejected", "retry", "stopped"]),
    running: make.gauge("jobs_running", "Jobs that are running."),
    jobTime: make.seconds("job_duration", "How long jobs ran.", [0.1, 1, 10, 60, 300, 1800, 3600, 21_600, 86_400]),
    skipped: make.counter("duplicates_skipped", "Copies that were not run, because another run stood for them."),
    saved: make.counter("saved_seconds", "An estimate of the run time that skipped copies would have taken."),
    claims: make.counter("claims", "Claims of a key.", "outcome", ["won", "held", "receipt", "unclear", "error"]),
    probeTime: make.seconds("probe_duration", "How long claims took.", [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10]),
    unkeyed: make.counter("unkeyed_messages", "Messages that ran unlocked, because they had no key."),
    parked: make.counter("parked", "Copies that were parked.", "reason", ["stamped", "deferred", "own", "unclear"]),
    holding: make.gauge("parked_copies", "Parked copies that this worker is holding and rechecking."),
    lost: make.counter("lost_deliveries", "Deliveries that the broker took back while their job was running."),
    failed: make.counter("failed_jobs", "Messages that were moved to the failed-jobs queue."),
  };
}

import { collectDefaultMetrics, Registry } from "prom-client";

/** A registry that already holds the process's CPU, memory and event loop figures. */
export function createRegistry(): Registry {
  const registry = new Registry();
  // The default of 10 ms wakes an idle process a hundred times a second.
  collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: 100 });
  return registry;
}

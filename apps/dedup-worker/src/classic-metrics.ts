import type { Message } from "amqplib";
import { Counter, Histogram, type Registry } from "prom-client";
import type { Ending } from "./job/verdict.js";

const prefix = "rabbitmq_cli_consumer_";

export type CountJob = (message: Message, ending: Ending, seconds: number) => void;

/** The metrics of rabbitmq-cli-consumer, for the dashboards and alerts that were built on them. */
export function classicMetrics(registry: Registry): CountJob {
  const registers = [registry];
  const total = new Counter({
    name: `${prefix}process_total`,
    help: "Jobs run, by exit code: -1 for one that was killed, and 1 for one that could not be started.",
    labelNames: ["exit_code"],
    registers,
  });
  const runTime = new Histogram({ name: `${prefix}process_duration_seconds`, help: "How long jobs ran.", registers });
  const messageAge = new Histogram({
    name: `${prefix}message_duration_seconds`,
    help: "From a message's timestamp to the end of its job.",
    registers,
  });
  return ({ properties: { timestamp } }, ending, seconds) => {
    total.inc({ exit_code: ending.kind === "exited" ? ending.code : ending.kind === "not-started" ? 1 : -1 });
    runTime.observe(seconds);
    if (timestamp) messageAge.observe(Date.now() / 1000 - timestamp);
  };
}

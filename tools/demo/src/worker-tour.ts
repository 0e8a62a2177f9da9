import assert from "node:assert/strict";
import { until } from "@flockwork/testkit";
import { connect } from "amqplib";
import { heading, rows } from "./narration.js";
import type { LogRecord } from "./service.js";
import { queue, type Stack } from "./stack.js";

const keyOf = (clientId: string): string => `interest-${clientId}`;

/** Queues each client's job twice, and reads from the workers' logs what became of each copy. */
export async function tourJobs(stack: Stack, clientIds: readonly string[]): Promise<void> {
  heading(`${clientIds.length} jobs are queued twice each, for ${stack.workers.length} workers on separate "hosts".`);
  const log: (LogRecord & { worker: string })[] = [];
  const listeners = stack.workers.map(({ service }) => {
    const listener = (record: LogRecord): void => void log.push({ ...record, worker: service.spec.name });
    service.on("log", listener);
    return () => service.off("log", listener);
  });
  const who = (action: string, key: string): string[] =>
    log.filter((record) => record["event.action"] === action && record.key === key).map(({ worker }) => worker);

  const keys = clientIds.map(keyOf);
  await sendTwice(stack.amqpUrl, clientIds);
  const settled = (key: string): boolean => who("job-ended", key).length + who("duplicate-skipped", key).length >= 2;
  await until("each copy to be run or skipped", () => keys.every(settled));
  for (const stopListening of listeners) stopListening();

  rows(keys.map((key) => [key, `ran on ${who("job-started", key)}`, `skipped by ${who("duplicate-skipped", key)}`]));
  for (const key of keys) assert.equal(who("job-started", key).length, 1, `${key} must run once`);
  const failures = log.filter((record) => record["event.action"] === "job-ended" && record.outcome !== "done");
  assert.deepEqual(failures, []);
}

async function sendTwice(url: string, clientIds: readonly string[]): Promise<void> {
  const connection = await connect(url);
  try {
    const channel = await connection.createConfirmChannel();
    // The second round is shifted by one, so that the broker deals a job's copies to different workers.
    for (const clientId of [...clientIds, ...clientIds.slice(1), ...clientIds.slice(0, 1)]) {
      channel.sendToQueue(queue, Buffer.from(clientId), { messageId: keyOf(clientId) });
    }
    await channel.waitForConfirms();
  } finally {
    await connection.close();
  }
}

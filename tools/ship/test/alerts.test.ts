import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { need, repositoryRoot, run, tempDir } from "@flockwork/testkit";
import { expect, test } from "vitest";
import { alerts } from "./monitoring-files.js";
import { read } from "./published.js";

const steady = (value) => `${value}+0x90`;
/** By this much every 30 seconds. */
const rising = (step) => `0+${step}x90`;

/** For each alert, its series: with values that must leave it quiet, and with values that must fire it. */
const cases = {
  NoWorkers: {
    'up{job="dedup-worker", instance="a"}': [steady(0), steady(0)],
    'up{job="dedup-worker", instance="b"}': [steady(1), steady(0)],
  },
  WorkerDown: {
    'up{job="dedup-worker", instance="a"}': ["1+0x80 0+0x9", steady(0)],
    'up{job="dedup-worker", instance="b"}': [steady(1), steady(1)],
  },
  BrokerAlarm: {
    rabbitmq_alarms_memory_used_watermark: [steady(0), steady(0)],
    rabbitmq_alarms_free_disk_space_watermark: [steady(0), steady(1)],
  },
  FarmCutOff: { dedup_broker_connected: ["1+0x87 0 0 0", steady(0)] },
  WorkerCutOff: {
    'dedup_broker_connected{instance="a"}': ["1+0x87 0 0 0", steady(0)],
    'dedup_broker_connected{instance="b"}': [steady(1), steady(1)],
    'dedup_broker_connected{instance="c"}': [steady(1), steady(1)],
  },
  JobQueueFilling: { rabbitmq_detailed_queue_messages_ready: ["9000-10x90", rising(10)] },
  JobsFailing: {
    'dedup_jobs_total{outcome="done"}': [rising(10), rising(10)],
    'dedup_jobs_total{outcome="retry"}': [rising(1), rising(5)],
  },
  JobsGivenUp: { dedup_failed_jobs_total: [steady(3), "0+0x85 1+0x4"] },
  SilentMembers: { dedup_silent_members_total: [steady(3), "0+0x85 1+0x4"] },
  OverlappingJobs: { dedup_overlaps_total: [steady(3), "0+0x85 1+0x4"] },
  LockDirectoryFailing: { dedup_lock_dir_errors_total: [steady(3), rising(1)] },
  CacheInstanceDown: { 'up{job="cache-service"}': [steady(1), steady(0)] },
  NoCacheInstances: {
    'up{job="cache-service", instance="a"}': [steady(0), steady(0)],
    'up{job="cache-service", instance="b"}': [steady(1), steady(0)],
  },
  CacheQueueFilling: {
    cache_queue_size: [steady(3000), steady(3000)],
    'cache_queue_depth{lane="a"}': [steady(1000), steady(1000)],
    'cache_queue_depth{lane="b"}': [steady(0), steady(1000)],
  },
  CacheRefusing: {
    cache_queue_size: [steady(3000), steady(3000)],
    'cache_requests_total{type="a"}': [rising(1000), "_"],
    'cache_refusals_total{reason="bad_request"}': [rising(500), steady(0)],
    'cache_refusals_total{reason="overloaded"}': [rising(1), rising(1)],
  },
  BackendFailing: {
    'cache_backend_calls_total{type="cards", outcome="ok"}': [rising(100), rising(100)],
    'cache_backend_calls_total{type="cards", outcome="backend_timeout"}': [rising(1), rising(20)],
  },
  StoreNoLeader: {
    'cache_store_node_in_use{node="a"}': [steady(0), steady(0)],
    'cache_store_node_in_use{node="b"}': [steady(1), steady(0)],
  },
  StoreFull: {
    cache_store_node_memory_limit_bytes: [steady(100), steady(100)],
    cache_store_node_memory_used_bytes: [steady(91), steady(99.9)],
  },
  StoreLeaderChanged: { cache_store_leader_changes_total: [steady(3), "0+0x85 1+0x4"] },
  StoreNodeDown: { cache_store_node_up: [steady(1), steady(0)] },
  StoreReplicationLag: { cache_store_node_lag_seconds: [steady(0.1), steady(3)] },
  StoreMemoryFilling: {
    cache_store_node_memory_limit_bytes: [steady(100), steady(100)],
    cache_store_node_memory_used_bytes: [steady(70), steady(90)],
  },
  StoreNodeProblem: { cache_store_node_problem: [steady(0), steady(1)] },
};

const rules = join(repositoryRoot, "infra/prometheus/alerts.yml");

test("promtool accepts the configuration and the rules", async () => {
  const result = await run([await need("promtool"), "check", "config", join(rules, "../prometheus.yml")]);
  expect(result).toMatchObject({ code: 0, stdout: expect.stringContaining(`${alerts.length} rules found`) });
});

async function expectPromtoolToPass(tests) {
  const file = join(tempDir("alerts"), "test.yml");
  writeFileSync(file, JSON.stringify({ rule_files: [rules], evaluation_interval: "15s", tests }));
  const { code, stdout, stderr } = await run([await need("promtool"), "test", "rules", file]);
  expect(code, stdout + stderr).toBe(0);
}

test.each(alerts)("$alert fires on its fault alone", async ({ alert }) => {
  const tests = [false, true].map((fires) => ({
    interval: "30s",
    input_series: Object.entries(cases[alert]).map(([series, values]) => ({ series, values: values[Number(fires)] })),
    promql_expr_test: [
      {
        expr: `count(ALERTS{alertname="${alert}", alertstate="firing"})`,
        eval_time: "45m",
        exp_samples: fires ? [{ labels: "{}", value: 1 }] : [],
      },
    ],
  }));
  await expectPromtoolToPass(tests);
});

const workers = (...connected) =>
  Object.fromEntries(connected.map((value, host) => [`dedup_broker_connected{instance="${host}"}`, steady(value)]));
const alarm = {
  rabbitmq_alarms_memory_used_watermark: steady(1),
  rabbitmq_alarms_free_disk_space_watermark: steady(0),
};
const once = "0+0x30 1+0x59";

test.each([
  ["a broker that is down", ["FarmCutOff"], workers(0, 0, 0)],
  ["an alarm that one busy worker sees", ["BrokerAlarm"], { ...alarm, ...workers(0, 1, 1) }],
  ["an alarm that all workers see", ["BrokerAlarm"], { ...alarm, ...workers(0, 0, 0) }],
  ["one host without its network", ["WorkerCutOff"], workers(0, 1, 1)],
  ["no worker at all", ["NoWorkers"], { 'up{job="dedup-worker"}': steady(0) }],
  ["one failed job on a quiet farm", [], { 'dedup_jobs_total{outcome="retry"}': once }],
  ["one failed fetch in a quiet hour", [], { 'cache_backend_calls_total{outcome="backend_failed"}': once }],
  [
    "queues that are not for work",
    [],
    {
      'rabbitmq_detailed_queue_messages_ready{queue="jobs.failed"}': rising(10),
      'rabbitmq_detailed_queue_messages_ready{queue="flockwork.parked.jobs"}': rising(10),
    },
  ],
  [
    "a dead node of the store",
    ["StoreNodeDown"],
    {
      'cache_store_node_up{node="a"}': steady(0),
      'cache_store_node_problem{node="b"}': steady(1),
      'cache_store_node_term{node="b"}': steady(2),
    },
  ],
  [
    "a single node's full disk",
    ["StoreFull", "StoreNodeProblem"],
    { cache_store_node_problem: steady(1), cache_store_node_term: steady(0) },
  ],
])("%s raises %j, and nothing else at any time", async (_what, raised, series) => {
  const all = { 'up{job="dedup-worker"}': steady(1), 'up{job="cache-service"}': steady(1), ...series };
  const check = {
    expr: 'count by (alertname) (count_over_time(ALERTS{alertstate="firing"}[45m]))',
    eval_time: "45m",
    exp_samples: raised.map((name) => ({ labels: `{alertname="${name}"}`, value: 1 })),
  };
  const input_series = Object.entries(all).map(([series, values]) => ({ series, values }));
  await expectPromtoolToPass([{ interval: "30s", input_series, promql_expr_test: [check] }]);
});

test("docs/on-call.md says what to do about each alert", () => {
  const rows = [...read("docs/on-call.md").matchAll(/^\| `(\w+)` +\| (critical|warning) /gm)];
  expect(rows.map((row) => row.slice(1))).toEqual(alerts.map(({ alert, labels }) => [alert, labels.severity]));
});

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { CacheClient } from "@flockwork/cache-client";
import { bin, freePort, need, repositoryRoot, run, start, startRabbit, stopAll, tempDir } from "@flockwork/testkit";
import { afterAll, beforeAll, expect, test } from "vitest";
import { parse } from "yaml";
import { read } from "./published.js";
import { queries, unknownTo } from "./queries.js";

const directory = tempDir("monitoring");
const example = (name) => join(repositoryRoot, "infra/example", name);
const address = async () => `127.0.0.1:${await freePort()}`;
let prometheus: string;

async function startWorker() {
  const [http, port] = [await address(), await freePort()];
  const config = { "prometheus.tcp.ip": "127.0.0.1", "prometheus.tcp.port": port };
  const rabbit = await startRabbit({ plugins: ["rabbitmq_prometheus"], config });
  const env = { AMQP_URL: rabbit.url, DEDUP_QUEUE_NAME: "jobs", DEDUP_LOCK_DIR: directory };
  const worker = start([...bin("dedup-worker"), "-e", `sh "${example("job.sh")}"`, "--web.listen-address", http], {
    env,
  });
  await run([...bin("dedup-worker"), "send", "0"], { env });
  await worker.waitFor(/Job done/);
  return { "dedup-worker": http, rabbitmq: `127.0.0.1:${port}`, "rabbitmq-alarms": `127.0.0.1:${port}` };
}

async function startCache() {
  const [http, endpoint, backendPort] = [await address(), `tcp://${await address()}`, await freePort()];
  start([process.execPath, join(repositoryRoot, "tools/demo/dist/example/backend.js")], {
    env: { BACKEND_PORT: String(backendPort) },
  });
  const sources = { CACHE_SOURCES: example("sources.json"), BACKEND_URL: `http://127.0.0.1:${backendPort}` };
  const service = start(bin("cache-service"), {
    cwd: directory,
    env: { CACHE_HTTP: http, CACHE_LISTEN: endpoint, ...sources },
  });
  const cache = new CacheClient({ endpoints: [endpoint] });
  await service.until("a read succeeds", () => cache.clientData.get("7", "cards")).finally(() => cache.close());
  return { "cache-service": http };
}

beforeAll(async () => {
  const program = await need("prometheus", "tarantool");
  const targets = { ...(await startWorker()), ...(await startCache()) };
  const config = parse(read("infra/prometheus/prometheus.yml"));
  config.global.scrape_interval = "1s";
  for (const job of config.scrape_configs) {
    Object.assign(job, { dns_sd_configs: [], static_configs: [{ targets: [targets[job.job_name]] }] });
  }
  writeFileSync(join(directory, "prometheus.yml"), JSON.stringify(config));
  const listen = await address();
  prometheus = `http://${listen}`;
  const server = start(
    [program, "--config.file=prometheus.yml", "--storage.tsdb.path=.", `--web.listen-address=${listen}`],
    {
      cwd: directory,
    },
  );
  const scraped = "count(sum_over_time(up[5m]) > 2) and count(rabbitmq_detailed_queue_messages_ready)";
  await server.until(
    "every target was scraped three times",
    async () => {
      const { data } = await (await fetch(`${prometheus}/api/v1/query?query=${scraped}`)).json();
      return Number(data.result[0].value[1]) === config.scrape_configs.length;
    },
    60_000,
  );
}, 240_000);

afterAll(() => stopAll());

test.each(queries)("$name names only series and labels that exist", async (query) => {
  expect(await unknownTo(prometheus, query)).toEqual([]);
});

test("a misspelt series, label or value is noticed", async () => {
  const expr = 'sum by (result) (dedup_jobs_total{outcome=~"done|lost"}) + dedup_job_total';
  const unknown = await unknownTo(prometheus, { expr, text: "{{queue}}", isPanel: true });
  expect(unknown).toEqual(["lost", "dedup_job_total", "result", "queue", "no data"]);
});

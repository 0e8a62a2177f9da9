import { parseArgs, styleText } from "node:util";
import { shutdownSignals } from "@flockwork/service-kit";
import { stopAll } from "@flockwork/testkit";
import { heading, rows } from "./narration.js";
import { queue, type Stack, startStack } from "./stack.js";
import { tour } from "./tour.js";
import { restartOnChange } from "./watch.js";

const { stay } = parseArgs({ options: { stay: { type: "boolean" } } }).values;

function showAround(stack: Stack): void {
  heading("The stack stays up, and restarts an app when its source changes. Ctrl-C stops it all.");
  rows([
    ["RabbitMQ", process.env.AMQP_URL ? "as in AMQP_URL" : stack.amqpUrl],
    ["Tarantool", stack.storeNodes],
    ["backend", `${stack.backendUrl}/clients/1001/accounts`],
    ...stack.workers.map(({ service, url }) => [service.spec.name, `${url}/metrics`]),
    ...stack.caches.map(({ service, endpoint, url }) => [service.spec.name, endpoint, `${url}/admin`]),
    ["admin token", stack.adminToken],
  ]);
  heading("To try in another terminal, from this directory:");
  const worker = "apps/dedup-worker/bin/dedup-worker.js";
  rows([
    ...(process.env.AMQP_URL ? [] : [[`export AMQP_URL=${stack.amqpUrl}`]]),
    [`for copy in 1 2; do ${worker} send --queue-name ${queue} --id interest-7 7; done`],
    [`${worker} status --namespace ${queue}`],
    [`curl -s ${stack.caches[0]?.url}/metrics | grep ^cache_`],
  ]);
  console.log();
}

async function main(): Promise<void> {
  console.log("Starting RabbitMQ, Tarantool, three workers, two cache instances and a slow backend.");
  const stack = await startStack();
  await tour(stack);
  if (!stay) return;
  showAround(stack);
  for (const service of stack.services) {
    service.on("log", ({ message, key }) => {
      console.log(`${styleText("dim", service.spec.name.padEnd(8))} ${message}${key ? ` (${key})` : ""}`);
    });
  }
  await restartOnChange(stack.services);
}

// A tour that was cut short has not passed.
const { drain } = shutdownSignals(["SIGINT", "SIGTERM", "SIGHUP"]);
const interrupted = new Promise<number>((resolve) => drain.addEventListener("abort", () => resolve(stay ? 0 : 130)));
const finished = main().then(
  () => 0,
  (error: Error) => {
    if (!drain.aborted) console.error(`\n${error.message}`);
    return 1;
  },
);
const code = await Promise.race([finished, interrupted]);
await stopAll(500);
process.exit(code);

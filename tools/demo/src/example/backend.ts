// A bank's backend in miniature: right, and slow. It needs nothing but Node.
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";

const { BACKEND_HOST = "127.0.0.1", BACKEND_PORT = "8080", BACKEND_DELAY_MS = "200" } = process.env;
const interestPaid = new Map<string, number>();
let reads = 0;

const products = new Map<string, (clientId: string) => unknown>([
  ["accounts", (clientId) => [{ name: "Savings", balance: 1000 + (interestPaid.get(clientId) ?? 0) }]],
  ["cards", () => [{ name: "Debit", endsIn: "4242" }]],
  ["loans", () => [{ name: "Car", owed: 7500 }]],
]);

async function answer(method: string | undefined, path: string): Promise<unknown> {
  if (path === "/reads") return reads;
  const [, clientId = "", name = ""] = path.match(/^\/clients\/([^/]+)\/(\w+)$/) ?? [];
  if (method === "POST" && name === "interest") {
    interestPaid.set(clientId, (interestPaid.get(clientId) ?? 0) + 10);
    return { paid: 10 };
  }
  const product = products.get(name)?.(clientId);
  if (product) reads++;
  return sleep(Number(BACKEND_DELAY_MS), product);
}

createServer(async (request, response) => {
  const body = await answer(request.method, request.url ?? "");
  response.writeHead(body === undefined ? 404 : 200, { "content-type": "application/json" });
  response.end(JSON.stringify(body ?? "not found"));
}).listen(Number(BACKEND_PORT), BACKEND_HOST);

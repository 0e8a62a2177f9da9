import { expect, onTestFinished, test } from "vitest";
import { createLogger, createRegistry, serveHttp } from "./index.js";

async function serve(options) {
  const lines = [];
  const logger = createLogger({ service: "app", destination: { write: (line) => lines.push(JSON.parse(line)) } });
  const address = { host: "127.0.0.1", port: 0 };
  const server = await serveHttp({ address, logger, registry: createRegistry(), whyUnready: () => {}, ...options });
  onTestFinished(() => server.close());
  const get = async (path) => {
    const response = await fetch(`http://127.0.0.1:${server.address.port}${path}`);
    return `${response.status} ${await response.text()}`.trim();
  };
  return { get, lines };
}

test("an unready app says why, and is still alive", async () => {
  const { get } = await serve({ whyUnready: () => "no store" });
  expect(await get("/readyz")).toBe("503 no store");
  expect(await get("/healthz")).toBe("200 ok");
  expect(await get("/metrics")).toContain("process_resident_memory_bytes");
});

test("a route serves the paths below its own, and its failure is logged with ECS fields", async () => {
  const { get, lines } = await serve({ routes: { "/admin": () => Promise.reject(new Error("broken")) } });
  expect(await get("/administrator")).toBe("404 not found");
  expect(await get("/admin/x")).toBe("500 internal error");
  expect(lines).toMatchObject([{ "log.level": "error", "service.name": "app", error: { message: "broken" } }]);
});

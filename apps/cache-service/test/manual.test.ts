import { readFileSync } from "node:fs";
import { join } from "node:path";
import { bin, need, readmeExample, repositoryRoot, run } from "@flockwork/testkit";
import { catalogue, DataErrorCode, TransportError } from "@flockwork/wire";
import { afterAll, beforeAll, expect, test } from "vitest";
import { connect, type Service, startService, stopEverything } from "./harness.js";
import { plainClient } from "./plain-client.js";

let service: Service;
beforeAll(async () => {
  service = await startService();
});
afterAll(stopEverything);

const page = (name) => readFileSync(join(repositoryRoot, "docs", name), "utf8").replace(/ +/g, " ");

test("the Python client on the protocol page works, and shares values with the Node.js one", async () => {
  const { entries } = connect(service);
  await entries.set("from node", { привет: [1, null] }, { ttlMs: 60_000 });
  const env = { CACHE_ENDPOINT: service.endpoint, PYTHONUTF8: "1" };
  const result = await run([await need("pyzmq"), "-c", readmeExample("docs/protocol.md", "python")], { env });
  expect(result).toMatchObject({ code: 0, stderr: "" });
  expect(result.stdout.trim().split("\n")).toEqual([
    "{'clientId': 'client-7', 'revision': 2, 'data': {'language': 'de'}}",
    "session_gone",
    "{'привет': [1, None]}",
  ]);
  expect(await entries.get("from python")).toEqual(Uint8Array.from({ length: 256 }, (_, byte) => byte));
});

test("the bytes on the protocol page are those on the wire", async () => {
  const lines = readmeExample("docs/protocol.md", "text").trim().split("\n");
  const frames = lines.map((line) => Buffer.from(line.slice(16).replaceAll(" ", ""), "hex"));
  const { socket } = plainClient(service.endpoint);
  await socket.send(frames.slice(0, 2));
  expect(await socket.receive()).toEqual(frames.slice(2));
});

test("the protocol page has every message and every error", () => {
  const fields = (body) =>
    Object.entries(body)
      .map(([name, type]) => `${name} \`${type}\``)
      .join(", ") || "empty";
  const rows = [
    ...Object.entries(catalogue).map(([name, { type, lane, session, args, result, mayMiss }]) => {
      const reply = `${result ? fields(result) : "no reply"}${mayMiss ? "; or empty" : ""}`;
      return `| ${type} | \`${name}\` | ${lane} | ${session} | ${fields(args)} | ${reply} |`;
    }),
    ...Object.entries(TransportError).flatMap(([name, code]) => (code ? `| ${code} | \`${name}\` |` : [])),
    ...Object.entries(DataErrorCode).map(([code, meaning]) => `| \`${code}\` | ${meaning} |`),
  ];
  expect(rows.filter((row) => !page("protocol.md").includes(row))).toEqual([]);
});

test.each([
  ["packages/wire/README.md", "wire", "7 greeting\n"],
  ["packages/cache-client/README.md", "cache-client", "{ language: 'en' }\nundefined\n"],
  ["docs/cache.md", "cache-client", "4821\nundefined\nSESSION_GONE\n"],
])("the example in %s runs, and ends by itself", async (path, name, stdout) => {
  const options = {
    cwd: join(repositoryRoot, "packages", name),
    env: { CACHE_ENDPOINT: service.endpoint, FORCE_COLOR: "0" },
  };
  const example = readmeExample(path).replace('"flockwork/', '"@flockwork/');
  const result = await run([process.execPath, "--input-type=module", "-e", example], options);
  expect(result).toMatchObject({ code: 0, stdout });
});

test("every metric on the operations page exists", async () => {
  await connect(service).entries.get("any");
  const metrics = await (await fetch(`${service.url}/metrics`)).text();
  const names = page("cache-operations.md").match(/(?<=^\| `)cache_\w+/gm);
  expect(names.filter((name) => !metrics.includes(`\n${name}`))).toEqual([]);
});

test.each([
  ["CACHE_QUEUE_SIZE", () => "lots"],
  ["CACHE_LISTEN", () => service.endpoint],
  ["CACHE_HTTP", () => service.env.CACHE_HTTP],
])("a %s that is wrong or taken ends the start with its name", async (name, value) => {
  const free = {
    CACHE_LISTEN: "tcp://127.0.0.1:0",
    CACHE_WORKER_LISTEN: "tcp://127.0.0.1:0",
    CACHE_HTTP: "127.0.0.1:0",
  };
  const result = await run([...bin("cache-service"), "broker"], { env: { ...free, [name]: value() } });
  expect(result).toMatchObject({ code: 2, stderr: expect.stringMatching(`^${name}: .*\n$`) });
});

test("each command's --help lists its own settings", async () => {
  const { stdout } = await run([...bin("cache-service"), "worker", "--help"]);
  expect(stdout).toContain("CACHE_BROKER=tcp://127.0.0.1:5556");
  expect(stdout).not.toContain("CACHE_CLIENT_KEYS");
});

test.each(["wroker", "store stats"])("%s is an unknown command", async (words) => {
  const result = await run([...bin("cache-service"), ...words.split(" ")]);
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining("unknown command") });
});

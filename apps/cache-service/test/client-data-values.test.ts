import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { CacheClient } from "@flockwork/cache-client";
import { memoryBytes, repositoryRoot, tempDir } from "@flockwork/testkit";
import { BatchReader, BatchWriter, catalogue, Envelope, TransportError, Writer } from "@flockwork/wire";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { backend, one, other, services, startFleet, stopFleet, store, waiting } from "./client-data-fleet.js";
import { connect, startService } from "./harness.js";
import { head, plainClient } from "./plain-client.js";

beforeAll(startFleet);
afterAll(stopFleet);

describe("values and errors", () => {
  test("JSON passes through as its bytes, and the request id reaches the backend", async () => {
    const json = '{ "имя": "Ёж", "number": 40817810099910004312 }';
    backend.on("клиент/1", (call) => call.answer(json));
    const { value } = await one.clientData.get("клиент/1", "accounts", { requestId: "login-7" });
    expect(value).toEqual({ имя: "Ёж", number: 40817810099910004312n });
    expect(String((await other.clientData.get("клиент/1", "accounts", { raw: true })).value)).toBe(json);
    expect((await backend.call("клиент/1")).headers["x-request-id"]).toBe("login-7");
  });

  test("16 concurrent values of 900 KB come back whole, cold and warm", async () => {
    const ids = Array.from({ length: 16 }, (_, i) => `big-${i.toString(16)}`);
    const contentOf = (id: string) => id.repeat(180_000);
    for (const id of ids) backend.on(id, (call) => call.answer(JSON.stringify(contentOf(id))));
    for (const source of ["backend", "cache"]) {
      const reads = await Promise.all(ids.map((id) => one.clientData.get(id, "accounts")));
      expect(reads.map((read, i) => read.value === contentOf(ids[i]) && read.source)).toEqual(ids.map(() => source));
    }
  });

  test("400 reads that wait for one large value do not all get their copies at once", async () => {
    backend.hold("popular");
    const before = memoryBytes(services[1].child.pid, "peak");
    const read = () => other.clientData.get("popular", "accounts", { raw: true, timeoutMs: 60_000 });
    const sizes = Array.from({ length: 400 }, async () => (await read()).value.length);
    await waiting(400);
    (await backend.call("popular")).answer("1".padEnd(1_000_000));
    expect(new Set(await Promise.all(sizes))).toEqual(new Set([1_000_000]));
    expect(memoryBytes(services[1].child.pid, "peak") - before).toBeLessThan(250 * 2 ** 20);
  });

  test("a malformed read gets an error, between others that get their data", async () => {
    await one.clientData.get("tidy", "accounts");
    const body = (id: Buffer, maxAgeMs = -1) => new Writer().u8(id.length).bytes(id).text8("accounts").f64(maxAgeMs);
    const tidy = Buffer.from("tidy");
    const bad = [
      new Writer(),
      new Writer().text8("tidy").text8("accounts"),
      body(tidy).u8(0),
      body(tidy, Number.NaN),
      body(Buffer.of()),
      body(Buffer.from("é", "latin1")),
    ];
    const batch = new BatchWriter();
    for (const [tag, each] of [body(tidy), ...bad, body(tidy)].entries()) {
      batch.addFrames(head(catalogue.clientDataGet.type, { tag }), each.finish());
    }
    const { socket, receive } = plainClient(services[0].endpoint);
    await socket.send([head(Envelope.batch), batch.finish()]);
    const errors: number[] = [];
    for (let answered = 0; answered < batch.count; ) {
      for (const item = new BatchReader((await receive()).body); item.next(); answered++) errors[item.tag] = item.error;
    }
    expect(errors).toEqual([0, ...bad.map(() => TransportError.badRequest), 0]);
  });

  test("each failure is a data error of its own, and leaves the rest of the batch alone", async () => {
    backend.on("garbled", (call) => call.answer("<html>secret</html>"));
    backend.hold("silent");
    const results = await Promise.allSettled([
      one.clientData.get("garbled", "accounts"),
      one.clientData.get("silent", "impatient"),
      one.clientData.get("fine", "acounts"),
      one.clientData.invalidate("fine", "acounts"),
      one.clientData.get("..", "accounts"),
      one.clientData.get("fine", "accounts"),
    ]);
    const codes = ["BACKEND_BAD_REPLY", "BACKEND_TIMEOUT", "UNKNOWN_DATA_TYPE", "UNKNOWN_DATA_TYPE", "BACKEND_FAILED"];
    expect(results).toMatchObject([
      ...codes.map((code) => ({ reason: { code, kind: "data" } })),
      { status: "fulfilled" },
    ]);
    expect(services[0].child.output).not.toContain("secret");
  });
});

describe("the examples in docs/client-data.md", () => {
  async function serveExample(language: string, name: string): Promise<CacheClient> {
    const page = readFileSync(join(repositoryRoot, "docs/client-data.md"), "utf8");
    const CACHE_SOURCES = join(tempDir("sources"), name);
    writeFileSync(CACHE_SOURCES, page.split(`\`\`\`${language}\n`)[1].split("```")[0]);
    const env = { CACHE_SOURCES, BACKEND_URL: new URL(backend.url("")).origin, BACKEND_TOKEN: "s3cret" };
    return connect(await startService({ store, env }));
  }

  test("the JSON file", async () => {
    const cache = await serveExample("json", "sources.json");
    expect(await cache.clientData.get("1042", "accounts")).toMatchObject({ value: { clientId: "1042" } });
    const request = { url: "/clients/1042/accounts", headers: { authorization: "Bearer s3cret" } };
    expect(await backend.call("1042")).toMatchObject(request);
  });

  test("the module", async () => {
    const cache = await serveExample("js", "sources.mjs");
    backend.on("loans", (call) => call.answer("<loans/>", call.clientId === "nobody" ? 404 : 200));
    expect(await cache.clientData.get("1042", "loans")).toMatchObject({ value: { statement: "<loans/>" } });
    await expect(cache.clientData.get("nobody", "loans")).rejects.toThrow("status 404");
  });
});

// biome-ignore-all lint/suspicious/noTemplateCurlyInString: a sources file names its variables like this
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { inspect } from "node:util";
import { tempDir } from "@flockwork/testkit";
import { Reader, readValue } from "@flockwork/wire";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { type BackendCall, TestBackend } from "../../test/backend.js";
import { urlFor } from "./http-source.js";
import { loadSources, parseSources } from "./load-sources.js";

const url = "http://127.0.0.1/{clientId}";

function file(name: string, content: string | Buffer): string {
  const path = join(tempDir("sources"), name);
  writeFileSync(path, content);
  return path;
}

function fetchFrom(source: object, clientId: string, requestId = "r1", env = {}): Promise<Buffer> | undefined {
  const context = { requestId, signal: new AbortController().signal };
  return parseSources({ accounts: source }, env).get("accounts")?.fetch(clientId, context);
}

describe("the sources file", () => {
  test("needs only a URL, and may have a byte order mark and CRLF", async () => {
    const sources = await loadSources(file("S.JSON", `\uFEFF{\r\n"accounts": {"url": "${url}"}\r\n}\r\n`), {});
    expect(sources.get("accounts")).toMatchObject({ version: "1", ttlMs: 60_000, timeoutMs: 5000, maxConcurrent: 20 });
  });

  test.each([
    [{ url, ttl: 5 }, 'accounts: Unrecognized key: "ttl"'],
    [{ url, ttlMs: "60s" }, "accounts.ttlMs: expected a whole number"],
    [{}, "accounts: needs either url or fetch"],
    [{ url: "ftp://127.0.0.1/{clientId}" }, "accounts.url: expected an http or https URL"],
    [{ url: "http://127.0.0.1/{clientID}" }, "accounts.url: needs {clientId} in its path or query"],
    [{ url: "http://127.0.0.1/#{clientId}" }, "accounts.url: needs {clientId} in its path or query"],
    [{ url: "http://{clientId}.example/{clientId}" }, "not in its host"],
    [{ url, headers: { key: "${NO_KEY}" } }, "accounts.headers.key: the environment variable NO_KEY is not set"],
    [{ url, headers: { "a b": "c" } }, "accounts.headers.a b: is not a valid header name"],
    [{ url, headers: { key: "a\nb" } }, "accounts.headers.key: may hold printable ASCII only"],
    [{ url, headers: { key: "{clientId}" } }, "accounts.headers.key: {clientId} is filled in only in the url"],
    [{ url, ttlMs: 10, refreshAheadMs: 10 }, "refreshAheadMs must be less than ttlMs"],
  ])("%j is refused with its reason", (accounts, reason) => {
    expect(() => parseSources({ accounts }, {})).toThrow(reason);
  });

  test.each([
    ['{\n"a": {"ttlMs": 1},\n"a": {"ttlMs": 2}\n}', /Duplicate key 'a' .*on line 3$/],
    ['{\r\n"a": {},\r\n}', /on line 3$/],
    ['{\n"a": {"headers": {"key": s3cret}}}', /^(?!.*s3cret).*on line 2$/],
  ])("%j is refused by its line", async (content, reason) => {
    await expect(loadSources(file("s.json", content), {})).rejects.toThrow(reason);
  });

  test("one that cannot be read names the setting", async () => {
    await expect(loadSources(file("s.json", "{"), {})).rejects.toThrow(/^CACHE_SOURCES: cannot load .*s\.json/);
    await expect(loadSources(file("s.json", Buffer.from("\uFEFF{}", "utf16le")), {})).rejects.toThrow("utf-8");
    await expect(loadSources(file("s.mjs", "export const a = 1"), {})).rejects.toThrow("a module's default export");
  });
});

describe("an HTTP source", () => {
  const backend = new TestBackend();
  beforeAll(() => backend.start());
  afterAll(() => backend.stop());

  test("sends headers with secrets from the environment, and the request id", async () => {
    const source = { url: backend.url("accounts"), headers: { Authorization: "Bearer ${TOKEN}" } };
    await fetchFrom(source, "a/b?c#d é", "вход\r\n1", { TOKEN: "s3cret\n" });
    expect(await backend.call("a/b?c#d é")).toMatchObject({
      url: "/accounts/a%2Fb%3Fc%23d%20%C3%A9",
      headers: { authorization: "Bearer s3cret", "x-request-id": "%D0%B2%D1%85%D0%BE%D0%B4%0D%0A1" },
    });
  });

  test("any client id stays one piece of text in the URL", () => {
    const ids = fc.oneof(fc.string({ unit: "binary", minLength: 1 }), fc.stringMatching(/^[.%2e/\\$&?#]{1,6}$/));
    const property = fc.property(ids, (id) => {
      fc.pre(id !== "." && id !== "..");
      const made = urlFor("http://127.0.0.1/clients/{clientId}/cards?of={clientId}", id);
      expect(made.pathname.split("/").map(decodeURIComponent)).toEqual(["", "clients", id, "cards"]);
      expect([...made.searchParams]).toEqual([["of", id]]);
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
    for (const id of [".", ".."]) expect(() => urlFor(`${url}/cards`, id)).toThrow("cannot be part of a URL's path");
    expect(urlFor("http://127.0.0.1/cards?of={clientId}", "..").search).toBe("?of=..");
  });

  test.each([
    ["a long integer", '{ "n": 12345678901234567890 }', 200, '{ "n": 12345678901234567890 }'],
    ["a byte order mark", "\uFEFF[1]", 200, "[1]"],
    ["no content", "", 204, "null"],
  ])("keeps the JSON of a reply with %s", async (id, body, status, json) => {
    backend.on(id, (call) => call.answer(body, status));
    expect((await fetchFrom({ url: backend.url("accounts") }, id))?.toString("utf8", 1)).toBe(json);
  });

  const endless = ({ response }: BackendCall) => {
    const write = () => response.write("1".repeat(100_000));
    response.on("drain", write);
    write();
  };
  test.each<[string, (call: BackendCall) => void, string]>([
    ["status 500", (call) => call.answer("{}", 500), "backend_failed"],
    ["status 302", (call) => call.response.writeHead(302, { location: "/accounts/other" }).end(), "backend_failed"],
    ["ECONNRESET", (call) => call.response.destroy(), "backend_failed"],
    ["broke off", ({ response }) => response.write("12", () => response.destroy()), "backend_failed"],
    ["not JSON", (call) => call.answer("<html>"), "backend_bad_reply"],
    ["not UTF-8", (call) => call.answer(Buffer.from('"é"', "latin1")), "backend_bad_reply"],
    ["larger than maxBytes", endless, "backend_bad_reply"],
  ])("fails with: %s", async (reason, behaviour, code) => {
    backend.on(reason, behaviour);
    const fetched = fetchFrom({ url: backend.url("accounts") }, reason);
    await expect(fetched).rejects.toMatchObject({ code, message: expect.stringContaining(reason) });
  });

  test("asks again when a kept connection turns out to be closed", async () => {
    const source = { url: backend.url("accounts") };
    await fetchFrom(source, "opens the connection");
    backend.on("reset", (call) => (call.n === 1 ? call.response.destroy() : call.answer("2")));
    expect((await fetchFrom(source, "reset"))?.toString("utf8", 1)).toBe("2");
  });
});

describe("a module source", () => {
  test.each([[{ a: [1] }], [null], [Uint8Array.of(0, 255)]])("gives %j back as it was", async (value) => {
    expect(readValue(new Reader((await fetchFrom({ fetch: () => value }, "c")) as Buffer))).toEqual(value);
  });

  test.each([
    [() => undefined, "undefined"],
    [() => ({ at: new Date() }), "Date"],
    [() => ({ ids: [2 ** 60] }), "too large to be exact"],
    [() => "x".repeat(11), "larger than maxBytes"],
  ])("refuses an unusable result", async (fetch, reason) => {
    await expect(fetchFrom({ fetch, maxBytes: 10 }, "c")).rejects.toThrow(reason);
  });

  test("keeps a reply that it could not parse out of the error that is logged", async () => {
    const error = await fetchFrom({ fetch: (body: string) => JSON.parse(body) }, "<b>\nsecret")?.catch(
      (error) => error,
    );
    expect(error.cause.stack).toContain("sources.test.ts");
    expect(inspect(error)).not.toContain("secret");
  });

  test("keeps an error's status, and not its words", async () => {
    const fetch = () => Promise.reject(Object.assign(new Error("password=1"), { status: 404 }));
    await expect(fetchFrom({ fetch }, "c")).rejects.toMatchObject({
      status: 404,
      message: "the source's fetch function failed (status 404)",
    });
  });
});

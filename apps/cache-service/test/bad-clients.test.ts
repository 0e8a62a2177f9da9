import { memoryBytes, until } from "@flockwork/testkit";
import {
  BatchReader,
  BatchWriter,
  catalogue,
  EMPTY,
  Envelope,
  MAX_BATCH_BYTES,
  TransportError,
  Writer,
} from "@flockwork/wire";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { connect, type Service, startService, stopEverything } from "./harness.js";
import { startLoad } from "./load.js";
import { head, plainClient } from "./plain-client.js";

let service: Service;
let bystanders: ReturnType<typeof startLoad>;
beforeAll(async () => {
  service = await startService();
  bystanders = startLoad(connect(service), 2);
});
afterAll(stopEverything);

const { badRequest, unsupportedVersion, unknownType, tooLarge } = TransportError;
const get = (tag = 7) => head(catalogue.entryGet.type, { tag });
const key = (text) => new Writer().text16(text).finish();
const batchHead = head(Envelope.batch, { tag: 7 });
const batchOf = (...items) => items.reduce((batch, frames) => batch.addFrames(...frames), new BatchWriter()).finish();
const nextVersion = (header) => Buffer.concat([Buffer.of(2), header.subarray(1)]);

test.each([
  ["one frame", [get()], badRequest],
  ["three frames", [get(), key("k"), EMPTY], badRequest],
  ["a header that is cut short", [get().subarray(0, 14), key("k")], badRequest],
  ["a header that runs on", [Buffer.concat([get(), Buffer.of(0)]), key("k")], badRequest],
  [
    "an id that is not UTF-8",
    [head(catalogue.entryGet.type, { tag: 7, operationId: "ab" }).fill(255, 16), key("k")],
    badRequest,
  ],
  ["another version", [nextVersion(get()), key("k")], unsupportedVersion],
  ["an unknown type", [head(200, { tag: 7 }), EMPTY], unknownType],
  ["another system", [head(Envelope.ping, { tag: 7, system: 2 }), EMPTY], unknownType],
  ["a body past the limit", [get(), Buffer.alloc(MAX_BATCH_BYTES + 1)], tooLarge],
  ["an empty batch", [batchHead, EMPTY], badRequest],
  ["a batch that is cut short", [batchHead, batchOf([get(), key("k")]).subarray(0, -1)], badRequest],
  ["a batch of too many", [batchHead, batchOf(...Array(1025).fill([get(), key("k")]))], tooLarge],
])("%s gets an error and a reason, and the connection goes on", async (_, frames, error) => {
  const { ask } = plainClient(service.endpoint);
  const reply = await ask(...frames);
  expect(reply).toMatchObject({ tag: 7, error });
  expect(String(reply.body)).toMatch(/\w+ \w+/);
  expect(await ask(get(8), key("k"))).toMatchObject({ tag: 8, error: 0, dataError: false });
});

test("bad items in a batch harm only themselves", async () => {
  await connect(service).entries.set("good", 1, { ttlMs: 60_000 });
  const { socket, receive } = plainClient(service.endpoint);
  const body = batchOf(
    [get(0), key("good")],
    [nextVersion(get(1)), key("good")],
    [head(Envelope.batch, { tag: 2 }), EMPTY],
    [get(3), key("good").subarray(0, 4)],
    [head(catalogue.clientDataGet.type, { tag: 4 }), EMPTY],
    [get(5), key("good")],
  );
  await socket.send([batchHead, body]);
  const answers = {};
  while (Object.keys(answers).length < 6) {
    for (const item = new BatchReader((await receive()).body); item.next(); ) {
      answers[item.tag] = item.error || (item.dataError ? item.text8() : item.utf8());
    }
  }
  expect(Object.values(answers)).toEqual([
    "\x011",
    unsupportedVersion,
    unknownType,
    "bad_argument",
    badRequest,
    "\x011",
  ]);
});

test("garbage is answered, as a header or as the body of any message", async () => {
  const { ask } = plainClient(service.endpoint);
  const bytes = fc.uint8Array({ maxLength: 40 }).map((array) => Buffer.from(array));
  const types = Object.values(catalogue).flatMap(({ type, result }) => (result ? [type] : []));
  const header = fc.oneof(
    bytes,
    fc.constantFrom(...types).map((type) => head(type, { sessionId: "none" })),
  );
  const property = fc.asyncProperty(header, bytes, async (...frames) => {
    expect([0, badRequest, unsupportedVersion]).toContain((await ask(...frames)).error);
  });
  await fc.assert(property, { seed: 6, numRuns: 400 });
});

test("a frame far past the limit costs its sender the connection", async () => {
  const { socket } = plainClient(service.endpoint);
  const disconnected = new Promise((resolve) => socket.events.on("disconnect", resolve));
  await socket.send([get(), Buffer.alloc(10 * MAX_BATCH_BYTES)]);
  await expect(disconnected).resolves.toMatchObject({ type: "disconnect" });
});

test("a client that asks for gigabytes and never reads costs bounded memory", async () => {
  await connect(service).entries.set("big", new Uint8Array(1_000_000), { ttlMs: 600_000 });
  const { socket } = plainClient(service.endpoint, { receiveHighWaterMark: 1, sendHighWaterMark: 0 });
  const before = memoryBytes(service.child.pid);
  let peak = before;
  for (let round = 0; round < 10; round++) {
    for (let n = 0; n < 250; n++) await socket.send([get(), key("big")]);
    await bystanders.progress();
    await until("the queue is empty", async () => {
      peak = Math.max(peak, memoryBytes(service.child.pid));
      return (await service.metric("cache_queue_depth")) === 0;
    });
  }
  expect(await service.metric("cache_dropped_replies_total")).toBeGreaterThan(0);
  expect(peak - before).toBeLessThan(300 * 2 ** 20);
});

test("none of that touched other clients, or was logged as a failure", async () => {
  await bystanders.progress();
  expect(await bystanders.stop()).toEqual([]);
  expect(service.child.logs.filter((line) => line["log.level"] === "error" && !line["store.pid"])).toEqual([]);
});

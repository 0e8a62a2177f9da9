import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { stopAll, until } from "@flockwork/testkit";
import { catalogue, limits, type MessageName } from "@flockwork/wire";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import type { OpenStore } from "../src/store/index.js";
import { type Item, send, sendBatch } from "./store-messages.js";
import { connect, type StoreNode, startStoreNode } from "./store-nodes.js";

const ttlMs = 600_000;
let node: StoreNode;
let store: OpenStore;
let other: OpenStore;

beforeAll(async () => {
  node = await startStoreNode();
  [store, other] = await Promise.all([connect([node]), connect([node])]);
});
afterAll(async () => {
  await Promise.all([store.close(), other.close()]);
  await stopAll();
});

const create = async (fields = {}) => (await send(store, "sessionCreate", { ttlMs, data: 0, ...fields })).id;
const get = (session, touch = false) => send(store, "sessionGet", { session, touch });
const expiryOf = (id) => node.lua(`return box.space.sessions:get('${id}').expires_at`);
const deadline = () => performance.now() + 10_000;

describe("sessions", () => {
  test("C1: one made through a service is read through another, and survives kill -9 and a snapshot", async () => {
    const session = await create({ clientId: "ann", version: "v7", data: { cart: [1] } });
    const expected = { clientId: "ann", version: "v7", revision: 1, data: { cart: [1] } };
    expect(await send(other, "sessionGet", { session })).toEqual(expected);
    await node.lua("box.snapshot()");
    const later = await create({ data: "only in the log" });
    await node.kill();
    await node.start();
    await until("both reconnect", () => store.ready && other.ready);
    expect(await get(session)).toEqual(expected);
    expect((await get(later)).data).toBe("only in the log");
  });

  test("ids are long and never repeat", async () => {
    const made = await sendBatch(store, Array(1000).fill(["sessionCreate", { ttlMs: 1000, data: 0 }]));
    expect(new Set(made.map(({ id }) => id.match(/^fw\.[\w-]{32}$/)[0])).size).toBe(1000);
  });

  test("of two updates with the same ifRevision, one wins", async () => {
    const session = await create();
    const update = (via, data) => send(via, "sessionUpdate", { session, ifRevision: 1, data });
    const [first, second] = await Promise.all([update(store, "first"), update(other, "second")]);
    expect([first.error, second.error].sort()).toEqual(["conflict", undefined]);
    expect(await get(session)).toMatchObject({ revision: 2, data: first.error ? "second" : "first" });
  });

  const endings = {
    destroyed: (session) => send(store, "sessionDestroy", { session }),
    "destroyed with all of its client's": (_, clientId) => send(store, "sessionDestroyAll", { clientId }),
    rotated: (session) => send(store, "sessionRotate", { session }),
    expired: async (session) => {
      await send(store, "sessionUpdate", { session, ttlMs: 1, data: 0 });
      await sleep(2);
    },
    "expired and swept": async (session) => {
      await send(store, "sessionUpdate", { session, ttlMs: 1, data: 0 });
      await until("the sweep", () => node.lua(`return box.space.sessions:get('${session}') == nil`));
    },
  };
  describe.each(["the store", "the caller"])("C2, with an id from %s", (chooser) => {
    test.each(Object.entries(endings))("no late write brings back one that was %s", async (_, end) => {
      const clientId = randomUUID();
      const session = await create({ clientId, session: chooser === "the caller" ? randomUUID() : "" });
      await end(session, clientId);
      for (const name of ["sessionCreate", "sessionUpdate", "sessionRotate", "entrySet", "entryIncrement"] as const) {
        const late = await send(other, name, { session, key: "k", ttlMs, data: 1 });
        expect(late.error, name).toBe("session_gone");
      }
      expect(await get(session, true)).toBeUndefined();
    });
  });

  test("C2: a logout that overtakes the first save wins", async () => {
    const session = randomUUID();
    expect(await send(store, "sessionDestroy", { session })).toEqual({ existed: false });
    expect((await send(store, "sessionCreate", { session, ttlMs, data: 0 })).error).toBe("session_gone");
  });

  test("a chosen id cannot replace a live session", async () => {
    const session = await create({ session: randomUUID(), data: "mine" });
    expect((await send(store, "sessionCreate", { session, ttlMs, data: "theirs" })).error).toBe("session_exists");
    expect((await get(session)).data).toBe("mine");
  });

  test("one saved before login joins its client later, and a save without a client leaves it there", async () => {
    const [session, anonymous] = [await create({ session: randomUUID() }), await create()];
    await send(store, "sessionUpdate", { session, clientId: "bob", deviceId: "bob's phone", data: 1 });
    await send(store, "sessionUpdate", { session, data: 2 });
    expect(await send(store, "sessionDestroyAll", { clientId: "bob" })).toEqual({ count: 1 });
    expect((await send(store, "sessionDestroyAll", { clientId: "" })).error).toBe("bad_argument");
    expect([await get(session), await get(anonymous)]).toEqual([undefined, expect.anything()]);
    const unlink: Item = ["deviceUnlink", { deviceId: "bob's phone" }];
    expect(await sendBatch(store, [unlink, unlink])).toEqual([{ existed: true }, { existed: false }]);
  });

  test("in one batch, each keeps its own id, client and data through every change", async () => {
    const people = ["", "a", "ö".repeat(127)].map((clientId, at) => ({
      session: randomUUID().padEnd(85 * (at + 1), "x"),
      clientId,
      data: "d".repeat(2000 * at),
    }));
    const each = (name: MessageName, fields) => people.map((person): Item => [name, fields(person)]);
    const results = await sendBatch(store, [
      ...each("sessionCreate", (person) => ({ ...person, ttlMs })),
      ...each("entrySet", ({ session }) => ({ session, key: "k", ttlMs, data: 0 })),
      ...each("sessionUpdate", ({ session, data }) => ({ session, data, deviceId: session })),
      ...each("sessionRotate", ({ session }) => ({ session })),
    ]);
    const rotated = results.slice(-people.length).map(({ id }): Item => ["sessionGet", { session: id }]);
    expect(await sendBatch(store, rotated)).toMatchObject(people.map(({ clientId, data }) => ({ clientId, data })));
    for (const { session, clientId } of people) {
      expect(await node.lua(`return (box.space.devices:get('${session}') or {}).client_id or ''`)).toBe(clientId);
      expect((await send(store, "sessionCreate", { session, ttlMs, data: 0 })).error).toBe("session_gone");
    }
  });

  test.each([10, 5000])(
    "a read slides the TTL of %d bytes, unless told not to or at the absolute end",
    async (size) => {
      const data = "x".repeat(size);
      const [sliding, capped] = [
        await create({ ttlMs: 10_000, data }),
        await create({ ttlMs, maxAgeMs: 10_000, data }),
      ];
      const before = [await expiryOf(sliding), await expiryOf(capped)];
      await sleep(150);
      await get(sliding, false);
      expect(await expiryOf(sliding)).toBe(before[0]);
      await Promise.all([get(sliding, true), get(capped, true)]);
      expect(await expiryOf(sliding)).toBeGreaterThanOrEqual(before[0] + 149);
      expect(await expiryOf(capped)).toBe(before[1]);
      expect(await get(sliding)).toMatchObject({ revision: 1, data });
    },
  );

  test("a read straight after a write logs nothing", async () => {
    const session = await create();
    const lsnOf = () => node.lua("return box.info.lsn");
    await until("a read that leaves the log as it was", async () => {
      await send(store, "sessionUpdate", { session, data: 0 });
      const before = await lsnOf();
      await get(session, true);
      return (await lsnOf()) === before;
    });
  });
});

describe("entries", () => {
  test("those of a session are its own, follow a rotation and go with it", async () => {
    const [session, stranger, key] = [await create(), await create(), randomUUID()];
    await send(store, "entrySet", { session, key, ttlMs, data: "code" });
    expect(await send(store, "entryGet", { key })).toBeUndefined();
    expect(await send(store, "entryGet", { session: stranger, key })).toBeUndefined();
    const { id } = await send(store, "sessionRotate", { session });
    expect(await send(store, "entryGet", { session, key })).toBeUndefined();
    expect(await send(store, "entryGet", { session: id, key })).toEqual({ data: "code" });
    await send(store, "sessionDestroy", { session: id });
    expect(await node.lua(`return box.space.entries:pairs():any(function(e) return e.key == '${key}' end)`)).toBe(
      false,
    );
  });

  test("of many takers one gets the value", async () => {
    await send(store, "entrySet", { key: "once", ttlMs, data: 42 });
    const taken = await Promise.all([store, other, store, other].map((via) => send(via, "entryTake", { key: "once" })));
    expect(taken.filter(Boolean)).toEqual([{ data: 42 }]);
  });

  test("an expired one is absent to every call, before any sweep", async () => {
    const probes: [MessageName, unknown][] = [
      ["entryGet", undefined],
      ["entryTake", undefined],
      ["entryDelete", { existed: false }],
      ["entrySet", { stored: true }],
      ["entryIncrement", { count: 1 }],
    ];
    for (const [name, expected] of probes) {
      await send(store, "entrySet", { key: name, ttlMs: 1, data: 7 });
      await sleep(3);
      expect(await send(store, name, { key: name, ttlMs, by: 1, ifAbsent: true, data: 0 })).toEqual(expected);
    }
  });

  test("a counter stays exact or refuses", async () => {
    const key = randomUUID();
    const increment = (by) => send(store, "entryIncrement", { key, by, ttlMs });
    expect(await increment(Number.MAX_SAFE_INTEGER)).toEqual({ count: Number.MAX_SAFE_INTEGER });
    expect((await increment(1)).error).toBe("not_a_counter");
    expect((await increment(0.5)).error).toBe("bad_argument");
    expect(await send(store, "entryGet", { key })).toEqual({ data: Number.MAX_SAFE_INTEGER });
  });

  test("random batches do what a Map does", async () => {
    const names = fc.constantFrom<MessageName>("entrySet", "entryGet", "entryTake", "entryIncrement", "entryDelete");
    const data = fc.oneof(
      fc.integer(),
      fc.string({ unit: "grapheme" }),
      fc.uint8Array({ maxLength: 400, size: "max" }),
    );
    const step = fc.record({
      name: names,
      key: fc.constantFrom("a", "ä", "a\0"),
      data,
      by: fc.integer(),
      ifAbsent: fc.boolean(),
    });
    const property = fc.asyncProperty(fc.array(step, { minLength: 1, maxLength: 60, size: "max" }), async (steps) => {
      const [session, model] = [await create(), new Map()];
      const expected = steps.map(({ name, key, data, by, ifAbsent }) => {
        const [had, old] = [model.has(key), model.get(key)];
        if (name === "entrySet") return { stored: !(had && ifAbsent) && !!model.set(key, data) };
        if (name === "entryDelete") return { existed: model.delete(key) };
        if (name === "entryTake") model.delete(key);
        if (name !== "entryIncrement") return had ? { data: old } : undefined;
        if (had && typeof old !== "number") return expect.objectContaining({ error: "not_a_counter" });
        return { count: model.set(key, (old ?? 0) + by).get(key) };
      });
      const items = steps.map(({ name, ...fields }): Item => [name, { session, ttlMs, ...fields }]);
      expect(await sendBatch(store, items)).toEqual(expected);
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

describe("values and batches", () => {
  const filled = (size, seed) => Uint8Array.from({ length: size }, (_, index) => index * 7 + seed + (index >> 8));
  const same = (a, b) => Buffer.compare(a, b) === 0;

  test("all 256 byte values, and 16 concurrent values of 900 KB, come back whole", async () => {
    const values = [filled(256, 0), filled(0, 0), ...Array.from({ length: 16 }, (_, seed) => filled(900_000, seed))];
    expect(new Set(values[0]).size).toBe(256);
    const ids = await Promise.all(values.map((data) => create({ data })));
    const apart = await Promise.all(ids.map((id) => get(id)));
    const together = await sendBatch(
      store,
      ids.map((session): Item => ["sessionGet", { session }]),
    );
    for (const results of [apart, together]) expect(results.every(({ data }, at) => same(data, values[at]))).toBe(true);
  });

  test("the limits are those of the catalogue", async () => {
    const set = async (fields) => (await send(store, "entrySet", { key: "k", ttlMs, data: 0, ...fields })).error;
    const sized = (more) => [
      { data: new Uint8Array(limits.valueBytes + more) },
      { key: "k".repeat(limits.keyBytes + more) },
      { ttlMs: limits.durationMs + more },
    ];
    expect(await Promise.all(sized(0).map(set))).toEqual([undefined, undefined, undefined]);
    expect(await Promise.all(sized(1).map(set))).toEqual(["value_too_large", "bad_argument", "bad_argument"]);
    for (const bad of [0, -1, Number.NaN, Number.POSITIVE_INFINITY])
      expect(await set({ ttlMs: bad })).toBe("bad_argument");
  });

  test("an item with any body at all is answered, and harms no other", async () => {
    const names = Object.keys(catalogue).filter((name) => catalogue[name].lane === "store") as MessageName[];
    const byte = fc.oneof(fc.constantFrom(0, 1, 0x40, 0xff), fc.nat(255));
    const item = fc.tuple(
      fc.constantFrom(...names),
      fc.array(byte, { maxLength: 30, size: "max" }),
      fc.constantFrom("", "x"),
    );
    const session = await create({ data: "safe" });
    const property = fc.asyncProperty(fc.array(item, { maxLength: 40, size: "max" }), async (items) => {
      const odd = items.map(([name, body, id]): Item => [name, { body: Uint8Array.from(body), session: id }]);
      const results = await sendBatch(store, [...odd, ["sessionGet", { session }]]);
      expect(results.at(-1)?.data).toBe("safe");
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test("C5: a batch sent again under its operation id applies once, however its reply was divided", async () => {
    const [key, big] = [randomUUID(), await create({ data: filled(1_000_000, 1) })];
    const round: Item[] = [
      ["entryIncrement", { key, by: 1, ttlMs }],
      ["sessionGet", { session: big }],
      ["sessionCreate", { ttlMs, data: 0 }],
    ];
    const [items, options] = [Array(12).fill(round).flat(), { operationId: randomUUID() }];
    const brief = (results) => results.map(({ data, ...rest }) => ({ ...rest, size: data?.length }));
    const first = brief(await sendBatch(store, items, options));
    expect(brief(await sendBatch(other, items, options))).toEqual(first);
    expect(await send(store, "entryGet", { key })).toEqual({ data: 12 });
    expect((await send(store, "entryTake", { key }, options)).message).toMatch(/used for another message/);
  });

  test("a retry whose reads have grown large keeps its reply bounded, and still reports its writes", async () => {
    const [key, options] = [randomUUID(), { operationId: randomUUID() }];
    const items: Item[] = [
      ...Array(300).fill(["entryGet", { key }]),
      ["entrySet", { key, ttlMs, data: filled(1_000_000, 1) }],
    ];
    await sendBatch(store, items, options);
    const again = await sendBatch(store, items, options);
    expect(again.filter(({ data }) => data).length).toBeLessThan(20);
    expect(again.slice(-2)).toMatchObject([{ error: "overloaded" }, { stored: true }]);
  });
});

describe("procedures", () => {
  beforeAll(() =>
    node.lua(`
      local procedures = require('flockwork.procedures')
      procedures.read('echo', function(_, ...) return ... end)
      procedures.read('big', function(_, byte) return string.char(byte):rep(1000000) end)
      procedures.write('put', function(_, key, fail) box.space.meta:replace({ key, 1 }); assert(not fail, 'as asked') end)
      procedures.waiting('nap', function(timeout_s) require('fiber').sleep(timeout_s); return 'awake' end)`),
  );

  test("arguments and results keep their types", async () => {
    const args = [Buffer.from([0xff, 0]), "ä", null, 2 ** 50, -1.5, false, { list: ["ö"] }, null];
    expect(await store.call({ name: "echo", bytesAt: [0] }, args, deadline())).toEqual(args);
  });

  test("one that throws is rolled back alone", async () => {
    const by = deadline();
    const calls = [
      ["kept", null],
      ["undone", true],
    ].map((args) => store.call({ name: "put" }, args, by));
    await expect(calls[1]).rejects.toMatchObject({ code: "failed", message: expect.stringMatching(/as asked/) });
    await calls[0];
    expect(await node.lua("return { box.space.meta:count('kept'), box.space.meta:count('undone') }")).toEqual([1, 0]);
  });

  test("large results each reach their own caller", async () => {
    const by = deadline();
    const bytes = Array.from({ length: 20 }, (_, byte) => byte);
    const results = await Promise.all(
      bytes.map((byte) => store.call<[number], [Buffer]>({ name: "big", bytesAt: [0] }, [byte], by)),
    );
    expect(results.map(([value]) => value[999_999])).toEqual(bytes);
  });

  test("one that waits holds up no other", async () => {
    const nap = store.wait({ name: "nap" }, [], performance.now() + 2000).catch((error) => [error.code]);
    expect(await Promise.race([nap, store.call({ name: "echo" }, ["first"], deadline())])).toEqual(["first"]);
    expect(await nap).toEqual(["awake"]);
  });
});

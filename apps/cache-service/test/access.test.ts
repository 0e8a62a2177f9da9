import { bin, run, until } from "@flockwork/testkit";
import { Envelope, encodeHeader, generateKeyPair, System, Writer } from "@flockwork/wire";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Link } from "../src/worker/link.js";
import { connect, type Service, startService, stopEverything } from "./harness.js";
import { head, plainClient } from "./plain-client.js";
import { type StoreNode, startStoreNode } from "./store-nodes.js";

const keys = JSON.parse((await run([...bin("cache-service"), "keygen", "--json"])).stdout);
const serverKey = keys.service.publicKey;
const curveOf = ({ publicKey, secretKey }) => ({
  curveServerKey: serverKey,
  curvePublicKey: publicKey,
  curveSecretKey: secretKey,
});
const rejections = () => broker.metric("cache_rejected_keys_total");

let broker: Service;
let store: StoreNode;
let id: string;
beforeAll(async () => {
  const env = {
    CACHE_SECRET_KEY: keys.service.secretKey,
    CACHE_CLIENT_KEYS: `${generateKeyPair().publicKey}, ${keys.client.publicKey}`,
  };
  broker = await startService({ command: "broker", env });
  store = await startStoreNode();
  await startService({ command: "worker", broker, store, env });
});
afterAll(stopEverything);

test("a listed client is served, through a worker that has the service's key", async () => {
  const { sessions } = connect(broker, { curve: { serverKey, secretKey: keys.client.secretKey } });
  ({ id } = await sessions.create({ clientId: "c", data: "balance", ttlMs: 600_000 }));
  expect(await sessions.get(id)).toMatchObject({ data: "balance" });
});

test.each([
  ["an unlisted key", { serverKey, secretKey: generateKeyPair().secretKey }, /does not list this client's key/],
  ["no key", undefined, /handshake/],
  ["the wrong server key", { serverKey: generateKeyPair().publicKey, secretKey: keys.client.secretKey }, /handshake/],
])("a client with %s gets nothing, and is told why", async (_, curve, reason) => {
  const served = await broker.metric("cache_requests_total");
  const cache = connect(broker, { curve, timeoutMs: 300 });
  await until("the error gives the reason", async () => {
    const error = await cache.sessions.get(id).catch((error) => error);
    return error.code === "UNAVAILABLE" && reason.test(error.message);
  });
  await cache.close();
  expect(await broker.metric("cache_requests_total")).toBe(served);
});

test("an unlisted key gets not even a pong", async () => {
  const before = await rejections();
  const { socket } = plainClient(broker.endpoint, curveOf(generateKeyPair()));
  await socket.send([head(Envelope.ping), ""]);
  await until("it is turned away", async () => (await rejections()) > before);
  expect(socket.readable).toBe(false);
});

test("a client's key does not make a worker", async () => {
  const before = await rejections();
  const { socket } = plainClient(broker.workerEndpoint, curveOf(keys.client));
  await socket.send([encodeHeader({ system: System.worker, type: Link.status }), new Writer().u32(5).u32(0).finish()]);
  await until("it is turned away", async () => (await rejections()) > before);
  expect(await broker.metric("cache_workers")).toBe(100);
});

test("the log holds no secret key and no session id", () => {
  expect(broker.child.output).toMatch(/key is not listed/);
  for (const secret of [keys.service.secretKey, id]) expect(broker.child.output).not.toContain(secret);
});

test("a client that was turned away gets in once its key is listed", async () => {
  const { publicKey, secretKey } = generateKeyPair();
  const before = await rejections();
  const { sessions } = connect(broker, { curve: { serverKey, secretKey } });
  await until("it is turned away", async () => (await rejections()) > before);
  await broker.stop();
  broker.env.CACHE_CLIENT_KEYS = publicKey;
  await broker.start();
  expect(await sessions.get(id)).toMatchObject({ data: "balance" });
});

test("a worker that was turned away says why, and joins once its broker has the key", async () => {
  const keyless = await startService({ command: "broker" });
  const env = { CACHE_SECRET_KEY: keys.service.secretKey, CACHE_CLIENT_KEYS: keys.client.publicKey };
  const worker = await startService({ command: "worker", broker: keyless, store, env, ready: false });
  await worker.child.waitFor(/handshake with CACHE_BROKER failed/);
  await keyless.stop();
  Object.assign(keyless.env, env);
  await keyless.start();
  await until("it joins", () => worker.isReady());
  expect(await keyless.metric("cache_workers")).toBe(100);
});

test("a worker that is pointed at the clients' socket says so, and is not ready", async () => {
  const env = { CACHE_BROKER: (await startService({ command: "broker" })).endpoint };
  const worker = await startService({ command: "worker", store, env, ready: false });
  await worker.child.waitFor(/CACHE_BROKER is where clients connect/);
  expect(await worker.isReady()).toBe(false);
});

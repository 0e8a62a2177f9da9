import { generateKeyPair } from "@flockwork/wire";
import { expect, test } from "vitest";
import { settingRows } from "./help.js";
import { commandSettings, readSettings } from "./settings.js";
import { storeNodeSettings } from "./store/index.js";

const { secretKey, publicKey } = generateKeyPair();
const keys = { CACHE_SECRET_KEY: secretKey, CACHE_CLIENT_KEYS: publicKey };
const STORE_NODES = "127.0.0.1:3301";

test.each([
  ["serve", { CACHE_WORKERS: "many" }, /^CACHE_WORKERS: expected a whole number/],
  ["serve", { CACHE_LISTEN: "127.0.0.1:5555" }, /^CACHE_LISTEN: expected tcp:/],
  ["serve", { CACHE_LISTEN: "tcp://*:5555" }, /^CACHE_LISTEN: listening beyond loopback needs/],
  ["serve", { CACHE_LISTEN: "tcp://[::]:5555", CACHE_SECRET_KEY: "" }, /^CACHE_LISTEN: listening beyond loopback/],
  ["broker", { CACHE_WORKER_LISTEN: "tcp://0.0.0.0:5556" }, /^CACHE_WORKER_LISTEN: listening beyond loopback/],
  ["serve", { CACHE_SECRET_KEY: secretKey }, /^CACHE_CLIENT_KEYS: is required/],
  ["serve", { CACHE_CLIENT_KEYS: publicKey }, /^CACHE_SECRET_KEY: is required/],
  ["serve", { ...keys, CACHE_CLIENT_KEYS: `${publicKey},oops` }, /^CACHE_CLIENT_KEYS: expected a key of 40/],
  ["serve", { CACHE_ADMIN_TOKEN: "admin" }, /^CACHE_ADMIN_TOKEN: needs at least 16 characters/],
  ["broker", { CACHE_ADMIN_TOKEN: "a long enough token" }, /^STORE_NODES: the admin page/],
  ["serve", { CACHE_WORKER_LISTEN: "tcp://127.0.0.1:5556" }, /^STORE_NODES: CACHE_WORKER_LISTEN needs/],
  ["worker", {}, /^STORE_NODES: a worker process needs/],
  ["worker", { STORE_NODES: "private" }, /^STORE_NODES: a worker process needs/],
  ["worker", { STORE_NODES, CACHE_BROKER: "tcp://broker:5556" }, /^CACHE_SECRET_KEY: a broker beyond loopback/],
])("%s refuses %o by name", (role, env, message) => {
  expect(() => readSettings(role, env)).toThrow(message);
});

test("with keys it may listen anywhere", () => {
  const settings = readSettings("serve", { ...keys, CACHE_LISTEN: " TCP://*:5555 " });
  expect(settings).toMatchObject({ CACHE_LISTEN: { host: "0.0.0.0", port: 5555 }, CACHE_CLIENT_KEYS: [publicKey] });
});

test("empty variables, and those of another command, are left alone", () => {
  const settings = readSettings("worker", {
    STORE_NODES,
    CACHE_WORKERS: "",
    CACHE_ADMIN_TOKEN: "x",
    CACHE_LISTEN: "?",
  });
  expect(settings).toMatchObject({ CACHE_WORKERS: 100, CACHE_HTTP: { port: 0 } });
  expect(settings.CACHE_ADMIN_TOKEN).toBeUndefined();
});

test("docs/cache-settings.md lists every setting", async () => {
  const { serve, broker, worker } = commandSettings;
  const table = (command, shape) => {
    const rows = settingRows(shape).map(
      ({ name, fallback, description }) => `| \`${name}\` | ${fallback ? `\`${fallback}\`` : ""} | ${description} |`,
    );
    return `## \`${command}\`\n\n| Variable | Default | Meaning |\n|---|---|---|\n${rows.join("\n")}\n`;
  };
  const page = `# Settings of cache-service

<!-- Made by apps/cache-service/src/settings.test.ts. To update: pnpm vitest run cache-service/src/settings -u -->

Every setting is an environment variable, and each command's \`--help\` lists its own. A wrong value stops the start with its
name. [Running cache-service](cache-operations.md) and [the store](store.md) say how they fit together.

${table("cache-service", serve)}
${table("cache-service broker", broker)}
${table("cache-service worker", worker)}
${table("cache-service store", storeNodeSettings)}`;
  await expect(page).toMatchFileSnapshot("../../../docs/cache-settings.md");
});

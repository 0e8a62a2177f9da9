import { join } from "node:path";
import { freePort, need, type Rabbit, run, startRabbit, tempDir } from "@flockwork/testkit";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Farm } from "./farm.js";

const dir = tempDir("tls");
const pem = (name: string) => join(dir, `${name}.pem`);
const trusted = { "tls-ca": pem("ca"), "tls-cert": pem("client"), "tls-key": pem("client-key") };
const env = { DEDUP_TLS_PASSPHRASE: "open sesame" };

let rabbit: Rabbit;
let url: string;
beforeAll(async () => {
  const openssl = await need("openssl");
  const certify = async (name: string, ...args: string[]) => {
    const key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-keyout", pem(`${name}-key`)];
    const made = await run([openssl, "req", "-x509", ...key, "-subj", `/CN=${name}`, "-out", pem(name), ...args]);
    expect(made.code, made.stderr).toBe(0);
  };
  const signed = ["-CA", pem("ca"), "-CAkey", pem("ca-key"), "-addext", "basicConstraints=CA:FALSE"];
  await certify("ca", "-nodes");
  await certify("other-ca", "-nodes");
  await certify("server", ...signed, "-nodes", "-addext", "subjectAltName=IP:127.0.0.1");
  await certify("client", ...signed, "-passout", `pass:${env.DEDUP_TLS_PASSPHRASE}`);
  const port = await freePort();
  url = `amqps://guest:guest@127.0.0.1:${port}`;
  rabbit = await startRabbit({
    config: {
      "listeners.ssl.1": `127.0.0.1:${port}`,
      "ssl_options.cacertfile": pem("ca"),
      "ssl_options.certfile": pem("server"),
      "ssl_options.keyfile": pem("server-key"),
      "ssl_options.verify": "verify_peer",
      "ssl_options.fail_if_no_peer_cert": true,
    },
  });
});
afterAll(() => rabbit.stop());

test("a worker, send, run and status work with a private CA and a client certificate", async () => {
  const farm = new Farm(rabbit);
  await farm.worker({ url, ...trusted }, { env });
  const flags = [...Object.entries(trusted).map(([name, path]) => `--${name}=${path}`), "-u", url, "-q", farm.queue];
  const command = (name: string, ...args: string[]) => farm.command([name, ...flags, ...args], { env });
  expect((await command("send", "--id", "key", "hold").exited).code).toBe(0);
  await farm.started("key");
  const [status, second] = [command("status"), command("run", "key", "--lock-dir", tempDir(), "--", "true")];
  await status.waitFor(/^key +running/m);
  expect((await second.exited).code).toBe(75);
});

test.each([
  ["no CA", { "tls-ca": undefined }, /certificate/],
  ["another CA", { "tls-ca": pem("other-ca") }, /certificate/],
  ["no client certificate", { "tls-cert": undefined, "tls-key": undefined }, /certificate/],
  ["a wrong passphrase", { "tls-passphrase": "wrong" }, /--tls-passphrase/],
])("with %s the worker exits and says why", async (_, flags, message) => {
  const worker = new Farm(rabbit).launch({ url, ...trusted, ...flags }, { env });
  await worker.until("it exits", () => worker.ended);
  expect((await worker.exited).code).toBe(1);
  expect(worker.output).toMatch(message);
});

test("a certificate for another name is refused", async () => {
  const worker = new Farm(rabbit).launch({ url: url.replace("127.0.0.1", "localhost"), ...trusted }, { env });
  await worker.waitFor(/does not match certificate/);
});

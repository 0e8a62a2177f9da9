import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { freePort, need, type Rabbit, startRabbit, until } from "@flockwork/testkit";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { Farm } from "./farm.js";

const reportScript = fileURLToPath(new URL("report.php", import.meta.url));
const sample = readFileSync(new URL("consumer.conf", import.meta.url), "utf8");
const everyByte = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));

let rabbit: Rabbit;
let php: string;
let shop: { url: string };
beforeAll(async () => {
  php = await need("php");
  rabbit = await startRabbit();
  shop = { url: await rabbit.addVhost("shop") };
  await rabbit.ctl("add_user", "mailer", 'p#ss;w"rd é/@');
  await rabbit.ctl("set_permissions", "-p", "shop", "mailer", ".*", ".*", ".*");
});
afterAll(() => rabbit.stop());

/** Starts a worker the way rabbitmq-cli-consumer was started: from the sample INI file, with a PHP job. */
async function oldSetup(mode: string, flags: string[] = [], edit = (ini: string) => ini) {
  const farm = new Farm(shop);
  const { queue } = farm;
  const ini = sample
    .replace("5672", String(rabbit.port))
    .replace("queue = mail", `queue = ${queue}`)
    .replace("name = events", `name = events-${queue}`)
    .replace("mail.dead", `${queue}.dead`);
  await farm.declare({}, `${queue}.dead`);
  const read = (name: string) => readFileSync(join(farm.dir, name), "utf8");
  const worker = farm.command(
    ["-e", `${php} "${reportScript}" ${mode} reports`, "-c", farm.file("consumer.conf", edit(ini)), ...flags],
    { cwd: farm.dir, env: { AMQP_URL: "", DEDUP_LOCK_DIR: "locks", DEDUP_PROBE_TIMEOUT: "300ms", TZ: "UTC" } },
  );
  await worker.until("it waits for messages", () => read("info.log").includes("Waiting for messages..."));
  return {
    farm,
    worker,
    read,
    publish: (body: string | Buffer, options = {}) =>
      farm.channel((channel) =>
        channel.publish(`events-${queue}`, "mail.eu.welcome", Buffer.from(body), { messageId: "id-1", ...options }),
      ),
    async report(nth = 1) {
      await worker.until(`the job has run ${nth} times`, () => read("reports").split("\n").length > nth);
      const report = JSON.parse(read("reports").split("\n")[nth - 1] as string);
      return { ...report, body: Buffer.from(report.body, "base64") };
    },
  };
}

const compressed = (ini: string) => ini.replace("compression = Off", "compression = On");

describe("input modes, with PHP", () => {
  test.each([
    ["argument", [], everyByte],
    ["argument", [], Buffer.alloc(0)],
    ["argument", [], randomBytes(98_301)],
    ["compressed", [], Buffer.alloc(1e6, everyByte)],
    ["include", ["-include"], Buffer.from('{"to":"<zoë>"}')],
    ["compressed-include", ["-i"], Buffer.from("привет")],
    ["pipe", ["-p", "-i"], Buffer.alloc(3e6, everyByte)],
    ["pipe-by-path", ["--pipe"], Buffer.alloc(3e6, everyByte)],
  ])("%s %j, case %#", async (mode, flags, body) => {
    const { publish, report, farm } = await oldSetup(
      mode,
      flags,
      /compressed|pipe/.test(mode) ? compressed : undefined,
    );
    const headers = { big: { "!": "int64", value: 9007199254740993n } };
    await publish(body, { headers, timestamp: 1_700_000_000, contentType: "text/plain", priority: 4 });
    const got = await report();
    expect(got.body.equals(body)).toBe(true);
    expect(got.argc).toBe(mode.startsWith("pipe") ? 3 : 4);
    if (flags.length === 0) return;
    expect(got.metadata).toContain('"application_headers":{"big":9007199254740993}');
    expect(JSON.parse(got.metadata)).toMatchObject({
      properties: { message_id: "id-1", timestamp: "2023-11-14T22:13:20Z", content_type: "text/plain", priority: 4 },
      delivery_info: { exchange: `events-${farm.queue}`, routing_key: "mail.eu.welcome", redelivered: false },
    });
  });

  test("a body too large for an argument is named, with the way out", async () => {
    const { publish, worker, read } = await oldSetup("argument");
    await publish(randomBytes(98_302));
    await worker.until("it says so", () => /id-1.*98302 bytes.*use --pipe/.test(read("error.log")));
  });
});

describe("exit codes", () => {
  const strict = (ini: string) => ini.replace("stricfailure = no", "stricfailure = yes");
  const onFailure = (code: number) => (ini: string) => ini.replace("onfailure = 3", `onfailure = ${code}`);

  test.each([
    ["strict", 0, "acked", strict],
    ["strict", 3, "dead-lettered", strict],
    ["strict", 4, "retried", strict],
    ["strict", 5, "dead-lettered", strict],
    ["strict", 6, "retried", strict],
    ["onfailure 0", 3, "retried", onFailure(0)],
    ["onfailure 3", 0, "acked", onFailure(3)],
    ["onfailure 3", 6, "dead-lettered", onFailure(3)],
    ["onfailure 4", 1, "retried", onFailure(4)],
    ["onfailure 5", 255, "dead-lettered", onFailure(5)],
    ["onfailure 6", 5, "retried", onFailure(6)],
  ])("%s: %i is %s", async (_, code, effect, edit) => {
    const { publish, report, farm, worker, read } = await oldSetup("argument", ["--retry-delay=50ms"], edit);
    await publish(`exit ${code}`);
    const runs = effect === "retried" ? 2 : 1;
    await report(runs);
    expect((await worker.stop()).code).toBe(0);
    const dead = effect === "dead-lettered" ? 1 : 0;
    await until("the broker has settled it", async () => (await farm.depth(`${farm.queue}.dead`)) === dead);
    expect(await farm.depth()).toBe(0);
    expect(read("info.log").match(/Processed!/g)).toHaveLength(runs);
  });

  test("any other in strict mode lets the other jobs end, keeps the message and exits with 11", async () => {
    const farm = new Farm(rabbit, { "strict-exit-code": true, concurrency: 2 });
    const worker = await farm.worker();
    await farm.send("slow", "hold");
    await farm.started("slow");
    await farm.send("odd", '[ "$worker" != worker-1 ] || exit 2');
    await worker.waitFor(/strict mode.*exit code 2/);
    farm.release();
    expect((await worker.exited).code).toBe(11);
    expect(farm.runs("slow")).toMatchObject([{ code: 0 }]);
    await farm.worker();
    expect(await farm.ended("odd", 2)).toMatchObject({ code: 0 });
  });
});

describe("declarations", () => {
  test("a file saved on Windows, in capitals and with quotes, declares the same and runs its job", async () => {
    const asSaved = (ini: string) =>
      `\ufeff${ini.replace(/^\[?\w+/gm, (name) => name.toUpperCase()).replace(/= ([^"\n]+)$/gm, '= "$1"')}`.replaceAll(
        "\n",
        "\r\n",
      );
    const { farm, publish, report } = await oldSetup("argument", [], asSaved);
    await farm.channel(async (channel) => {
      // The broker refuses a declaration that differs from what exists.
      await channel.assertExchange(`events-${farm.queue}`, "topic", { durable: true });
      const deadLetters = { deadLetterExchange: "", deadLetterRoutingKey: `${farm.queue}.dead` };
      await channel.assertQueue(farm.queue, { durable: true, messageTtl: 600_000, maxPriority: 10, ...deadLetters });
      channel.publish(`events-${farm.queue}`, "newsletter", Buffer.from("first"));
    });
    await publish("second");
    expect([await report(1), await report(2)].map(({ body }) => String(body)).sort()).toEqual(["first", "second"]);
  });

  test("an exclusive queue is the worker's own", async () => {
    const exclusive = (ini: string) => ini.replace("exclusive = 0", "exclusive = 1");
    const { farm, publish, report } = await oldSetup("argument", ["--retry-delay=50ms"], (ini) =>
      exclusive(ini).replace("onfailure = 3", ""),
    );
    await publish("exit 1");
    await report(2);
    await expect(farm.depth()).rejects.toThrow(/RESOURCE.LOCKED/);
    farm.command(["send", "-c", join(farm.dir, "consumer.conf"), "sent"]);
    expect(String((await report(3)).body)).toBe("sent");
  });

  test("a quorum queue is taken as it is, by send too, unless the file asks for something else", async () => {
    const farm = new Farm(rabbit);
    await farm.declare({ arguments: { "x-queue-type": "quorum" } });
    await farm.command(["send", "-q", farm.queue, "--id", "key", "-"], { input: "exit 0" }).exited;
    await farm.worker();
    expect(await farm.ended("key")).toMatchObject({ body: "exit 0", attempt: 1, redelivered: false });

    const picky = farm.launch({ configuration: farm.file("ttl.conf", "[queuesettings]\nmessagettl=5") });
    expect((await picky.exited).code).toBe(1);
    expect(picky.output).toMatch(/inequivalent arg/);
  });

  test("an unknown exchange type ends the worker, and the console says why although the logs are files", async () => {
    const farm = new Farm(rabbit);
    const ini = "[exchange]\nname=events\ntype=drect\n[logs]\ninfo=/dev/null\nerror=/dev/null";
    const configuration = farm.file("typo.conf", ini);
    for (const child of [
      farm.launch({ configuration }),
      farm.command(["send", "-q", farm.queue, "-c", configuration]),
    ]) {
      await child.until("it exits", () => child.ended);
      expect((await child.exited).code).toBe(1);
      expect(child.stderr).toMatch(/^dedup-worker: .*unknown exchange type 'drect'/);
    }
  });

  test("--no-declare makes no queue", async () => {
    const farm = new Farm(rabbit);
    for (const child of [
      farm.launch({ "no-declare": true }),
      farm.command(["send", "-q", farm.queue, "--no-declare"]),
    ]) {
      expect((await child.exited).code).toBe(1);
      expect(child.output).toMatch(new RegExp(`no queue.*${farm.queue}`));
    }
  });
});

describe("logs and metrics", () => {
  test("log files have the old lines, and with --output what the job printed", async () => {
    const { publish, worker, read } = await oldSetup("argument", ["-o"]);
    await publish("");
    await worker.until("it is processed", () => read("info.log").includes("Processed!"));
    expect(read("info.log")).toMatch(
      /^\d{4}\/\d\d\/\d\d \d\d:\d\d:\d\d Processing message\.\.\.\nprinted by the job\n/m,
    );
    expect(read("error.log")).toBe("complaint of the job\n");
    expect(worker.output).toBe("");
  });

  test("--verbose copies them to the console", async () => {
    const { publish, worker, read } = await oldSetup("argument", ["-V", "-no-datetime"]);
    await publish("exit 1");
    await worker.waitFor(/^Processed!$/m);
    await worker.stop();
    expect([worker.stdout, worker.stderr]).toEqual([read("info.log"), read("error.log")]);
    expect(worker.stderr).toContain("complaint of the job");
  });

  test("--metrics adds the old metrics, and a port that is taken is named", async () => {
    const farm = new Farm(rabbit);
    const flags = { metrics: true, "web.listen-address": `127.0.0.1:${await freePort()}`, "retry-delay": "1m" };
    const worker = await farm.worker(flags);
    await farm.send("bad", "exit 7");
    await farm.send("good", "", { timestamp: Math.floor(Date.now() / 1000) - 60 });
    const metric = (name: string) => worker.metric(`rabbitmq_cli_consumer_${name}`);
    await until("both are counted", async () => (await metric("process_duration_seconds_count")) === 2);
    expect(await metric('process_total{exit_code="7"}')).toBe(1);
    expect(await metric("message_duration_seconds_count")).toBe(1);
    expect(await metric("message_duration_seconds_sum")).toBeGreaterThanOrEqual(60);

    const second = farm.launch(flags);
    expect((await second.exited).code).toBe(1);
    expect(second.stderr).toMatch(/--web\.listen-address: .*EADDRINUSE/);
  });
});

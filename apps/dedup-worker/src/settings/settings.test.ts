import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempDir } from "@flockwork/testkit";
import { expect, test } from "vitest";
import { readCommandLine } from "./command-line.js";
import { brokerOf, farmOf, readSettings } from "./settings.js";

const read = (line: string, env = {}) => readSettings(readCommandLine(line.split(" "), env));

function iniFile(text: string): string {
  const path = join(tempDir(), "consumer.conf");
  writeFileSync(path, text);
  return path;
}

test.each(["-q jobs -V", "--q=jobs --V", "-queue-name jobs -verbose", "-queue-name=jobs --verbose=true"])(
  "takes Go's spelling: %s",
  (line) => expect(read(line)).toMatchObject({ "queue-name": "jobs", verbose: true }),
);

test("inside a job, the default broker is not taken for its worker's", () => {
  const job = { DEDUP_JOB_NAMESPACE: "jobs" };
  expect(() => brokerOf(read("send -q next", job))).toThrow(/--url: is required inside a job/);
  expect(brokerOf(read("send -q next", { ...job, AMQP_URL: "amqp://mq" }))).toEqual({ url: ["amqp://mq"] });
});

test("a value may look like a flag", () => {
  expect(read("-q -V")).toMatchObject({ "queue-name": "-V", verbose: false });
});

test("a flag beats its variable, which beats the INI file, in either direction", () => {
  const path = iniFile("[rabbitmq]\namqpurl=amqp://ini\nqueue=ini\nstricfailure\n[logs]\nverbose=on");
  expect(read(`-c ${path}`)).toMatchObject({ url: ["amqp://ini"], "strict-exit-code": true, verbose: true });
  const env = { AMQP_URL: "amqp://env", DEDUP_QUEUE_NAME: "env", DEDUP_VERBOSE: "0", DEDUP_CONFIGURATION: path };
  expect(read("--strict-exit-code=false", env)).toMatchObject({
    url: ["amqp://env"],
    "queue-name": "env",
    "strict-exit-code": false,
    verbose: false,
  });
  expect(read("-u amqp://flag -q flag -V", env)).toMatchObject({ url: ["amqp://flag"], "queue-name": "flag" });
  expect(read(`-c ${path} -u= -q=`)).toMatchObject({ url: ["amqp://ini"], "queue-name": "ini" });
  expect(read("-u= -q=", env)).toMatchObject({ url: ["amqp://env"], "queue-name": "env" });
});

test.each([
  ["", "amqp://localhost"],
  ["host=mq\nport=5673\nvhost=/", "amqp://mq:5673"],
  ["password=ignored\nvhost=/a/b", "amqp://localhost/a%2Fb"],
  ["username=ann", "amqp://ann:guest@localhost"],
  ['username=ann\npassword="p@ss/#é"', "amqp://ann:p%40ss%2F%23%C3%A9@localhost"],
])("builds the URL from %j", (lines, url) => {
  expect(read(`-c ${iniFile(`[rabbitmq]\n${lines}`)}`).url).toEqual([url]);
});

test("a line ending is no part of a variable", () => {
  const env = { DEDUP_NAMESPACE: "reports\r", DEDUP_LOCK_DIR: "/run/locks\r\n", DEDUP_CONCURRENCY: "\r" };
  expect(read("-q jobs", env)).toMatchObject({ namespace: "reports", "lock-dir": "/run/locks", concurrency: 1 });
});

test("takes several URLs, and leaves a comma in a password alone", () => {
  expect(read("-u amqp://a:x,y@one,amqp://two -u amqps://three").url).toEqual([
    "amqp://a:x,y@one",
    "amqp://two",
    "amqps://three",
  ]);
});

test("the namespace is the queue's name unless given", () => {
  expect(farmOf(read("-q jobs")).namespace).toBe("jobs");
  expect(farmOf(read("-q jobs --namespace farm")).namespace).toBe("farm");
  expect(() => farmOf(read("status"))).toThrow("--namespace: is required");
});

test.each([
  ["run key -- ls -l", 0],
  ["run key --wait 3s ls -l", 3000],
  ["run key --wait -- ls -l", Number.POSITIVE_INFINITY],
  ["run --wait key -- ls -l", Number.POSITIVE_INFINITY],
  ["run --wait 3s key -- ls -l", 3000],
])("%s", (line, wait) => {
  expect(readCommandLine(line.split(" "), {}).operands).toEqual(["key", "ls", "-l"]);
  expect(read(line).wait).toBe(wait);
});

test.each(["grep -q word file", "./backup.sh -v", "git log -- --wait"])("run leaves the flags of %s to it", (line) => {
  const { operands, given } = readCommandLine(`run key --namespace cron ${line}`.split(" "), {});
  expect([operands.join(" "), Object.keys(given)]).toEqual([`key ${line}`, ["namespace"]]);
});

test("a word after the -- is the key only when it starts with a dash", () => {
  expect(() => read("run --namespace cron -- nice ./backup.sh")).toThrow("KEY is required");
  expect(readCommandLine("run --namespace cron -- -key ls".split(" "), {}).operands).toEqual(["-key", "ls"]);
});

test.each([
  ["-q jobs --failed-queue jobs", {}, /^--failed-queue: is the queue of jobs itself/],
  ["-u amqp://ann:12/hunter2@mq", {}, /^--url: expected amqp:(?!.*hunter2)/],
  ["-u amqp://ann:?hunter2@mq", {}, /^--url: expected amqp:(?!.*hunter2)/],
  ["--namespace reports\r", {}, /^--namespace: holds a control character/],
  ["--concurrency 0", {}, /^--concurrency: expected a whole number/],
  ["-q jobs", { DEDUP_JOB_TIMEOUT: "30" }, /^DEDUP_JOB_TIMEOUT: expected a duration with its unit/],
  ["--job-timeout 30d", {}, /^--job-timeout: expected a time from 0ms to 24d/],
  ["--key json:id", {}, /^--key: expected message-id/],
  ["-e no-such-program", {}, /^--executable: "no-such-program" was not found/],
  ["-c /no/such.conf", {}, /^--configuration: ENOENT/],
  ["--lock-dir=", {}, /^--lock-dir: is empty/],
  ["-q jobs", { AMQP_URL: "http://ann:hunter2@mq" }, /^AMQP_URL: expected amqp:(?!.*hunter2)/],
  [`--tls-ca ${import.meta.filename}`, {}, /need amqps/],
  [`-u amqps://mq --tls-cert ${import.meta.filename}`, {}, /both or neither/],
])("names the setting that is wrong: %s %j", (line, env, message) => {
  expect(() => brokerOf(read(line, env))).toThrow(message);
});

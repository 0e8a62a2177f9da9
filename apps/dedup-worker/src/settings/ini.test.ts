import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseIni } from "./ini.js";

const sample = readFileSync(new URL("../../test/consumer.conf", import.meta.url), "utf8");
const read = (text: string) => parseIni(Buffer.from(text), "my.conf");

test("reads a file in the old format", () => {
  expect(read(sample)).toMatchObject({
    "rabbitmq.password": 'p#ss;w"rd é/@',
    "rabbitmq.compression": false,
    "rabbitmq.onfailure": 3,
    "exchange.name": "events",
    "exchange.durable": true,
    "queuesettings.routingkey": ["mail.#", "newsletter"],
    "queuesettings.deadletterexchange": "",
    "queuesettings.durable": true,
    "queuesettings.messagettl": 600000,
  });
});

test.each<[string, (text: string) => string]>([
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["CR", (text) => text.replaceAll("\n", "\r")],
  ["a BOM", (text) => `\ufeff${text}`],
  ["a BOM right before a section", (text) => `\ufeff${text.slice(text.indexOf("[rabbitmq]"))}`],
  ["other letter case", (text) => text.replace(/^\[?\w+|= (off|on|no)$/gim, (word) => word.toUpperCase())],
  ["quoted values", (text) => text.replace(/= ([^"\n]+)$/gm, '= "$1"')],
  ["indents, trailing blanks and empty lines", (text) => text.replace(/^.+$/gm, "\t$& \n")],
  ["a comment on each line", (text) => text.replaceAll("\n", " # it's \"fine\n")],
  ["no final newline", (text) => text.trimEnd()],
])("gives the same result with %s", (_, change) => {
  expect(change(sample)).not.toBe(sample);
  expect(read(change(sample))).toEqual(read(sample));
});

test.each([
  ["routingkey = a.#", ["a."]],
  ['routingkey = a"."#', ["a."]],
  ['routingkey = " a "b', [" a b"]],
  ["routingkey = a\\\nb", ["ab"]],
  ["routingkey = 'a'", ["'a'"]],
  ["routingkey = <empty>\nRoutingKey = null\nroutingkey = 007", ["", "null", "007"]],
  ["routingkey = a\nroutingkey\nroutingkey = b", ["b"]],
  ["routingkey = a\n[logs]\n[QueueSettings]\nroutingkey = b", ["a", "b"]],
])("follows git-config: %j", (lines, keys) => {
  expect(read(`[queuesettings]\n${lines}`)["queuesettings.routingkey"]).toEqual(keys);
});

test("numbers are decimal or hex, and the last one counts", () => {
  expect(read("[prefetch]\ncount = 1\ncount = 010")["prefetch.count"]).toBe(10);
  expect(read("[prefetch]\ncount = 0x10")["prefetch.count"]).toBe(16);
});

test("any quoted password comes through whole", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(..." \t\n\"\\#;=[]aé$&'n") }), (password) => {
      const ini = read(`[rabbitmq]\npassword = ${JSON.stringify(password)} ; "comment`);
      expect(ini["rabbitmq.password"]).toBe(password);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.each([
  ["[rabbitmq]\nhots = x", /my\.conf: \[rabbitmq\] hots: unknown key; this section has amqpurl, host/],
  ["[rabbit]\nhost = x", /\[rabbit\] host: unknown section/],
  ["host = x", /host: comes before any section/],
  ["[logs]\nverbose = maybe", /\[logs\] verbose: expected true or false/],
  ["[prefetch]\ncount = many", /\[prefetch\] count: expected a whole number/],
  ['[rabbitmq]\npassword = "hunter2', /\[rabbitmq\] password: a quote is not closed$/],
  ["[rabbitmq]\n\npassword hunter2", /^my\.conf, line 3: expected \[section\] or key = value, in UTF-8$/],
  ["[rabbitmq]\npassword: hunter2==", /\[rabbitmq\] password: expected = after the key$/],
  ["[rabbitmq]\nqueue = a\\\nb\noops oops", /line 4/],
])("names what is wrong in %j", (text, message) => {
  expect(() => read(text)).toThrow(message);
});

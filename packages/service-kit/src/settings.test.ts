import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { formatAddress, isLoopback } from "./address.js";
import { address, duration, flag, integer, list, parseSettings } from "./settings.js";

test.each([
  ["500ms", 500],
  [" 2S ", 2000],
  ["1.5h", 5_400_000],
  ["0", 0],
])("the duration %j is %d ms", (text, expected) => {
  expect(duration.parse(text)).toBe(expected);
});

test.each(["", "30", "-1s", "soon", "2 parsecs", `${"1".repeat(200)}s`])("%j is not a duration", (text) => {
  expect(duration.safeParse(text).error?.issues[0].message).toMatch(/with its unit/);
});

test("an address reads back as it was written", () => {
  const hosts = fc.oneof(fc.ipV4(), fc.domain(), fc.constantFrom("::1", "::", "2001:db8::7"));
  const property = fc.property(hosts, fc.nat(65535), (host, port) => {
    expect(address.parse(formatAddress({ host, port }))).toEqual({ host, port });
  });
  fc.assert(property, { seed: 1 });
});

test.each(["host", ":80", "host:65536", "host:80/path", "me@host:80", "::1:80"])("%j is not an address", (text) => {
  expect(address.safeParse(text).success).toBe(false);
});

test("only addresses that cannot leave the host are loopback", () => {
  expect(["127.0.0.1", "127.8.9.1", "::1", "::ffff:127.0.0.1", "LOCALHOST"].filter((h) => !isLoopback(h))).toEqual([]);
  expect(["0.0.0.0", "::", "*", "", "127.0.0.1.example.com", "192.0.2.1"].filter(isLoopback)).toEqual([]);
});

test("lists and flags forgive spacing and letter case", () => {
  expect(list(integer(0, 9)).parse(" 1, 2,,3, ")).toEqual([1, 2, 3]);
  expect(["ON", "yes", "False", "0"].map((text) => flag.parse(text))).toEqual([true, true, false, false]);
});

test("every wrong setting is named, and no value is shown", () => {
  const schema = z.object({ workers: integer(1, 9), url: z.string() });
  expect(() => parseSettings(schema, { workers: "hunter2" }, (key) => `--${key}`)).toThrow(
    /^--workers: expected a whole number from 1 to 9\n--url: is required$/,
  );
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { parseExactJson } from "./exact-json.js";

test("a whole number is a bigint exactly when a number would round it, wherever it stands", () => {
  const whole = fc.oneof(fc.bigInt(), fc.bigInt({ min: 2n ** 53n - 3n, max: 2n ** 53n + 3n }));
  const property = fc.property(whole, fc.string({ unit: "binary" }), (n, other) => {
    const exact = Number.isSafeInteger(Number(n)) ? Number(n) : n;
    expect(parseExactJson(`${n}`)).toBe(exact);
    expect(parseExactJson(`{"a":${n},"b":[${n}, ${JSON.stringify(other)},\n${n}],"c":"\\" ${n}"}`)).toEqual({
      a: exact,
      b: [exact, other, exact],
      c: `" ${n}`,
    });
  });
  fc.assert(property, { seed: 3 });
});

test("long fractions, exponents and strings are left to JSON.parse", () => {
  const json = `[12345678901234567890.5, 12345678901234567890e2, 0.12345678901234567890, "${"\\n".repeat(500_000)}"]`;
  expect(parseExactJson(json)).toEqual(JSON.parse(json));
});

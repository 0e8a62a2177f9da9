import { expect, test } from "vitest";
import { Gate } from "./gate.js";

test("an address that keeps guessing is shut out for the rest of the minute, and no other is", () => {
  const gate = new Gate("right");
  for (let i = 0; i < 20; i++) expect(() => gate.admit(`Bearer wrong${i}`, "a", i)).toThrow("wrong token");
  expect(() => gate.admit("Bearer right", "a", 1000)).toThrow("try again in 59 s");
  expect(() => gate.admit("bearer right", "b", 1000)).not.toThrow();
  expect(() => gate.admit("Bearer right", "a", 60_000)).not.toThrow();
});

test("a request without a token is no guess", () => {
  const gate = new Gate("right");
  for (let i = 0; i < 50; i++) expect(() => gate.admit(undefined, "a", i)).toThrow("Authorization: Bearer");
  expect(() => gate.admit("Bearer right", "a", 50)).not.toThrow();
});

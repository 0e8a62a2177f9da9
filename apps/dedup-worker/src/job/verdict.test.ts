import { expect, test } from "vitest";
import { type Ending, judge } from "./verdict.js";

const retry = { action: "nack", requeue: true };
const discard = { action: "reject", requeue: false };

test.each<[Ending, object, boolean]>([
  [{ kind: "exited", code: 1 }, discard, true],
  [{ kind: "killed", signal: "SIGKILL" }, discard, true],
  [{ kind: "timed-out" }, discard, false],
  [{ kind: "stopped" }, retry, false],
  [{ kind: "not-started", reason: "too large", fault: "message" }, discard, true],
  [{ kind: "not-started", reason: "ENOMEM", fault: "host" }, retry, true],
])("%j", (ending, withOnFailure, breaksStrictMode) => {
  expect(judge(ending, { strict: false, onFailure: undefined }).verdict).toEqual(retry);
  expect(judge(ending, { strict: false, onFailure: 3 }).verdict).toEqual(withOnFailure);
  expect(judge(ending, { strict: true, onFailure: 3 })).toMatchObject({ verdict: retry, breaksStrictMode });
});

test.each([
  [3, "reject", false],
  [4, "reject", true],
  [5, "nack", false],
  [6, "nack", true],
])("%i means the same as a strict exit code and as onfailure", (code, action, requeue) => {
  expect(judge({ kind: "exited", code }, { strict: true, onFailure: 0 }).verdict).toEqual({ action, requeue });
  expect(judge({ kind: "exited", code: 1 }, { strict: false, onFailure: code }).verdict).toEqual({ action, requeue });
});

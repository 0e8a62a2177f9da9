import { expect, test } from "vitest";
import type { FarmEvent } from "../types.js";
import type { ClaimOutcome } from "./claim.js";
import type { FarmMessage } from "./messages.js";
import { Peer } from "./peer.js";

const holder = { lock: "key", host: "", member: "other", run: "0" };

/** A member that has claimed a key, on a disk that has since died: nothing can be written or seen there. */
function claimOnDeadDisk() {
  const fail = (): never => {
    throw new Error("EIO");
  };
  const sent: FarmMessage[] = [];
  const events: FarmEvent[] = [];
  const outcomes: ClaimOutcome[] = [];
  const peer = new Peer({
    identity: { id: "us", host: "", pid: 0 },
    timeoutMs: 100,
    locks: { inspect: () => undefined, take: () => ({ path: "", fd: 0, write: fail, release: fail }) },
    date: () => 1,
    send: (_to, message) => void sent.push(message),
    deaf() {},
    ended() {},
    event: (event) => void events.push(event),
  });
  peer.back(0);
  peer.ready = true;
  const claim = peer.claim({ key: "key", lock: "key" }, 0, (outcome) => outcomes.push(outcome));
  const hear = (from: string, message: FarmMessage) => peer.receive(from, message, claim.reference, 1);
  return { sent, events, outcomes, claim, hear };
}

test.each<[string, string, FarmMessage, string[]]>([
  ["wins", "us", { type: "probe", lock: "key" }, ["error"]],
  ["meets a run", "other", { type: "held", holder: { ...holder, state: "running" } }, ["held"]],
  ["lets go for a rival", "other", { type: "held", holder: { ...holder, state: "claiming" } }, []],
])("a disk that dies under a claim which then %s is reported, and throws nothing", (_, from, message, expected) => {
  const { events, outcomes, hear } = claimOnDeadDisk();
  hear(from, message);
  expect(outcomes.map(({ outcome }) => outcome)).toEqual(expected);
  expect(events).toEqual([{ type: "lock-dir-error", reason: "Error: EIO" }]);
});

test("L2: a claim is shown to its rivals for as long as it lasts, even if its file cannot be seen", () => {
  const { sent, claim, hear } = claimOnDeadDisk();
  hear("other", { type: "probe", lock: "key" });
  expect(sent.at(-1)).toMatchObject({ type: "held", holder: { state: "claiming", member: "us" } });
  claim.cancel();
  hear("other", { type: "probe", lock: "key" });
  expect(sent.at(-1)).toEqual({ type: "free" });
});

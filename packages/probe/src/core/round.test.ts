import { expect, test } from "vitest";
import { Round } from "./round.js";

const probe = { type: "probe", lock: "key" } as const;

/** A round that began at time 0 with a timeout of 1,000. */
function begin(members: string[], patient = false) {
  const log: string[] = [];
  const host = {
    id: "us",
    stalled: false,
    timeoutMs: 1000,
    send: (to: string | undefined, message: { type: string }) => log.push(`${message.type} to ${to ?? "all"}`),
    forget: (member: string) => log.push(`forget ${member}`),
    deaf: () => log.push("deaf"),
  };
  const round = new Round(host, "1", probe, members, patient, 0);
  const at = (now: number) => {
    round.advance(now);
    return round.complete;
  };
  return { round, log, at };
}

test("it ends when every member has answered, but not before its own probe is back", () => {
  const { round, at, log } = begin(["a"]);
  round.clear("a", 1);
  expect(at(5000)).toBe(false);
  expect(log).toEqual(["probe to all", "ping to us"]);
  round.echo(probe, 5001);
  expect(at(5001)).toBe(true);
});

test("its probe is lost, and not only late, when a later ping comes back first", () => {
  const { round, at, log } = begin([]);
  at(1000);
  round.echo({ type: "ping", sequence: 1 }, 1001);
  expect(log.at(-1)).toBe("deaf");
  expect(at(9000)).toBe(false);
});

test("while answers are still coming in, nobody is asked again", () => {
  const members = Array.from({ length: 50 }, (_, n) => `member-${n}`);
  const { round, at, log } = begin(members);
  round.echo(probe, 0);
  for (const [n, member] of members.entries()) {
    at(200 * n);
    round.clear(member, 200 * n);
  }
  expect(round.complete).toBe(true);
  expect(log).toEqual(["probe to all"]);
});

test("silence counts a timeout after the last first answer, and once a last probe is back", () => {
  const { round, at, log } = begin(["slow", "dead"]);
  round.echo(probe, 100);
  round.clear("slow", 900);
  expect(at(1899)).toBe(false);
  expect(at(1900)).toBe(false);
  expect(log.slice(1)).toEqual(["probe to dead", "ping to us"]);
  round.echo({ type: "ping", sequence: 1 }, 1900);
  expect(at(1900)).toBe(true);
  expect(log.at(-1)).toBe("forget dead");
});

test("a last probe that was held up leaves the answers as long again", () => {
  const { round, at } = begin(["a"]);
  round.echo(probe, 0);
  at(1000);
  round.echo({ type: "ping", sequence: 1 }, 1300);
  expect([at(1599), at(1600)]).toEqual([false, true]);
});

test("a member that comes back is asked at once and restarts the timeout, which a newcomer does not", () => {
  const { round, at, log } = begin([], true);
  round.echo(probe, 0);
  round.meet("back", false, 500);
  expect(log.at(-1)).toBe("probe to back");
  round.clear("back", 500);
  round.meet("new", true, 1400);
  at(1500);
  round.echo({ type: "ping", sequence: 1 }, 1500);
  expect(at(1500)).toBe(true);
  expect(log).not.toContain("forget new");
});

test("a rival's claim is never taken for silence, even when the last probe is already out", () => {
  const { round, at } = begin(["rival"]);
  round.echo(probe, 0);
  at(1000);
  round.object("rival", 2, 1001);
  round.echo({ type: "ping", sequence: 1 }, 1002);
  expect(at(1990)).toBe(false);
  round.clear("rival", 1991);
  expect(at(1991)).toBe(true);
});

import { expect, test } from "vitest";
import type { Holder } from "../types.js";
import { Peer } from "./peer.js";

const TIMEOUT_MS = 2000;
const MEMBERS = 120;
const STEP_MS = 10;

/** A farm whose broker serves its connections in turn, and makes only so many deliveries a second. */
function slowFarm(perSecond: number) {
  const farm = { now: 0, deliveries: 0, stalls: 0 };
  const members = Array.from({ length: MEMBERS }, (_, n) => {
    const outgoing: { cost: number; act: () => void }[] = [];
    const locks = new Map<string, Holder>();
    const peer: Peer = new Peer({
      identity: { id: String(n), host: "", pid: 0 },
      timeoutMs: TIMEOUT_MS,
      locks: {
        inspect: (lock) => locks.get(lock),
        take(holder) {
          const write = (record: Holder) => void locks.set(holder.lock, record);
          write(holder);
          return { path: "", fd: 0, write, release: () => void locks.delete(holder.lock) };
        },
      },
      date: () => farm.now,
      send(to, message, reference) {
        const receivers = to === undefined ? members : members.slice(Number(to), Number(to) + 1);
        const act = () => {
          farm.deliveries += receivers.length;
          for (const receiver of receivers) receiver.peer.receive(peer.id, message, reference, farm.now);
        };
        outgoing.push({ cost: receivers.length, act });
      },
      deaf: () => expect.fail("nothing is lost here"),
      ended() {},
      event() {},
    });
    return { peer, outgoing, contactAt: 0, checking: false };
  });

  /** What a member's Watch does. */
  function watch(member: (typeof members)[number]) {
    const awayMs = farm.now - member.contactAt;
    if (awayMs > 0.75 * TIMEOUT_MS && !member.peer.stalled) {
      farm.stalls++;
      member.peer.stall();
    }
    if (member.checking || awayMs < TIMEOUT_MS / 4) return;
    member.checking = true;
    const act = () => {
      Object.assign(member, { checking: false, contactAt: farm.now });
      member.peer.resume(farm.now);
    };
    member.outgoing.push({ cost: 0, act });
  }

  function runUntil(done: () => boolean) {
    const limit = farm.now + 1_200_000;
    for (let budget = 0, turn = 0; !done(); farm.now += STEP_MS) {
      if (farm.now > limit) expect.fail("the farm does not recover");
      for (const member of members) {
        watch(member);
        if (member.peer.wakeAt <= farm.now) member.peer.tick(farm.now);
      }
      budget = Math.min(budget, 0) + (perSecond * STEP_MS) / 1000;
      for (let idle = 0; budget > 0 && idle < MEMBERS; turn++) {
        const next = members[turn % MEMBERS]?.outgoing.shift();
        idle = next ? 0 : idle + 1;
        budget -= next?.cost ?? 0;
        next?.act();
      }
    }
  }
  return { farm, peers: members.map(({ peer }) => peer), runUntil };
}

test.each([1000, 5000])(
  "a farm that swamps a broker of %i deliveries a second adds little to its load",
  (perSecond) => {
    const { farm, peers, runUntil } = slowFarm(perSecond);
    const leastDeliveries = 2 * MEMBERS ** 2;
    for (const peer of peers) peer.back(0);
    runUntil(() => peers.every((peer) => peer.ready));
    expect(farm.stalls).toBeGreaterThan(0);
    expect(farm.deliveries).toBeLessThan(1.1 * leastDeliveries);

    farm.deliveries = 0;
    const outcomes: string[] = [];
    for (const [n, peer] of peers.entries()) {
      const key = `key-${n >> 1}`;
      peer.claim({ key, lock: key }, farm.now, ({ outcome }) => outcomes.push(outcome));
    }
    runUntil(() => outcomes.length === MEMBERS);
    expect(outcomes.filter((outcome) => outcome === "won")).toHaveLength(MEMBERS / 2);
    expect(farm.deliveries).toBeLessThan(2 * leastDeliveries);
  },
);

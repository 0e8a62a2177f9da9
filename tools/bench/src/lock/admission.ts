import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { Member } from "@flockwork/probe";
import { tempDir, until } from "@flockwork/testkit";
import { afterwards } from "../clean-up.js";
import { check, inTurn, median, type Pace, type Sample } from "../measure.js";
import { type Row, race } from "../row.js";
import { broker, openChannel } from "./farm.js";

/** Takes a lock on a new key, and resolves with the way to release it. */
type Admit = () => Promise<() => unknown>;

/** Members in this process, each with its own connection and lock directory. */
class Members {
  readonly #all: Member[] = [];
  readonly #namespace = randomUUID();
  #ready = 0;
  #turn = 0;

  async growTo(size: number): Promise<void> {
    const { url } = await broker();
    const onEvent = ({ type }: { type: string }): unknown => type === "ready" && this.#ready++;
    while (this.#all.length < size) {
      const member = await Member.join({ url, namespace: this.#namespace, lockDir: tempDir("locks"), onEvent });
      afterwards(() => member.close());
      this.#all.push(member);
      // Everyone answers a newcomer, and here they all share one event loop.
      await sleep(this.#all.length / 10);
    }
    const acquainted = (): boolean => this.#ready >= size && this.#askers.every(({ members }) => members === size);
    await until("the roll calls are over", acquainted, 300_000);
  }

  get #askers(): Member[] {
    return this.#all.slice(0, 10);
  }

  readonly admit: Admit = async () => {
    const result = await this.#askers[this.#turn++ % 10]?.acquire(randomUUID());
    check(result?.acquired, "a new key is free");
    return () => result.lock.release();
  };
}

const admissionTime = (admit: Admit, durationMs: number) => async (): Promise<Sample> => {
  const timesMs: number[] = [];
  for (const end = performance.now() + durationMs; performance.now() < end; ) {
    const startedAt = performance.now();
    const release = await admit();
    timesMs.push(performance.now() - startedAt);
    await release();
  }
  return { value: median(timesMs) };
};

export async function* admission({ rounds, roundMs, quick }: Pace): AsyncGenerator<Row> {
  const members = new Members();
  await members.growTo(10);
  const channel = await openChannel();
  const exclusiveQueue: Admit = async () => {
    const { queue } = await channel.assertQueue(randomUUID(), { exclusive: true, durable: false });
    return () => channel.deleteQueue(queue);
  };
  const [ours, samples] = await inTurn(
    rounds,
    admissionTime(members.admit, roundMs),
    admissionTime(exclusiveQueue, roundMs),
  );
  const rival = { name: "an exclusive queue as the lock", samples };
  yield { work: "Lock admission, 10 members", unit: "ms", ours, rival, target: { ratio: 1 } };
  if (quick) return;

  await members.growTo(438);
  const [large] = await inTurn(rounds, admissionTime(members.admit, roundMs));
  const fixedWait = { name: "the fixed wait, by definition", samples: [{ value: 2000 }] };
  yield { work: "Lock admission, 438 members", unit: "ms", ours: large, rival: fixedWait, target: { ratio: 50 } };
}

export async function* farmSizes(pace: Pace): AsyncGenerator<Row> {
  const members = new Members();
  const operation = async (): Promise<unknown> => (await members.admit())();
  const contender = { name: "Flockwork", operation, serverPids: [(await broker()).child.pid] };
  for (const size of pace.quick ? [10, 100] : [10, 100, 438, 1000]) {
    await members.growTo(size);
    const [ours] = await inTurn(pace.rounds, admissionTime(members.admit, pace.roundMs));
    yield { work: `Admission time, ${size} members`, unit: "ms", ours };
    yield await race(pace, `Admissions, ${size} members, 10 at once`, 10, contender);
  }
}

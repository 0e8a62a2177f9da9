import { bin, run, tempDir } from "@flockwork/testkit";
import { startService, startStore } from "./cache/servers.js";
import { launch } from "./clean-up.js";
import { broker, Farm } from "./lock/farm.js";
import { check, inTurn, type Pace, timeMs } from "./measure.js";
import type { Row } from "./row.js";

/** Each command from its start until it has ended or, for a server, is ready. */
export async function* startUp({ rounds }: Pace): AsyncGenerator<Row> {
  const { queue } = await Farm.start(1, "--executable=true");
  const store = await startStore();
  const env = {
    AMQP_URL: (await broker()).url,
    DEDUP_QUEUE_NAME: queue,
    DEDUP_LOCK_DIR: tempDir("locks"),
    ...store.env,
  };
  const [worker, cache] = [bin("dedup-worker"), bin("cache-service")];
  const ends =
    (...command: string[]) =>
    async (): Promise<void> => {
      const { code, stderr } = await run(command, { env });
      check(code === 0, stderr);
    };
  const says =
    (pattern: RegExp, ...command: string[]) =>
    (): Promise<unknown> =>
      launch(command, { env }).waitFor(pattern);
  const commands: Record<string, () => Promise<unknown>> = {
    "node alone": ends(process.execPath, "-e", ""),
    "dedup-worker --help": ends(...worker, "--help"),
    "dedup-worker send": ends(...worker, "send", "--id=one"),
    "dedup-worker status": ends(...worker, "status", `--namespace=${queue}`),
    "dedup-worker run, with its roll call": ends(...worker, "run", "key", `--namespace=${queue}`, "--", "true"),
    "dedup-worker, until it consumes": says(/Waiting for messages/, ...worker, "--executable=true"),
    "dedup-worker responder": says(/metrics and health/, ...worker, "responder", `--namespace=${queue}`),
    "cache-service --help": ends(...cache, "--help"),
    "cache-service keygen": ends(...cache, "keygen"),
    "cache-service store status": ends(...cache, "store", "status"),
    "cache-service store": startStore,
    "cache-service, until it is ready": () => startService(store),
  };
  for (const [work, command] of Object.entries(commands)) {
    const [ours] = await inTurn(rounds, async () => ({ value: await timeMs(command) }));
    yield { work, unit: "ms", ours };
  }
}

import { z } from "zod";
import type { Procedure, Store } from "./store.js";

const PAGE_ROWS = 1000;
const PAGE_TIMEOUT_MS = 10_000;
const FIRST_LINE = JSON.stringify({ flockworkBackup: 1 });

const id = z.string().min(1).max(255);
const device = z.tuple([id, id, z.number(), z.number()]);
const end = z.object({ devices: z.number() });
/** Device id, client id, updated at, expires at. */
type Device = z.output<typeof device>;

type Page = [devices: Device[], lastId: Buffer | null];

const readDevices: Procedure<[after: Buffer, limit: number], Page> = { name: "backup.devices", bytesAt: [1] };
const restoreDevices: Procedure<[Device[]], [added: number]> = { name: "backup.restore_devices" };

/** The lines of a backup, each one JSON. The last counts the others, so that a file cut short is noticed. */
export async function* backUp(store: Store): AsyncGenerator<string> {
  yield `${FIRST_LINE}\n`;
  let devices = 0;
  for (let after: Buffer | null = Buffer.alloc(0); after; ) {
    const [page, lastId]: Page = await store.call(readDevices, [after, PAGE_ROWS], performance.now() + PAGE_TIMEOUT_MS);
    yield page.map((row) => `${JSON.stringify(row)}\n`).join("");
    devices += page.length;
    after = lastId;
  }
  yield `${JSON.stringify({ devices })}\n`;
}

/** Returns how many links it added. Safe to repeat, after a failure too. */
export async function restore(store: Store, lines: AsyncIterable<string>): Promise<number> {
  const page: Device[] = [];
  let [lineNumber, read, added] = [0, 0, 0];
  const flush = async (): Promise<void> => {
    added += (await store.call(restoreDevices, [page.splice(0)], performance.now() + PAGE_TIMEOUT_MS))[0];
  };
  for await (const untrimmed of lines) {
    const line = untrimmed.trim();
    if (++lineNumber === 1 && line !== FIRST_LINE) throw new Error("this is not a backup that this release can read");
    if (lineNumber === 1 || line === "") continue;
    const row = parseLine(line, lineNumber);
    if (!Array.isArray(row)) {
      if (row.devices !== read)
        throw new Error(`the backup holds ${read} device links, and should hold ${row.devices}`);
      await flush();
      return added;
    }
    read++;
    if (page.push(row) === PAGE_ROWS) await flush();
  }
  throw new Error("the backup is cut short");
}

function parseLine(line: string, lineNumber: number): Device | z.output<typeof end> {
  try {
    return device.or(end).parse(JSON.parse(line));
  } catch {
    throw new Error(`line ${lineNumber} of the backup is damaged`);
  }
}

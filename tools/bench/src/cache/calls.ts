import { check, type Operation, type Pace, times } from "../measure.js";
import { type Row, race } from "../row.js";
import { accounts, readAccounts } from "./client-data.js";
import { type SessionData, sessionData, ttlMs } from "./pair.js";
import { connect, startBackend, startService, startStore } from "./servers.js";

const callers = 256;
const json = Buffer.from(JSON.stringify(accounts));

/** Every call of the client. One that uses up its record is timed together with the call that makes it. */
export async function* calls(pace: Pace): AsyncGenerator<Row> {
  const service = await startService(await startStore(), await startBackend(["accounts"], async () => accounts));
  const cache = connect(service);
  const { sessions, entries, clientData, devices } = cache;
  const data = sessionData();
  const create = async (clientId: string, deviceId?: string): Promise<string> =>
    (await sessions.create({ clientId, deviceId, data: data(), ttlMs })).id;
  const ids = await times(callers, (caller) => create(`c${caller}`, `phone${caller}`));
  const id = (caller: number): string => ids[caller] as string;
  const set = (key: string): Promise<boolean> => entries.set(key, data(), { ttlMs });
  const read = (caller: number, expected?: Parameters<typeof readAccounts>[3]): Promise<true> =>
    readAccounts(cache, `c${caller}`, "accounts", expected).then(() => true);
  const isData = (value: unknown): boolean => (value as SessionData | undefined)?.s === filler;
  const filler = data().s;
  await times(callers, (caller) => read(caller));
  let clients = 0;

  const operations: Record<string, Operation> = {
    "sessions.get": async (caller) => isData((await sessions.get(id(caller)))?.data),
    "sessions.update": (caller) => sessions.update(id(caller), data()),
    "entries.set": (caller) => set(`k${caller}`),
    "entries.get": async (caller) => isData(await entries.get(`k${caller}`)),
    "entries.increment": (caller) => entries.increment(`n${caller}`, 1, { ttlMs }),
    "entries.set and take": async (caller) => (await set(`k${caller}`)) && isData(await entries.take(`k${caller}`)),
    "entries.set and delete": async (caller) => (await set(`k${caller}`)) && entries.delete(`k${caller}`),
    "clientData.get, a hit": (caller) => read(caller, { source: "cache" }),
    "clientData.get, a raw hit": async (caller) =>
      json.equals((await clientData.get(`c${caller}`, "accounts", { raw: true })).value),
    "clientData.get, a miss": (caller) => read(caller, { source: "backend", maxAgeMs: 0 }),
    "appStart and a hit": (caller) => {
      cache.appStart(`phone${caller}`);
      return read(caller, { source: "cache" });
    },
    "clientData.invalidate": (caller) => clientData.invalidate(`c${caller}`).then(() => true),
    "sessions.rotate": async (caller) => {
      ids[caller] = await sessions.rotate(id(caller));
      return ids[caller];
    },
    "sessions.create and destroy": async (caller) => sessions.destroy(await create(`d${caller}`)),
    "sessions.create and destroyAll": async (caller) =>
      (await create(`e${caller}`)) && sessions.destroyAll(`e${caller}`),
    "sessions.create and devices.unlink": async (caller) =>
      (await create(`f${clients++}`, `tablet${caller}`)) && devices.unlink(`tablet${caller}`),
    "sessions.create": () => create(`g${clients++}`),
  };
  for (const [name, call] of Object.entries(operations)) {
    const operation = async (caller: number): Promise<void> => check(await call(caller), name);
    const contender = { name, operation, serverPids: service.serverPids };
    yield await race({ rounds: 3, roundMs: pace.roundMs / 3, quick: pace.quick }, name, callers, contender);
  }
}

// The member behind a FarmLock. It has an event loop to itself, so the caller's cannot keep it from answering.
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { Member } from "./member.js";
import type { Call, Granted, Reply } from "./thread-messages.js";
import type { HeldLock } from "./types.js";

const port = parentPort as MessagePort;
const post = (reply: Reply): void => port.postMessage(reply);
const joined = Member.join({ ...workerData, onEvent: (event) => post({ event }) });
const waiting = new Map<number, AbortController>();
const held = new Map<number, HeldLock>();

async function perform(id: number, request: Call): Promise<Granted | undefined> {
  const member = await joined;
  switch (request.call) {
    case "acquire": {
      const abort = new AbortController();
      waiting.set(id, abort);
      const options = { waitMs: request.waitMs, signal: abort.signal };
      const result = await member.acquire(request.key, options).finally(() => waiting.delete(id));
      if (!result.acquired) return result;
      held.set(id, result.lock);
      return { acquired: true, lock: { path: result.lock.path, fd: result.lock.fd } };
    }
    case "abort":
      waiting.get(request.of)?.abort();
      return undefined;
    case "release":
      held.get(request.of)?.release();
      held.delete(request.of);
      return undefined;
    case "close":
      await member.close();
      return undefined;
  }
}

function reply(id: number, work: Promise<Granted | undefined>): void {
  work.then(
    (value) => post({ id, value }),
    (error) => post({ id, failure: { error: new Error(error.message), name: error.name, code: error.code } }),
  );
}

reply(
  0,
  joined.then(() => undefined),
);
port.on("message", ({ id, ...request }: Call & { id: number }) => reply(id, perform(id, request)));

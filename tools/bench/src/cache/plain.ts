import { catalogue, decodeHeader, encodeHeader, Reader, readValue, System, Writer, writeValue } from "@flockwork/wire";
import { Dealer } from "zeromq";
import { afterwards } from "../clean-up.js";
import { type Contender, check, times } from "../measure.js";
import { checkSession, type SessionData, sessionData, ttlMs } from "./pair.js";
import { connect, type Service } from "./servers.js";

/** Pairs as a client in another language makes them: one message a call, with no batches. */
export async function plainPairs(service: Service, callers: number): Promise<Contender> {
  const data = sessionData();
  const { sessions } = connect(service);
  const made = await times(callers, () => sessions.create({ data: data(), ttlMs }));
  const socket = new Dealer({ linger: 0, sendTimeout: 0 });
  socket.connect(service.endpoint);
  afterwards(() => socket.close());

  const waiting = new Map<number, (body: Reader) => void>();
  void (async (): Promise<void> => {
    for await (const frames of socket) {
      const [head, body] = frames as [Buffer, Buffer];
      const { tag, error, dataError } = decodeHeader(head);
      check(!error && !dataError, "no error");
      waiting.get(tag)?.(new Reader(body));
    }
  })();
  const ask = (tag: number, type: number, body: Writer): Promise<Reader> =>
    new Promise((resolve) => {
      waiting.set(tag, resolve);
      const head = encodeHeader({ system: System.cache, type, tag, timeoutMs: 5000, sessionId: made[tag]?.id });
      void socket.send([head, body.finish()]);
    });

  const operation = async (caller: number): Promise<void> => {
    const written = data();
    const update = new Writer().text8("").text8("").text8("").f64(0).f64(0);
    writeValue(update, written);
    await ask(caller, catalogue.sessionUpdate.type, update);
    const reply = await ask(caller, catalogue.sessionGet.type, new Writer().u8(1));
    const session = { clientId: reply.text8(), version: reply.text8(), revision: reply.f64(), data: readValue(reply) };
    checkSession(session.data as unknown as SessionData, written);
  };
  return { name: "Flockwork", operation, serverPids: service.serverPids };
}

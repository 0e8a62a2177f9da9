import { decodeHeader, EMPTY, encodeHeader, type HeaderFields, System } from "@flockwork/wire";
import { onTestFinished } from "vitest";
import { Dealer } from "zeromq";

/** A bare socket, for tests that speak the protocol themselves. */
export function plainClient(endpoint: string, options = {}) {
  const socket = new Dealer({ linger: 0, receiveTimeout: 20_000, ...options });
  socket.connect(endpoint);
  onTestFinished(() => socket.close());
  const receive = async () => {
    const [head = EMPTY, body = EMPTY] = await socket.receive();
    return { ...decodeHeader(head), body };
  };
  const ask = async (...frames: Buffer[]) => {
    await socket.send(frames);
    return receive();
  };
  return { socket, receive, ask };
}

export function head(type: number, fields: Partial<HeaderFields> = {}): Buffer {
  return encodeHeader({ system: System.cache, type, timeoutMs: 20_000, ...fields });
}

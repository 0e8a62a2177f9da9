import { randomInt } from "node:crypto";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import type { Child } from "./child.js";

const handedOut = new Set<number>();

/**
 * A loopback port that nothing listens on. It lies below the range that the kernel gives to outgoing connections,
 * so none of them takes it while its server starts or restarts.
 */
export async function freePort(preferred?: number): Promise<number> {
  const any = (): number => randomInt(10_000, 32_000);
  for (let port = preferred ?? any(); ; port = any()) {
    if (handedOut.has(port)) continue;
    handedOut.add(port);
    const server = createServer().listen(port, "127.0.0.1");
    const free = await once(server, "listening").catch(() => false);
    if (!free) continue;
    await once(server.close(), "close");
    return port;
  }
}

export function untilListening(child: Child, port: number, timeoutMs?: number): Promise<void> {
  const accepts = (): Promise<unknown> => {
    const socket = connect(port, "127.0.0.1");
    return once(socket, "connect").finally(() => socket.destroy());
  };
  return child.until(`listening on port ${port}`, accepts, timeoutMs);
}

import { once } from "node:events";
import { connect, createServer, type Socket } from "node:net";
import { freePort } from "./ports.js";

/** A link to a loopback port that a test can break. */
export interface TcpProxy {
  readonly port: number;
  /** Resets every connection, and each new one, until `heal`. */
  cut(): void;
  /** Passes nothing either way, not even a close, until `heal`. This is what a partition looks like. */
  freeze(): void;
  heal(): void;
  /** Resets the connections that are open now. New ones are let through. */
  drop(): void;
  /** Passes this many more bytes from the server, then cuts. */
  cutAfter(bytes: number): void;
  close(): Promise<void>;
}

export async function startProxy(targetPort: number): Promise<TcpProxy> {
  const sockets = new Set<Socket>();
  let state: "open" | "cut" | "frozen" = "open";
  let bytesLeft = Number.POSITIVE_INFINITY;
  let held: (() => void)[] = [];

  const unlessFrozen = (action: () => void): void => (state === "frozen" ? void held.push(action) : action());
  const drop = (): void => {
    for (const socket of sockets) socket.destroy();
  };
  const cut = (): void => {
    state = "cut";
    drop();
  };
  const forward = (from: Socket, to: Socket, counted: boolean): void => {
    sockets.add(from);
    from.on("error", () => {});
    from.on("close", () => unlessFrozen(() => sockets.delete(from) && to.destroySoon()));
    from.on("data", (chunk: Buffer) => {
      from.pause();
      unlessFrozen(() => {
        const part = counted ? chunk.subarray(0, bytesLeft) : chunk;
        if (counted) bytesLeft -= part.length;
        to.write(part, () => (counted && bytesLeft <= 0 ? cut() : from.resume()));
      });
    });
  };

  const server = createServer({ noDelay: true }, (client) => {
    if (state === "cut") return void client.destroy();
    const target = connect({ port: targetPort, host: "127.0.0.1", noDelay: true });
    forward(client, target, false);
    forward(target, client, true);
  });
  const port = await freePort();
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    port,
    cut,
    drop,
    freeze(): void {
      state = "frozen";
    },
    heal(): void {
      state = "open";
      bytesLeft = Number.POSITIVE_INFINITY;
      const actions = held;
      held = [];
      for (const action of actions) action();
    },
    cutAfter(bytes: number): void {
      bytesLeft = bytes;
    },
    async close(): Promise<void> {
      cut();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}

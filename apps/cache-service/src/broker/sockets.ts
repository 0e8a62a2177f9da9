import { type Address, formatAddress, SettingsError } from "@flockwork/service-kit";
import { context, type Readable, type Router } from "zeromq";

// Left on, this makes each small message pin ZeroMQ's 8 KB read buffer, unknown to V8, until the next full collection.
const ZMQ_ZERO_COPY_RECV = 10;
// biome-ignore lint/complexity/useLiteralKeys: zeromq.js has no public name for this option
context["setInt32Option"](ZMQ_ZERO_COPY_RECV, 0);

/** Finds a peer that vanished without a word. ZeroMQ's own heartbeats can abort the process under load. */
export const keepAlive = {
  tcpKeepalive: 1,
  tcpKeepaliveIdle: 30,
  tcpKeepaliveInterval: 5,
  tcpMaxRetransmitTimeout: 30_000,
} as const;

/** How long a closed socket goes on sending what it holds. */
export const LINGER_MS = 3000;

/** A send never waits: it fails at once for a peer that is full or gone, and the others are still served. */
export const routerOptions = { ...keepAlive, mandatory: true, sendTimeout: 0, linger: LINGER_MS } as const;

export function endpointOf(address: Address): string {
  return `tcp://${formatAddress(address)}`;
}

/** Resolves with the endpoint that was really bound. `setting` names the address when it cannot be. */
export async function bind(socket: Router, { host, port }: Address, setting: string): Promise<string> {
  // ZeroMQ resolves no names when it binds.
  const endpoint = endpointOf({ host: host.toLowerCase() === "localhost" ? "127.0.0.1" : host, port });
  socket.ipv6 = host.includes(":");
  await socket.bind(endpoint).catch((cause: Error) => {
    throw new SettingsError(`${setting}: cannot listen on ${endpoint}: ${cause.message}`, { cause });
  });
  return socket.lastEndpoint ?? endpoint;
}

/** The one receive loop that a socket may have. It ends when the socket is closed. */
export async function receiveAll(
  socket: Pick<Readable, "receive"> & { readonly closed: boolean },
  receive: (frames: Buffer[]) => void,
): Promise<void> {
  try {
    for (;;) receive(await socket.receive());
  } catch (error) {
    if (!socket.closed) throw error;
  }
}

import { unescape as percentDecode } from "node:querystring";
import { setTimeout as sleep } from "node:timers/promises";
import { type Channel, type ChannelModel, connect, credentials } from "amqplib";
import type { BrokerOptions } from "./types.js";

export class BrokerError extends Error {
  override readonly name = "BrokerError";

  /** BROKER_REFUSED is a fault that trying again will not mend: the URL, a login, a certificate or a permission. */
  constructor(
    readonly code: "BROKER_UNREACHABLE" | "BROKER_REFUSED",
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

const CONNECT_TIMEOUT_MS = 10_000;
/** The next URL is tried after this long, so that a node which swallows packets does not use up the probe timeout. */
const STAGGER_MS = 250;
const HEARTBEAT_SECONDS = 10;
const CLOSE_TIMEOUT_MS = 1000;
const REFUSAL = /ACCESS.REFUSED|NOT.ALLOWED|Expected ConnectionOpenOk|CERT|ERR_O?SSL|ERR_TLS|UNABLE_TO_VERIFY/;

/** One connection, with no reconnects. `name` shows in the broker's list of connections. */
export async function connectBroker(options: BrokerOptions, name: string): Promise<ChannelModel> {
  return (await dial(options, name)).connection;
}

/** Connects to the first URL that answers. `broker` is its host and port. */
export async function dial(
  options: BrokerOptions,
  name: string,
  signal?: AbortSignal,
): Promise<{ connection: ChannelModel; broker: string }> {
  const attempts: ReturnType<typeof dialOne>[] = [];
  const aborts: AbortController[] = [];
  const abortAll = (): void => {
    for (const abort of aborts) abort.abort();
  };
  signal?.addEventListener("abort", abortAll);
  try {
    for (const url of [options.url].flat().map(parseUrl)) {
      signal?.throwIfAborted();
      aborts.push(new AbortController());
      attempts.push(dialOne(url, options, name, (aborts.at(-1) as AbortController).signal));
      const soon = [Promise.any(attempts).catch(() => undefined), sleep(STAGGER_MS, undefined, { ref: false })];
      if (await Promise.race(soon)) break;
    }
    const [index, winner] = await Promise.any(attempts.map(async (attempt, at) => [at, await attempt] as const));
    aborts.splice(index, 1);
    return winner;
  } catch (error) {
    if (!(error instanceof AggregateError)) throw error;
    const errors: BrokerError[] = error.errors;
    throw (
      errors.find(({ code }) => code === "BROKER_REFUSED") ??
      new BrokerError("BROKER_UNREACHABLE", errors.map(({ message }) => message).join("; ") || "No broker URL is set")
    );
  } finally {
    signal?.removeEventListener("abort", abortAll);
    abortAll();
  }
}

function parseUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  // The text is left out, since it holds a password.
  if (!url || !/^amqps?:$/.test(url.protocol)) {
    throw new BrokerError("BROKER_REFUSED", "The broker's URL must look like amqp://user:password@host:5672/vhost");
  }
  if (!url.searchParams.has("heartbeat")) url.searchParams.set("heartbeat", String(HEARTBEAT_SECONDS));
  return url;
}

async function dialOne(
  url: URL,
  { tls }: BrokerOptions,
  name: string,
  signal: AbortSignal,
): Promise<{ connection: ChannelModel; broker: string }> {
  const broker = url.host || "localhost";
  const user = percentDecode(url.username) || "guest";
  try {
    const connection = await connect(url.href, {
      // These go to net.connect or tls.connect.
      ...{ ...tls, signal },
      noDelay: true,
      timeout: CONNECT_TIMEOUT_MS,
      // amqplib's own decoding mangles a password that is not ASCII.
      credentials: credentials.plain(user, percentDecode(url.password) || "guest"),
      clientProperties: { connection_name: name },
    });
    // Every error is followed by "close", which is where users of the connection learn of it.
    connection.on("error", () => {});
    return { connection, broker };
  } catch (cause) {
    const { code = "", message } = cause as NodeJS.ErrnoException;
    if (!REFUSAL.test(`${code} ${message}`)) {
      throw new BrokerError("BROKER_UNREACHABLE", `Cannot reach the broker at ${broker}: ${message || code}`, {
        cause,
      });
    }
    const reason = whyRefused(cause as Error, percentDecode(url.pathname.slice(1)) || "/");
    throw new BrokerError("BROKER_REFUSED", `Cannot connect to ${broker} as "${user}": ${reason}`, { cause });
  }
}

/** OpenSSL's errors have a `library`, and their `reason` is the readable part. */
function whyRefused(error: Error & { code?: string; library?: string; reason?: string }, vhost: string): string {
  if (/ConnectionOpenOk/.test(error.message)) return `no access to the virtual host "${vhost}"`;
  if (error.code === "ERR_SSL_WRONG_VERSION_NUMBER") return "this port does not speak TLS";
  return (error.library && error.reason) || error.message;
}

/** Closes politely, but waits only a moment for a broker that is blocked or out of reach. */
export async function hangUp(model: ChannelModel): Promise<void> {
  const closed = model.close().catch(() => {});
  await Promise.race([closed, sleep(CLOSE_TIMEOUT_MS, undefined, { ref: false })]);
  (model.connection as unknown as { stream: { destroy(error: Error): void } }).stream.destroy(new Error("hung up"));
}

/** A channel whose errors reach only the call that caused them, and its "close" listeners. */
export async function openChannel(connection: ChannelModel): Promise<Channel> {
  return (await connection.createChannel()).on("error", () => {});
}

/** The AMQP reply code with which the broker closed a channel, such as 403, 404 or 406. */
export function replyCode(error: unknown): number | undefined {
  const code = (error as { code?: unknown } | undefined)?.code;
  return typeof code === "number" ? code : undefined;
}

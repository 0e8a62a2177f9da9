import type { Logger } from "@flockwork/service-kit";
import { encodeKey } from "@flockwork/wire";
import type { Counter } from "prom-client";
import { Router } from "zeromq";
import { receiveAll } from "./sockets.js";

/** ZeroMQ asks whoever is bound here about each new connection (its RFC 27, "ZAP"). */
const ZAP_ENDPOINT = "inproc://zeromq.zap.01";
const LOG_EVERY_MS = 10_000;

/** Lets through only listed CURVE keys. Without it, a CURVE socket accepts any key at all. */
export class Gatekeeper {
  private readonly keysByDomain = new Map<string, ReadonlySet<string>>();
  private loggedAt = Number.NEGATIVE_INFINITY;

  private constructor(
    private readonly zap: Router,
    private readonly secretKey: string,
    private readonly rejected: Counter,
    private readonly logger: Logger,
  ) {
    void receiveAll(zap, (frames) => this.decide(frames));
  }

  static async open(secretKey: string, rejected: Counter, logger: Logger): Promise<Gatekeeper> {
    const zap = new Router({ linger: 0, sendTimeout: 0 });
    await zap.bind(ZAP_ENDPOINT);
    return new Gatekeeper(zap, secretKey, rejected, logger);
  }

  /** Call it before the socket is bound. */
  guard(socket: Router, domain: string, publicKeys: readonly string[]): void {
    this.keysByDomain.set(domain, new Set(publicKeys));
    Object.assign(socket, { curveServer: true, curveSecretKey: this.secretKey, zapDomain: domain });
    Object.assign(socket, { zapEnforceDomain: true });
  }

  close(): void {
    this.zap.close();
  }

  private decide(frames: Buffer[]): void {
    const [peer, delimiter, version, sequence, domain, address, , mechanism, key] = frames;
    const publicKey = String(mechanism) === "CURVE" && key ? encodeKey(key) : "";
    const allowed = this.keysByDomain.get(String(domain))?.has(publicKey);
    const verdict = [allowed ? "200" : "400", "", "", ""];
    void this.zap.send([peer, delimiter, version, sequence, ...verdict] as Buffer[]);
    if (allowed) return;
    this.rejected.inc();
    if (performance.now() - this.loggedAt < LOG_EVERY_MS) return;
    this.loggedAt = performance.now();
    const fields = { "client.ip": String(address), socket: String(domain), publicKey };
    this.logger.warn(fields, "turned away a connection whose key is not listed");
  }
}

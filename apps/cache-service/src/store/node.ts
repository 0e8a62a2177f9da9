import { formatAddress } from "@flockwork/service-kit";
import { asText, Connection, type Endpoint } from "./connection.js";
import type { Report } from "./leader.js";
import type { Deadline } from "./store.js";

/** Of the functions in lua/flockwork/node.lua. */
const API_VERSION = 1;
const TICK_MS = 100;
/** Counted in ticks and not by the clock, so that a stall of our own is not blamed on the node. */
const SILENT_TICKS = 15;
const MAX_REDIAL_TICKS = 5;
/** How fast two monotonic clocks may part. */
const CLOCK_DRIFT = 0.001;

/** Keeps one connection to one node, and asks it ten times a second what it is. */
export class StoreNode {
  readonly address: string;
  /** Absent while the node is out of reach. */
  report: Report | undefined;
  /** Why it is out of reach. Absent until the first attempt has failed. */
  failure: string | undefined;

  private connection: Connection | undefined;
  private readonly ticker = setInterval(() => this.tick(), TICK_MS);
  private callsInFlight = 0;
  private mayAsk = false;
  private lastReads = 0;
  private quietTicks = 0;
  private failedDials = 0;
  /** Added to our clock, gives a time that the node's clock has surely reached. */
  private clockOffsetMs = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly password: string,
    private readonly onChange: () => void,
  ) {
    this.address = "path" in endpoint ? "private" : formatAddress(endpoint);
    this.dial();
  }

  /** Sends the deadline along, on the node's own clock, so that a call that is held up on its way is not applied. */
  call(name: string, args: unknown[], deadline: Deadline): Promise<unknown[]> | undefined {
    if (!this.connection) return undefined;
    this.callsInFlight++;
    const reply = this.connection.call(name, [deadline + this.clockOffsetMs, ...args], deadline);
    return reply.finally(() => this.callsInFlight--);
  }

  /** Ends the calls in flight, if there are any, by dropping the connection. A new one follows. */
  abandonCalls(reason: string): void {
    if (this.callsInFlight > 0) this.hangUp(reason);
  }

  close(): void {
    clearInterval(this.ticker);
    this.hangUp("the service is stopping");
  }

  private hangUp(reason: string): void {
    this.connection?.close(new Error(reason));
  }

  private dial(): void {
    const connection = new Connection(this.endpoint, this.password, (reason) => {
      this.connection = this.report = undefined;
      this.failure = reason.message;
      this.failedDials++;
      this.quietTicks = 0;
      this.mayAsk = false;
      this.onChange();
    });
    this.connection = connection;
    this.lastReads = this.quietTicks = 0;
    this.clockOffsetMs = Number.NEGATIVE_INFINITY;
    connection.opened.then(
      () => this.ask(connection),
      () => {},
    );
  }

  private tick(): void {
    const { connection } = this;
    this.quietTicks++;
    if (!connection) {
      if (this.quietTicks >= Math.min(this.failedDials, MAX_REDIAL_TICKS)) this.dial();
      return;
    }
    if (connection.reads !== this.lastReads) this.quietTicks = 0;
    this.lastReads = connection.reads;
    if (this.quietTicks >= SILENT_TICKS) this.hangUp(`silent for ${SILENT_TICKS * TICK_MS} ms`);
    else if (this.mayAsk) void this.ask(connection);
  }

  private async ask(connection: Connection): Promise<void> {
    this.mayAsk = false;
    const askedAt = performance.now();
    try {
      const [, , status] = await connection.call("flockwork_status", [], askedAt + 60_000);
      if (connection !== this.connection) return;
      const report = asText(status) as Report;
      if (report.apiVersion !== API_VERSION) {
        throw new Error(`its procedures have version ${report.apiVersion}, and this release needs ${API_VERSION}`);
      }
      // The quickest reply gives the closest bound. An earlier one stands unless this one shows that it no longer holds.
      const earlier = this.clockOffsetMs - TICK_MS * CLOCK_DRIFT;
      const measured = report.clockMs - performance.now();
      this.clockOffsetMs = earlier > report.clockMs - askedAt ? measured : Math.max(measured, earlier);
      this.report = report;
      this.failure = undefined;
      this.failedDials = 0;
      this.mayAsk = true;
      this.onChange();
    } catch (error) {
      connection.close(error as Error);
    }
  }
}

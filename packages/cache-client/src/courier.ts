import { randomBytes } from "node:crypto";
import { Envelope, encodeHeader, type Header, System } from "@flockwork/wire";
import type { Batch } from "./batch.js";
import { Endpoint, type EndpointListener, TICK_MS } from "./endpoint.js";
import { type Fault, faultOf } from "./errors.js";
import type { CurveOptions } from "./options.js";

/** A batch on its way, through as many attempts as it takes. */
export interface Delivery {
  readonly batch: Batch;
  readonly tag: number;
  readonly operationId: string;
  readonly deadline: number;
  readonly timer: NodeJS.Timeout;
  readonly onEnd: () => void;
  /** Where the current attempt went. */
  endpoint: Endpoint | undefined;
  /** Endpoints that have failed it since the last tick, and how the last of them did. */
  tried: Endpoint[];
  fault: Fault | undefined;
}

/** The service's time ends this much before ours, so that its word on what was applied still reaches us. */
const marginMs = (batch: Batch): number => Math.min(25, batch.timeoutMs / 20);

/** Gets each batch to an instance that can serve it, and ends it by its deadline. */
export class Courier implements EndpointListener {
  private readonly endpoints: Endpoint[] = [];
  private readonly deliveries = new Map<number, Delivery>();
  private readonly waiting = new Set<Delivery>();
  private readonly operationPrefix = randomBytes(12).toString("base64url");
  private readonly ticker: NodeJS.Timeout;
  private created = 0;
  private rotation = 0;

  constructor(addresses: readonly string[], curve: CurveOptions | undefined) {
    this.ticker = setInterval(() => this.tick(), TICK_MS);
    try {
      for (const address of addresses) this.endpoints.push(new Endpoint(address, curve, this));
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** Starts the batch's time. Nothing is sent before `dispatch`. */
  accept(batch: Batch, onEnd: () => void): Delivery {
    const serial = ++this.created;
    const delivery: Delivery = {
      batch,
      tag: serial >>> 0,
      operationId: this.operationPrefix + serial.toString(36),
      deadline: performance.now() + batch.timeoutMs,
      timer: setTimeout(() => this.timeOut(delivery), batch.timeoutMs),
      onEnd,
      endpoint: undefined,
      tried: [],
      fault: undefined,
    };
    this.deliveries.set(delivery.tag, delivery);
    return delivery;
  }

  dispatch(delivery: Delivery): void {
    const { batch, tag, deadline } = delivery;
    if (!batch.wanted) {
      this.end(delivery);
      return;
    }
    const endpoint = this.choose(delivery);
    if (!endpoint) {
      this.waiting.add(delivery);
      return;
    }
    this.waiting.delete(delivery);
    const timeoutMs = endpoint.clock.readingAt(deadline - marginMs(batch));
    const operationId = batch.writes ? delivery.operationId : "";
    const header = { system: System.cache, type: Envelope.batch, tag, timeoutMs, absolute: true, operationId };
    endpoint.send(encodeHeader(header), batch.body());
    if (batch.lane === "warmUp") {
      this.end(delivery);
      return;
    }
    endpoint.load++;
    delivery.endpoint = endpoint;
    batch.inFlight = true;
  }

  reply(endpoint: Endpoint, { tag, error }: Header, body: Buffer): void {
    const delivery = this.deliveries.get(tag);
    if (!delivery) return;
    // A result is good from any attempt. A refusal speaks only for its own.
    const current = delivery.endpoint === endpoint;
    if (error) {
      const fault = faultOf(error, body.toString());
      if (current) this.failed(delivery, fault);
      if (fault.draining) endpoint.change(fault);
      return;
    }
    let transient: Fault | undefined;
    delivery.batch.answer(body, (itemError, reason) => {
      const fault = faultOf(itemError, reason);
      if (fault.retry !== "again") return fault;
      transient = { ...fault, mayHaveApplied: true };
      return undefined;
    });
    if (transient && current) this.failed(delivery, transient);
    else if (delivery.batch.open === 0 && !transient) this.end(delivery);
  }

  changed(endpoint: Endpoint, disconnected: boolean): void {
    if (disconnected) this.recall(endpoint);
    for (const delivery of this.waiting) this.dispatch(delivery);
  }

  close(): void {
    clearInterval(this.ticker);
    for (const endpoint of this.endpoints) endpoint.close();
  }

  /** The ready endpoint with the least to do. Equals take turns. */
  private choose({ tried }: Delivery): Endpoint | undefined {
    const { endpoints } = this;
    let best: Endpoint | undefined;
    this.rotation = (this.rotation + 1) % endpoints.length;
    for (let i = 0; i < endpoints.length; i++) {
      const endpoint = endpoints[(this.rotation + i) % endpoints.length] as Endpoint;
      if (!endpoint.fault && !tried.includes(endpoint) && (!best || endpoint.load < best.load)) best = endpoint;
    }
    return best;
  }

  private tick(): void {
    for (const endpoint of this.endpoints) endpoint.tick(this.deliveries.size > 0);
    if (this.endpoints.some((endpoint) => !endpoint.fault)) {
      for (const endpoint of this.endpoints) if (!endpoint.fault?.draining) this.recall(endpoint);
    }
    for (const delivery of this.waiting) {
      delivery.tried = [];
      this.dispatch(delivery);
    }
  }

  /** Gives up on the attempts that a faulty endpoint has. The operation id keeps them from applying a second time. */
  private recall(endpoint: Endpoint): void {
    if (!endpoint.fault || endpoint.load === 0) return;
    const fault: Fault = { ...endpoint.fault, mayHaveApplied: true, retry: "again" };
    for (const delivery of this.deliveries.values()) if (delivery.endpoint === endpoint) this.failed(delivery, fault);
  }

  private failed(delivery: Delivery, fault: Fault): void {
    const { batch } = delivery;
    delivery.tried.push(delivery.endpoint as Endpoint);
    delivery.fault = fault;
    this.endAttempt(delivery);
    if (fault.mayHaveApplied) batch.mayHaveApplied = true;
    // An earlier attempt at a write may still land. To end now would let it land on top of the caller's next write.
    const again = fault.retry === "again" || (fault.retry && batch.writes && batch.mayHaveApplied);
    const hasTime = delivery.deadline - performance.now() > 2 * marginMs(batch);
    if (hasTime && (again || (fault.retry && this.choose(delivery)))) this.dispatch(delivery);
    else if (!(again && batch.writes && batch.mayHaveApplied)) this.fail(delivery, fault);
  }

  private timeOut(delivery: Delivery): void {
    const { batch, endpoint } = delivery;
    const late: Fault = { code: "TIMEOUT", reason: `no answer came within ${batch.timeoutMs} ms` };
    if (endpoint) {
      this.fail(delivery, { ...(endpoint.fault ?? delivery.fault ?? late), mayHaveApplied: true });
      return;
    }
    const faults = this.endpoints.map(({ fault }) => fault);
    const noEndpoint = faults.every(Boolean) && (faults.find((f) => f?.code === "STORE_UNAVAILABLE") ?? faults[0]);
    this.fail(delivery, noEndpoint || delivery.fault || late);
  }

  private fail(delivery: Delivery, fault: Fault): void {
    const { batch } = delivery;
    for (let index = 0; index < batch.calls.length; index++) batch.reject(index, fault);
    this.end(delivery);
  }

  private endAttempt(delivery: Delivery): void {
    if (delivery.endpoint) delivery.endpoint.load--;
    delivery.endpoint = undefined;
    delivery.batch.inFlight = false;
  }

  private end(delivery: Delivery): void {
    clearTimeout(delivery.timer);
    this.endAttempt(delivery);
    this.waiting.delete(delivery);
    if (this.deliveries.delete(delivery.tag)) delivery.onEnd();
  }
}

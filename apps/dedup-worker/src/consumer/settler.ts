import { type Mark, replyCode, type Step } from "@flockwork/probe/consuming";
import type { Delivery } from "./delivery.js";
import type { Envelope } from "./envelope.js";
import type { Outbox, Outgoing } from "./outbox.js";
import type { Report } from "./report.js";
import type { Topology } from "./topology.js";
import { pause, unlessAborted, withSignals } from "./waiting.js";

const FIRST_RETRY_MS = 50;
const MAX_RETRY_MS = 2000;

/** The one place where a delivery is settled. One that is replaced by a copy is acked only after the confirm. */
export class Settler {
  constructor(
    private readonly topology: Topology,
    private readonly outbox: Outbox,
    private readonly report: Report,
    private readonly onRefused: (error: Error) => void,
  ) {}

  /** False when the delivery was lost, or the signal aborted, first. The broker then still has the message. */
  async apply(delivery: Delivery, step: Step, signal: AbortSignal, checkAt?: number): Promise<boolean> {
    if (step.step === "ack") return delivery.settle("ack");
    if (step.step === "discard") return delivery.settle(step.action);
    const { envelope } = delivery;
    const outgoing = this.#outgoing(envelope, step, checkAt);
    if (!(await withSignals([delivery.lost, signal], (either) => this.#publish(envelope, outgoing, either))))
      return false;
    if (step.step === "fail") this.report.gaveUp(envelope, step.attempts, step.cause, this.topology.failedQueue);
    return delivery.settle("ack");
  }

  /** Parks a copy again that we held when the parking queue was deleted. */
  async rescue(envelope: Envelope, mark: Mark, signal: AbortSignal): Promise<void> {
    await this.#publish(envelope, this.#outgoing(envelope, { step: "park", mark }), signal);
  }

  #outgoing(envelope: Envelope, step: Exclude<Step, { step: "ack" | "discard" }>, checkAt?: number): Outgoing {
    const { content, fields } = envelope.message;
    const { queue, parkingQueue, returnExchange, failedQueue } = this.topology;
    if (step.step === "fail") {
      const options = envelope.withHeaders({
        "x-failed-queue": queue,
        "x-failed-exchange": fields.exchange,
        "x-failed-routing-key": fields.routingKey,
        "x-failed-attempts": step.attempts,
        "x-failed-cause": step.cause,
      });
      return { exchange: "", routingKey: failedQueue, content, options };
    }
    const options = envelope.labelled(step.mark, checkAt);
    if (step.step === "park") return { exchange: "", routingKey: parkingQueue, content, options };
    return { exchange: returnExchange, routingKey: fields.routingKey, content, options };
  }

  /** Keeps trying. Requeueing instead would count against a quorum queue's delivery limit. */
  async #publish(envelope: Envelope, outgoing: Outgoing, signal: AbortSignal): Promise<boolean> {
    for (let retryMs = FIRST_RETRY_MS; !signal.aborted; retryMs = Math.min(2 * retryMs, MAX_RETRY_MS)) {
      try {
        const confirmed = this.outbox.publish(outgoing).then(() => true);
        return (await unlessAborted(confirmed, signal)) ?? false;
      } catch (error) {
        if (replyCode(error) === 403) {
          this.onRefused(error as Error);
          return false;
        }
        if (retryMs === 8 * FIRST_RETRY_MS) this.report.cannotRepublish(envelope, error as Error);
        await pause(retryMs, signal);
        await unlessAborted(
          this.topology.declare().catch(() => {}),
          signal,
        );
      }
    }
    return false;
  }
}

import { type Mark, replyCode, type Step } from "@flockwork/probe/consuming";
import type { Delivery } from "./delivery.js";
import type { Envelope } from "./envelope.js";
import { type Outbox, type Outgoing, UnsendableError } from "./outbox.js";
import type { Report } from "./report.js";
import type { Topology } from "./topology.js";
import { pause, unlessAborted, withSignals } from "./waiting.js";

type Copying = Exclude<Step, { step: "ack" | "discard" }>;
type Published = "confirmed" | "abandoned" | "unsendable";

const FIRST_RETRY_MS = 50;
const MAX_RETRY_MS = 2000;
/** A reconnect, or a queue that has to be made again, costs a few. */
const QUIET_FAILURES = 3;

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
    const published = await this.#replace(delivery, step, signal, checkAt);
    if (published === "unsendable") {
      await pause(MAX_RETRY_MS, signal);
      delivery.settle("nack", true);
    }
    return published === "confirmed" && delivery.settle("ack");
  }

  /** Like `apply`, but a message that cannot be copied stays with us. */
  async tryToPark(delivery: Delivery, step: Copying, signal: AbortSignal): Promise<boolean> {
    return (await this.#replace(delivery, step, signal)) === "confirmed" && delivery.settle("ack");
  }

  /** Parks a copy again that we held when the parking queue was deleted. */
  async rescue(envelope: Envelope, mark: Mark, signal: AbortSignal): Promise<void> {
    await this.#publish(envelope, this.#outgoing(envelope, { step: "park", mark }), signal);
  }

  async #replace(
    { envelope, lost }: Delivery,
    step: Copying,
    signal: AbortSignal,
    checkAt?: number,
  ): Promise<Published> {
    const outgoing = this.#outgoing(envelope, step, checkAt);
    const published = await withSignals([lost, signal], (either) => this.#publish(envelope, outgoing, either));
    if (published === "confirmed" && step.step === "fail") {
      this.report.gaveUp(envelope, step.attempts, step.cause, this.topology.failedQueue);
    }
    return published;
  }

  #outgoing(envelope: Envelope, step: Copying, checkAt?: number): Outgoing {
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
  async #publish(envelope: Envelope, outgoing: Outgoing, signal: AbortSignal): Promise<Published> {
    for (let failures = 0; !signal.aborted; failures++) {
      try {
        const confirmed = this.outbox.publish(outgoing).then(() => "confirmed" as const);
        return (await unlessAborted(confirmed, signal)) ?? "abandoned";
      } catch (error) {
        const unsendable = error instanceof UnsendableError;
        if (unsendable || failures === QUIET_FAILURES) this.report.cannotRepublish(envelope, error as Error);
        if (unsendable) return "unsendable";
        if (replyCode(error) === 403) {
          this.onRefused(error as Error);
          break;
        }
      }
      await pause(Math.min(FIRST_RETRY_MS * 2 ** failures, MAX_RETRY_MS), signal);
      const declared = this.topology.declare().catch(() => {});
      await unlessAborted(declared, signal);
    }
    return "abandoned";
  }
}

import type { FarmMessage } from "../../src/core/messages.js";
import type { Mark } from "../../src/core/settle.js";
import type { Clock } from "./clock.js";
import type { Worker } from "./worker.js";

export interface Message {
  key: string;
  digest: string;
  redelivered: boolean;
  mark: Mark | undefined;
}

export interface Delivery {
  message: Message;
  queue: "work" | "parking";
  worker: Worker;
  /** As the broker sees it. The worker learns of a loss later. */
  open: boolean;
}

/** What the lock needs of RabbitMQ: two queues with acks, and messages between members that are late or lost. */
export class Broker {
  readonly workers: Worker[] = [];
  /** Until then nothing is published, by anyone. */
  alarmUntil = 0;
  downUntil = 0;
  readonly #queues = { work: [] as Message[], parking: [] as Message[] };
  readonly #deliveries = new Set<Delivery>();

  constructor(
    private readonly clock: Clock,
    readonly maxDelayMs: number,
    private readonly ackTimeoutMs: number | undefined,
  ) {}

  get empty(): boolean {
    return this.#queues.work.length + this.#queues.parking.length + this.#deliveries.size === 0;
  }

  delay(): number {
    return this.clock.between(1, this.maxDelayMs);
  }

  /** When something that is published now gets through. */
  publishedAt(): number {
    return Math.max(this.clock.now, this.alarmUntil) + this.delay();
  }

  enqueue(queue: Delivery["queue"], message: Message): void {
    this.#queues[queue].push(message);
    this.dispatch();
  }

  dispatch(): void {
    for (const queue of ["work", "parking"] as const) {
      while (this.#queues[queue].length > 0) {
        const takers = this.workers.filter(
          (worker) => worker.connected && (queue === "parking" || (worker.freeSlots > 0 && !worker.draining)),
        );
        if (takers.length === 0) break;
        const worker = this.clock.pick(takers);
        const delivery = { message: this.#queues[queue].shift() as Message, queue, worker, open: true };
        this.#deliveries.add(delivery);
        worker.deliver(delivery);
        if (queue === "work" && this.ackTimeoutMs) {
          this.clock.at(this.clock.now + this.ackTimeoutMs, () => this.#takeBack(delivery));
        }
      }
    }
  }

  ack(delivery: Delivery): void {
    delivery.open = false;
    this.#deliveries.delete(delivery);
  }

  disconnect(worker: Worker): void {
    for (const delivery of [...this.#deliveries]) if (delivery.worker === worker) this.#takeBack(delivery);
  }

  /** In order between any two members. It is lost if the receiver's queue goes, or has gone since we last heard. */
  carry(from: Worker, to: string | undefined, message: FarmMessage, reference: string): void {
    const fromConnection = from.connection;
    for (const worker of this.workers) {
      if (!worker.connected || (to !== undefined && worker.id !== to)) continue;
      const connection = to === undefined ? worker.connection : from.addresses.get(worker);
      const at = Math.max(this.publishedAt(), worker.lastArrivals.get(from) ?? 0);
      worker.lastArrivals.set(from, at);
      worker.at(at, () => {
        if (!worker.connected || worker.connection !== connection) return;
        worker.addresses.set(from, fromConnection);
        worker.hear(from.id, message, reference);
      });
    }
  }

  #takeBack(delivery: Delivery): void {
    if (!delivery.open) return;
    this.ack(delivery);
    this.#queues[delivery.queue].unshift({ ...delivery.message, redelivered: true });
    delivery.worker.at(this.clock.now + this.delay(), () => delivery.worker.lose(delivery));
    this.dispatch();
  }
}

import { createHash } from "node:crypto";
import { type Copy, type Mark, markSchema } from "@flockwork/probe/consuming";
import type { Message, MessageProperties, Options } from "amqplib";
import { z } from "zod";
import type { ConsumerOptions } from "./types.js";

const HEADER = "x-flockwork";

/** What republishing would change, or what would misbehave on a copy: it would expire, be refused, or be rerouted. */
const originSchema = z.object({
  exchange: z.string(),
  routingKey: z.string(),
  redelivered: z.boolean(),
  hasHeaders: z.boolean(),
  deliveryMode: z.number().optional(),
  expiration: z.string().optional(),
  userId: z.string().optional(),
  cc: z.unknown().optional(),
});

const labelSchema = z.object({
  v: z.literal(1),
  queue: z.string(),
  mark: markSchema,
  origin: originSchema,
  /** How often, and how lately, the message had been dead-lettered when this label was written. */
  deaths: z.tuple([z.number(), z.number()]),
  /** When a copy that was moved to the back of the parking queue is next looked at. */
  checkAt: z.number().optional(),
});

/** The queue that a message belongs to, wherever a copy of it was found. */
export type WorkQueue = Pick<ConsumerOptions, "queue" | "keyOf">;

/** A delivered message with our own label taken off, and the means to put one back on. */
export class Envelope implements Copy {
  /** As it was first published. */
  readonly message: Message;
  readonly redelivered: boolean;
  readonly mark: Mark | undefined;
  readonly checkAt: number;
  #digest: string | undefined;
  #key: { value: string | undefined } | undefined;

  constructor(
    raw: Message,
    private readonly work: WorkQueue,
  ) {
    this.redelivered = raw.fields.redelivered;
    this.message = raw;
    this.checkAt = 0;
    const text = raw.properties.headers?.[HEADER];
    if (text === undefined) return;

    const { [HEADER]: _, ...headers } = withoutCounts(raw.properties.headers);
    const label = parseLabel(text);
    const [count, time] = deaths(headers);
    if (!label || label.queue !== work.queue || count > label.deaths[0] || time > label.deaths[1]) {
      // It has been dead-lettered or moved since, and is back for a new run. An old stamp or verdict must not apply.
      this.mark = { failures: 0 };
      this.message = { ...raw, properties: { ...raw.properties, headers } };
      return;
    }
    const { exchange, routingKey, redelivered, hasHeaders, cc, deliveryMode, expiration, userId } = label.origin;
    if (cc !== undefined) Object.assign(headers, { CC: cc });
    this.mark = label.mark;
    this.checkAt = label.checkAt ?? 0;
    // A stamped copy runs only when the run that it stood for was cut short.
    const startedBefore = label.mark.failures > 0 || label.mark.stamp !== undefined;
    this.message = {
      content: raw.content,
      fields: { ...raw.fields, exchange, routingKey, redelivered: redelivered || startedBefore },
      properties: { ...raw.properties, deliveryMode, expiration, userId, headers: hasHeaders ? headers : undefined },
    };
    // Only the work queue's redeliveries say anything about a job.
    if (raw.fields.exchange !== "") this.message.fields.redelivered ||= raw.fields.redelivered;
  }

  get key(): string | undefined {
    this.#key ??= { value: this.work.keyOf?.(this.message) };
    return this.#key.value;
  }

  get digest(): string {
    this.#digest ??= createHash("sha256").update(this.message.content).digest("base64url");
    return this.#digest;
  }

  /** The properties of a copy that carries `mark`. */
  labelled(mark: Mark, checkAt?: number): Options.Publish {
    const { fields, properties } = this.message;
    const { exchange, routingKey, redelivered } = fields;
    const { headers, deliveryMode, expiration, userId } = properties;
    const hasHeaders = headers !== undefined;
    const origin = { exchange, routingKey, redelivered, hasHeaders, deliveryMode, expiration, userId, cc: headers?.CC };
    const label: z.input<typeof labelSchema> = {
      v: 1,
      queue: this.work.queue,
      mark,
      origin,
      deaths: deaths(headers),
      checkAt,
    };
    return this.withHeaders({ [HEADER]: JSON.stringify(label) });
  }

  /** The properties of a durable copy that goes only where it is sent. */
  withHeaders(extra: Record<string, unknown>): Options.Publish {
    const { headers, expiration: _expiration, userId: _userId, ...properties } = this.message.properties;
    const { CC: _cc, BCC: _bcc, ...rest } = withoutCounts(headers);
    return { ...properties, deliveryMode: 2, headers: { ...rest, ...extra } };
  }
}

function parseLabel(text: unknown): z.output<typeof labelSchema> | undefined {
  try {
    return labelSchema.parse(JSON.parse(String(text)));
  } catch {
    return undefined;
  }
}

/** Quorum queues write these on delivery. They describe one stay in one queue. */
function withoutCounts(headers: MessageProperties["headers"]): NonNullable<MessageProperties["headers"]> {
  const { "x-delivery-count": _delivered, "x-acquired-count": _acquired, ...rest } = headers ?? {};
  return rest;
}

function deaths(headers: MessageProperties["headers"]): [count: number, time: number] {
  const entries = Array.isArray(headers?.["x-death"]) ? headers["x-death"] : [];
  const number = (field: unknown): number => Number((field as { value?: unknown } | undefined)?.value ?? field) || 0;
  const count = entries.reduce((sum, entry) => sum + number(entry?.count), 0);
  return [count, Math.max(0, ...entries.map((entry) => number(entry?.time)))];
}

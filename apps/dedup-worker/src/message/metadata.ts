import type { ConsumeMessageFields, Message } from "amqplib";
import { stringify } from "lossless-json";

/** The JSON of `--include` and `--pipe`, with the names, order and empty values that rabbitmq-cli-consumer gives. */
export function describeMessage({ properties, fields, content }: Message, options: { withBody: boolean }): string {
  const { headers, timestamp } = properties;
  const json = stringify({
    properties: {
      application_headers: headers ? plainValue(headers) : null,
      content_type: properties.contentType ?? "",
      content_encoding: properties.contentEncoding ?? "",
      delivery_mode: properties.deliveryMode ?? 0,
      priority: properties.priority ?? 0,
      correlation_id: properties.correlationId ?? "",
      reply_to: properties.replyTo ?? "",
      expiration: properties.expiration ?? "",
      message_id: properties.messageId ?? "",
      timestamp: timestamp === undefined ? "0001-01-01T00:00:00Z" : localTime(timestamp),
      type: properties.type ?? "",
      user_id: properties.userId ?? "",
      app_id: properties.appId ?? "",
    },
    delivery_info: {
      message_count: 0,
      consumer_tag: (fields as ConsumeMessageFields).consumerTag ?? "",
      delivery_tag: fields.deliveryTag,
      redelivered: fields.redelivered,
      exchange: fields.exchange,
      routing_key: fields.routingKey,
    },
    body: options.withBody ? content.toString() : undefined,
  }) as string;
  return json.replace(/[<>&\u2028\u2029]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** A header's value without amqplib's type tags. */
function plainValue(value: unknown): unknown {
  if (value === null || typeof value !== "object") return value;
  if (Buffer.isBuffer(value)) return value.toString("base64");
  if (Array.isArray(value)) return value.map(plainValue);
  const { "!": tag, value: inner } = value as { "!"?: string; value: never };
  if (tag === undefined) return plainTable(value);
  if (tag === "table") return plainTable(inner);
  if (tag === "timestamp") return localTime(Number(inner));
  if (tag !== "decimal") return inner;
  const { places, digits } = inner;
  return { Scale: places, Value: digits | 0 };
}

function plainTable(table: object): object {
  const entries = Object.entries(table).sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(entries.map(([name, value]) => [name, plainValue(value)]));
}

/** RFC 3339 in this host's zone. Some publishers send milliseconds or less; past what a date can hold it is the number. */
function localTime(seconds: number): string {
  const offsetMinutes = -new Date(seconds * 1000).getTimezoneOffset();
  const shifted = new Date((seconds + offsetMinutes * 60) * 1000);
  if (Number.isNaN(shifted.getTime())) return String(seconds);
  const offset = new Date(Math.abs(offsetMinutes) * 60_000).toISOString().slice(11, 16);
  const zone = offsetMinutes === 0 ? "Z" : (offsetMinutes > 0 ? "+" : "-") + offset;
  return shifted.toISOString().replace(/\.\d+Z$/, zone);
}

import { afterEach, expect, test, vi } from "vitest";
import { describeMessage } from "./metadata.js";

const fields = { consumerTag: "tag", deliveryTag: 7, redelivered: false, exchange: "", routingKey: "jobs" };
const json = (properties: object, withBody = false) =>
  describeMessage({ fields, properties: properties as never, content: Buffer.from("<é>") }, { withBody });

afterEach(() => vi.unstubAllEnvs());

test("a bare message has every field, in the old order", () => {
  expect(json({}, true)).toBe(
    '{"properties":{"application_headers":null,"content_type":"","content_encoding":"","delivery_mode":0,"priority":0,' +
      '"correlation_id":"","reply_to":"","expiration":"","message_id":"","timestamp":"0001-01-01T00:00:00Z","type":"",' +
      '"user_id":"","app_id":""},"delivery_info":{"message_count":0,"consumer_tag":"tag","delivery_tag":7,' +
      '"redelivered":false,"exchange":"","routing_key":"jobs"},"body":"\\u003cé\\u003e"}',
  );
});

test("headers are sorted, exact and free of type tags", () => {
  vi.stubEnv("TZ", "UTC");
  const headers = {
    when: { "!": "timestamp", value: 86400 },
    price: { "!": "decimal", value: { places: 2, digits: 1999 } },
    id: { "!": "int64", value: 9007199254740993n },
    bytes: [Buffer.of(255)],
    nested: { "!": "table", value: { "!": "x" } },
    lookalike: { isLosslessNumber: true },
  };
  expect(json({ headers })).toContain(
    '{"bytes":["/w=="],"id":9007199254740993,"lookalike":{"isLosslessNumber":true},"nested":{"!":"x"},' +
      '"price":{"Scale":2,"Value":1999},"when":"1970-01-02T00:00:00Z"}',
  );
});

test.each([
  ["Asia/Kolkata", "2023-11-15T03:43:20+05:30"],
  ["America/St_Johns", "2023-11-14T18:43:20-03:30"],
])("a timestamp is in the host's zone: %s", (zone, text) => {
  vi.stubEnv("TZ", zone);
  expect(JSON.parse(json({ timestamp: 1_700_000_000 })).properties.timestamp).toBe(text);
});

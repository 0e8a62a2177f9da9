import fc from "fast-check";
import { expect, test } from "vitest";
import { PacketSplitter } from "./packets.js";

const greeting = Buffer.from("Tarantool 2.6.0 (Binary)".padEnd(128));

function packet(body) {
  const prefix = Buffer.of(0xce, 0, 0, 0, 0);
  prefix.writeUInt32BE(body.length, 1);
  return Buffer.concat([prefix, body]);
}

test("packets come out whole wherever the stream is cut", () => {
  const bodies = fc.array(fc.uint8Array({ maxLength: 300, size: "max" }));
  const property = fc.property(
    bodies,
    fc.array(fc.integer({ min: 1, max: 400 }), { minLength: 1 }),
    (bodies, sizes) => {
      const sent = [greeting, ...bodies.map(packet)];
      const [stream, splitter, received] = [Buffer.concat(sent), new PacketSplitter(), [] as Buffer[]];
      for (let at = 0, turn = 0; at < stream.length; at += sizes[turn++ % sizes.length]) {
        received.push(...splitter.push(stream.subarray(at, at + sizes[turn % sizes.length])));
      }
      expect(received.map((bytes) => bytes.toString("hex"))).toEqual(sent.map((bytes) => bytes.toString("hex")));
    },
  );
  fc.assert(property, { seed: 1 });
});

test("another kind of server, or an impossible length, is refused at once", () => {
  expect(() => new PacketSplitter().push(Buffer.from("HTTP/1.1 400".padEnd(128)))).toThrow(/not a Tarantool/);
  const endless = Buffer.concat([greeting, Buffer.of(0xce, 0xff, 0, 0, 0)]);
  expect(() => new PacketSplitter().push(endless)).toThrow(/impossible length/);
});

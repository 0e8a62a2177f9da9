import { createPrivateKey, createPublicKey, randomBytes } from "node:crypto";

/** CURVE keys as ZeroMQ writes them: 32 bytes in 40 characters of Z85. */
export interface KeyPair {
  readonly publicKey: string;
  readonly secretKey: string;
}

const Z85 = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#";
const PLACES = [4, 3, 2, 1, 0].map((power) => 85 ** power);
const KEY_BYTES = 32;

/** What precedes the 32 bytes of an X25519 secret key in PKCS #8. */
const PKCS8_PREFIX = Buffer.from("302e020100300506032b656e04220420", "hex");

export function encodeKey(bytes: Buffer): string {
  let text = "";
  for (let at = 0; at < bytes.length; at += 4) {
    for (const place of PLACES) text += Z85[Math.floor(bytes.readUInt32BE(at) / place) % 85];
  }
  return text;
}

function decodeKey(text: string): Buffer {
  const bytes = Buffer.alloc(KEY_BYTES);
  for (let word = 0; word < KEY_BYTES / 4; word++) {
    const value = PLACES.reduce((sum, place, digit) => sum + place * Z85.indexOf(text.charAt(word * 5 + digit)), 0);
    bytes.writeUInt32BE(value >>> 0, word * 4);
  }
  return bytes;
}

export function isKey(text: unknown): text is string {
  return typeof text === "string" && encodeKey(decodeKey(text)) === text;
}

export function keyPairOf(secretKey: string): KeyPair {
  const key = Buffer.concat([PKCS8_PREFIX, decodeKey(secretKey)]);
  const publicKey = createPublicKey(createPrivateKey({ key, format: "der", type: "pkcs8" }));
  return { publicKey: encodeKey(publicKey.export({ format: "der", type: "spki" }).subarray(-KEY_BYTES)), secretKey };
}

export function generateKeyPair(): KeyPair {
  return keyPairOf(encodeKey(randomBytes(KEY_BYTES)));
}

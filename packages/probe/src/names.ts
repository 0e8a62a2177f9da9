import { lockName } from "@flockwork/flock";

/** The name of one of our exchanges or queues. AMQP allows 255 bytes, and RabbitMQ strips line breaks. */
export function brokerName(kind: "probe" | "parked" | "return", of: string): string {
  return `flockwork.${kind}.${Buffer.byteLength(of) > 200 || /[\r\n]/.test(of) ? lockName(of) : of}`;
}

/** A queue of its own for each connection, since the broker may not have noticed that the last one is dead. */
export function memberQueue(member: string, connection: number): string {
  return `flockwork.member.${member}.${connection}`;
}

export function parseMemberQueue(queue: unknown): { member: string; connection: number } | undefined {
  const [, member, connection] = /^flockwork\.member\.([\w-]{1,64})\.(\d{1,9})$/.exec(String(queue)) ?? [];
  return member === undefined ? undefined : { member, connection: Number(connection) };
}

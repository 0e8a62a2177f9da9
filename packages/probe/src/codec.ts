import { BatchReader, BatchWriter, System } from "@flockwork/wire";
import { z } from "zod";
import type { FarmMessage } from "./core/messages.js";
import type { Mark } from "./core/settle.js";
import type { Holder, MemberInfo } from "./types.js";

/** `farmStatus` asks without becoming a member, so these two never reach the protocol's core. */
export type StatusMessage = { type: "status"; lock?: string } | { type: "report"; member: MemberInfo; locks: Holder[] };
export type WireMessage = FarmMessage | StatusMessage;

const lock = z.string().regex(/^[0-9a-f]{64}$/);
const name = z.string().min(1).max(128);
const discard = z.enum(["reject", "nack"]);
const after = z.object({ lock, run: name, member: name, copy: name.optional() });
const verdict = z.union([
  z.object({ action: z.literal("ack") }),
  z.object({ action: discard, requeue: z.boolean(), cause: z.string().optional() }),
]);
const receipt = z.object({ run: name, verdict: verdict.optional(), heir: name.optional() });

export const noteSchema = z.object({ key: z.string(), pid: z.number(), since: z.number() }).partial();

export const holderSchema = noteSchema.extend({
  state: z.enum(["claiming", "running", "outside"]),
  lock,
  host: z.string(),
  member: name.optional(),
  run: name.optional(),
  message: z.object({ digest: z.string(), live: z.boolean() }).optional(),
}) satisfies z.ZodType<Holder>;

export const markSchema = z.object({
  failures: z.number().int().nonnegative(),
  redelivered: z.boolean().optional(),
  deferred: z.boolean().optional(),
  after: after.optional(),
  stamp: z.enum(["any", "heir"]).optional(),
  notBefore: z.number().optional(),
  discard: discard.optional(),
}) satisfies z.ZodType<Mark>;

const memberInfo = z.object({ id: name, role: z.string(), host: z.string(), pid: z.number(), since: z.number() });

/** The header's message type, and the JSON body that follows it. */
const catalogue = {
  hello: { code: 16, body: z.object({ fresh: z.boolean() }) },
  probe: { code: 17, body: z.object({ lock, after: after.optional() }) },
  follow: { code: 18, body: z.object({ after }) },
  status: { code: 19, body: z.object({ lock: lock.optional() }) },
  free: { code: 32, body: undefined },
  held: { code: 33, body: z.object({ holder: holderSchema }) },
  receipt: { code: 34, body: z.object({ receipt }) },
  unknown: { code: 35, body: undefined },
  report: { code: 36, body: z.object({ member: memberInfo, locks: z.array(holderSchema) }) },
  ping: { code: 48, body: z.object({ sequence: z.number() }) },
  running: { code: 49, body: z.object({ span: holderSchema.extend({ until: z.number().optional() }) }) },
  ended: { code: 50, body: z.object({ receipt }) },
  goodbye: { code: 51, body: undefined },
  missed: { code: 52, body: undefined },
} satisfies Record<WireMessage["type"], { code: number; body: z.ZodType | undefined }>;

const byCode = new Map(Object.entries(catalogue).map(([type, { code, body }]) => [code, { type, body }]));

function frame(code: number, body?: object): Buffer {
  const bytes = body && Buffer.from(JSON.stringify(body));
  return new BatchWriter(32 + (bytes?.length ?? 0)).add({ system: System.lock, type: code }, bytes).finish();
}

/** Nearly every answer is this one. */
const FREE = frame(catalogue.free.code);

export function encode({ type, ...fields }: WireMessage): Buffer {
  return type === "free" ? FREE : frame(catalogue[type].code, catalogue[type].body && fields);
}

/** Throws unless the bytes are exactly one message of this version. */
export function decode(bytes: Buffer): WireMessage {
  if (bytes.equals(FREE)) return { type: "free" };
  const reader = new BatchReader(bytes);
  if (!reader.next() || reader.end !== bytes.length) throw new Error("not one header and body");
  const header = reader.header();
  const known = byCode.get(header.type);
  if (header.system !== System.lock || !known) throw new Error(`unknown type ${header.system}/${header.type}`);
  if (header.error || header.dataError) throw new Error("the header reports an error");
  const { type, body } = known;
  const text = bytes.toString("utf8", reader.bodyAt);
  if (!body && text) throw new Error(`"${type}" has no body`);
  const parsed = body?.safeParse(JSON.parse(text));
  if (parsed?.error) throw new Error(`the body of "${type}" is wrong at "${parsed.error.issues[0]?.path.join(".")}"`);
  return { ...parsed?.data, type } as WireMessage;
}

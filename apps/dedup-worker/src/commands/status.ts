import { farmStatus } from "@flockwork/probe";
import { namedKey } from "../message/key.js";
import type { Invocation } from "../settings/command-line.js";
import { farmOf, readSettings } from "../settings/settings.js";
import { statusTables } from "../status-text.js";

export async function main(invocation: Invocation): Promise<number> {
  const settings = readSettings(invocation);
  const [key] = invocation.operands.map(namedKey);
  const status = await farmStatus({ ...farmOf(settings), key });
  const text = settings.json ? JSON.stringify(status, null, 2) : statusTables(status, Date.now());
  // A pager may take its time, and `head` may leave early.
  await new Promise((done) => process.stdout.write(`${text}\n`, done));
  return 0;
}

import type { FarmStatus, Holder } from "@flockwork/probe";

/** Keys and host names are other people's text, and must not reach a terminal as control codes. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (char) => `\\x${char.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

export function describeHolder(holder: Holder | undefined): string {
  if (!holder) return "a member that gave no clear answer";
  const pid = holder.pid === undefined ? "a program" : `pid ${holder.pid}`;
  return `${pid} on ${printable(holder.host)}${holder.since === undefined ? "" : ` since ${isoTime(holder.since)}`}`;
}

export function statusTables({ members, locks, unreadable }: FarmStatus, now: number): string {
  const since = (time: number | undefined): string[] =>
    time === undefined ? ["-", "-"] : [isoTime(time), age(now - time)];
  const memberRows = members.map(({ role, host, pid, since: time }) => [role, host, String(pid), ...since(time)]);
  const lockRows = locks.map(({ key, lock, state, host, pid, since: time }) => [
    key ?? `(lock ${lock.slice(0, 12)})`,
    state,
    host,
    String(pid ?? "-"),
    ...since(time),
  ]);
  return [
    members.length > 0 ? table(["MEMBER", "HOST", "PID", "SINCE", "FOR"], memberRows) : "No member answered.",
    locks.length > 0 ? table(["KEY", "STATE", "HOST", "PID", "SINCE", "FOR"], lockRows) : "Nothing is running.",
    ...(unreadable > 0 ? [`${unreadable} more gave an answer that this version cannot read.`] : []),
  ].join("\n\n");
}

function table(heading: readonly string[], body: readonly string[][]): string {
  const rows = [heading, ...body].map((row) => row.map(printable));
  const widths = heading.map((_, column) => rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0));
  const line = (row: string[]): string => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join("  ");
  return rows.map((row) => line(row).trimEnd()).join("\n");
}

function isoTime(ms: number): string {
  return new Date(ms).toJSON()?.replace(/\.\d+/, "") ?? "-";
}

function age(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const minutes = Math.floor(seconds / 60);
  if (minutes === 0) return `${seconds}s`;
  return minutes < 60 ? `${minutes}m ${seconds % 60}s` : `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
}

import { element } from "./dom.js";

export const NONE = "–";

const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;
const relative = new Intl.RelativeTimeFormat("en");

export function count(value: number): string {
  return value.toLocaleString("en", { maximumFractionDigits: value < 10 ? 1 : 0 });
}

export function plural(value: number, one: string, many = `${one}s`): string {
  return `${count(value)} ${value === 1 ? one : many}`;
}

export function percent(share: number | undefined): string {
  return share === undefined ? NONE : share.toLocaleString("en", { style: "percent", maximumFractionDigits: 1 });
}

export function bytes(size: number): string {
  const power = Math.min(3, Math.floor(Math.log2(Math.max(size, 1)) / 10));
  return `${count(size / 1024 ** power)} ${["B", "KB", "MB", "GB"][power]}`;
}

/** Such as "3 minutes ago", with the exact time as its tooltip. */
export function when(at: number, now: number): HTMLElement {
  const [unit, unitMs] = UNITS.find(([, ms]) => Math.abs(at - now) >= 2 * ms) ?? ["second", 1000];
  const node = element("time", "", relative.format(Math.round((at - now) / unitMs) || (at > now ? 0 : -0), unit));
  node.title = new Date(at).toISOString();
  return node;
}

/** Indents JSON without parsing it, since parsing would round long integers. */
export function indentJson(json: string): string {
  let depth = 0;
  const newline = (step: number): string => {
    depth += step;
    return `\n${"  ".repeat(Math.min(depth, 40))}`;
  };
  return json.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|\{\s*\}|\[\s*\]|[{}[\],:]|\s+/g, (token) => {
    if (token === "{" || token === "[") return token + newline(1);
    if (token === "}" || token === "]") return newline(-1) + token;
    if (token === ",") return token + newline(0);
    return token === ":" ? ": " : token.trim();
  });
}

import type { StatusView } from "../src/admin/views.js";
import { changeButton } from "./actions.js";
import { post } from "./api.js";
import { badge, buttons, byId, code, element, patch, table } from "./dom.js";
import { bytes, count, NONE, percent, plural } from "./format.js";
import { ratesOf, type Sample, WINDOW_MS } from "./history.js";

const SVG = "http://www.w3.org/2000/svg";
const ROLE_TONES = { leader: "good", follower: "", unreachable: "bad" } as const;
/** A queue this full is about to refuse requests. */
const ALARM_SHARE = 0.8;
const RECENT_SAMPLES = 15;

let samples: Sample[] = [];

export function showStatus(status: StatusView): void {
  const at = performance.now();
  samples = [...samples.filter((sample) => sample.at > at - WINDOW_MS), { at, status }];
  patch(byId("health"), health(status));
  patch(byId("tiles"), ...tiles(status));
  patch(byId("types"), types(status));
  patch(byId("nodes"), nodes(status));
  const { rows } = status;
  const totals = rows && [
    plural(rows.sessions, "session"),
    plural(rows.entries, "entry", "entries"),
    plural(rows.devices, "device"),
    plural(rows.copies, "cached copy", "cached copies"),
  ];
  patch(byId("rows"), new Text(totals?.join(" · ") ?? "No leader is within reach."));
}

function health(status: StatusView): HTMLElement {
  if (!status.rows) return badge("Store unavailable", "bad");
  if (status.workers === 0) return badge("No workers", "bad");
  if (isFilling(status)) return badge("Queue nearly full", "bad");
  if (status.nodes.some((node) => node.role === "unreachable" || node.problem)) return badge("Store degraded", "warn");
  if (ratesOf(samples.slice(-RECENT_SAMPLES)).failures > 0) return badge("Backend failing", "warn");
  return badge("Healthy", "good");
}

function isFilling({ queueDepth, queueSize }: StatusView): boolean {
  return queueDepth >= queueSize * ALARM_SHARE;
}

function tiles(status: StatusView): HTMLElement[] {
  const steps = samples.map((_, i) => ratesOf(samples.slice(Math.max(0, i - 1), i + 1)));
  const depths = samples.map((sample) => sample.status.queueDepth);
  const busy = samples.map((sample) => sample.status.busyWorkers);
  const hitRates = steps.map((step) => step.hitRate);
  const readRates = steps.map((step) => step.readsPerSecond);
  const { hitRate } = ratesOf(samples);
  const hitRateNote = hitRate === undefined ? "since the store started" : "last minute, all instances";
  const queue = tile("Queue depth", count(status.queueDepth), `of ${count(status.queueSize)}, this instance`, depths);
  queue.classList.toggle("alarm", isFilling(status));
  return [
    queue,
    tile("Busy workers", count(status.busyWorkers), `of ${count(status.workers)}, this instance`, busy),
    tile("Hit rate", percent(hitRate ?? status.hitRate ?? undefined), hitRateNote, hitRates),
    tile("Client data reads", perSecond(readRates.at(-1)), "a second, all instances", readRates),
  ];
}

function tile(title: string, value: string, note: string, values: (number | undefined)[]): HTMLElement {
  const texts = [element("h2", "", title), element("strong", "", value), element("p", "muted", note)];
  return element("div", "card", ...texts, sparkline(values));
}

/** One value for each sample, from zero up to the largest. The line breaks where there is none. */
function sparkline(values: (number | undefined)[]): SVGElement {
  const top = Math.max(1, ...values.map((value) => value ?? 0));
  const now = samples.at(-1)?.at ?? 0;
  const steps = values.map((value, i) => {
    if (value === undefined) return "";
    const point = `${100 - (100 * (now - (samples[i] as Sample).at)) / WINDOW_MS} ${100 - (100 * value) / top}`;
    return values[i - 1] === undefined ? `M${point}h0` : `L${point}`;
  });
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 100 100");
  svg.setAttribute("preserveAspectRatio", "none");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", steps.join(""));
  return svg;
}

function perSecond(rate: number | undefined): string {
  return rate === undefined ? NONE : count(rate);
}

function types(status: StatusView): HTMLElement {
  const rows = (status.types ?? []).map(({ type, fetching }) => {
    const { hitRate, readsPerSecond, failures } = ratesOf(samples, type);
    const invalidate = changeButton({
      label: "Invalidate for all",
      question: `Invalidate ${type} for every client?`,
      consequence: "Each client's next read of it goes to the backend, so expect a burst of backend calls.",
      apply: () => post("invalidate-type", { type }).then(() => `Invalidated ${type} for every client.`),
    });
    const failed = failures > 0 ? badge(count(failures), "bad") : "0";
    return [code(type), percent(hitRate), perSecond(readsPerSecond), count(fetching), failed, buttons(invalidate)];
  });
  const whenEmpty = status.types ? "Nothing has been fetched yet." : "Unknown while the store is unavailable.";
  return table(["Type", "Hit rate", "Reads/s", "Fetching", "Failed", ""], rows, whenEmpty);
}

function nodes(status: StatusView): HTMLElement {
  const rows = status.nodes.map((node) => {
    const known = (text: string): string => (node.role === "unreachable" ? NONE : text);
    return [
      element("div", "", code(node.address), element("p", "error", node.problem ?? "")),
      badge(node.inUse ? `${node.role}, in use` : node.role, ROLE_TONES[node.role]),
      known(node.term ? String(node.term) : NONE),
      node.role === "follower" ? `${count(node.lagSeconds * 1000)} ms` : NONE,
      known(`${bytes(node.memoryUsedBytes)} of ${bytes(node.memoryLimitBytes)}`),
    ];
  });
  return table(["Node", "Role", "Term", "Lag", "Memory"], rows, "No nodes are configured.");
}

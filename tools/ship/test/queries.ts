import { parser } from "@prometheus-io/lezer-promql";
import { alerts, dashboards } from "./monitoring-files.js";

/** Every query of the alerts and dashboards, with Grafana's variables filled in, and the text that shows its labels. */
export const queries = [
  ...alerts.map(({ alert, expr, annotations }) => ({ name: alert, expr, text: annotations.summary, isPanel: false })),
  ...dashboards.flatMap(({ title: app, panels }) =>
    panels.flatMap(({ title, targets = [] }) =>
      targets.map(({ refId, expr, legendFormat = "" }) => ({
        name: `${app}, ${title} ${refId}`,
        expr: expr.replaceAll("$instance", ".+").replaceAll(/\$__(rate_interval|range)/g, "5m"),
        text: legendFormat,
        isPanel: true,
      })),
    ),
  ),
];

function nodes(expr, type) {
  const found = [];
  parser
    .parse(expr)
    .iterate({ enter: ({ name, from, to }) => void (name === type && found.push(expr.slice(from, to))) });
  return found;
}

/** What Prometheus does not know of a query: selectors that match nothing, labels that no series has, empty panels. */
export async function unknownTo(prometheus, { expr, text, isPanel }) {
  const api = async (path, params) => {
    const answer = await (await fetch(`${prometheus}/api/v1/${path}?${new URLSearchParams(params)}`)).json();
    if (answer.status !== "success") throw new Error(answer.error);
    return answer.data;
  };
  const unknown = [];
  const labels = new Set();
  for (const selector of nodes(expr, "VectorSelector")) {
    const series = await api("series", { "match[]": selector });
    if (series.length === 0) unknown.push(selector);
    for (const label of series.flatMap(Object.keys)) labels.add(label);
    for (const [, label, values] of selector.matchAll(/(\w+)[=!]~"(\w+(?:\|\w+)+)"/g)) {
      const known = await api(`label/${label}/values`, { "match[]": selector.replace(/\{.*/s, "") });
      unknown.push(...values.split("|").filter((value) => !known.includes(value)));
    }
  }
  const shown = [...text.matchAll(/\{\{(?: \$labels\.)?(\w+) ?\}\}/g)].map(([, label]) => label);
  unknown.push(...[...nodes(expr, "LabelName"), ...shown].filter((label) => !labels.has(label)));
  const { result } = await api("query", { query: expr });
  if (isPanel && !result.some(({ metric }) => shown.every((label) => label in metric))) unknown.push("no data");
  return unknown;
}

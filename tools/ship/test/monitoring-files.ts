import { parse } from "yaml";
import { read } from "./published.js";

export const alerts = parse(read("infra/prometheus/alerts.yml")).groups.flatMap(({ rules }) => rules);

export const dashboards = ["dedup-worker", "cache-service"].map((app) =>
  JSON.parse(read(`infra/grafana/dashboards/${app}.json`)),
);

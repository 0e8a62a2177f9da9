import { formatAddress, type HttpOptions, type HttpServer, SettingsError, serveHttp } from "@flockwork/service-kit";
import type { Settings } from "./settings/settings.js";

/** A free port, so that any number of workers can share a host. */
const privateAddress = { host: "127.0.0.1", port: 0 };
/** Where rabbitmq-cli-consumer listens. */
const classicAddress = { host: "", port: 9566 };

/** Serves metrics and health. `/healthz` never depends on the broker, or an outage would get running jobs killed. */
export async function serveEndpoints(
  settings: Settings,
  parts: Pick<HttpOptions, "logger" | "registry" | "whyUnready">,
): Promise<HttpServer> {
  const address = settings["web.listen-address"] ?? (settings.metrics ? classicAddress : privateAddress);
  const server = await serveHttp({ ...parts, address, metricsPath: settings["web.telemetry-path"] }).catch((error) => {
    throw new SettingsError(`--web.listen-address: ${error.message}`);
  });
  const host = server.address.host || "0.0.0.0";
  parts.logger.info(`metrics and health at http://${formatAddress({ ...server.address, host })}`);
  return server;
}

export { type Address, formatAddress, isLoopback } from "./address.js";
export { type HttpOptions, type HttpServer, type Route, serveHttp } from "./http.js";
export { createLogger, type Logger, type LoggerOptions, logLevel } from "./logger.js";
export { createRegistry } from "./metrics.js";
export { address, duration, flag, integer, list, parseSettings, SettingsError } from "./settings.js";
export { type Shutdown, shutdownSignals } from "./shutdown.js";

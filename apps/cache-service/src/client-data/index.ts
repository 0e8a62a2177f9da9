export { ClientData, type ClientDataOptions } from "./client-data.js";
export { loadSources, type Sources } from "./load-sources.js";

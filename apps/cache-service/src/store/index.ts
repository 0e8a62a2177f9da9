export { addStoreCommands } from "./commands.js";
export { type OpenStore, openStore } from "./open.js";
export { type StoreSettings, storeNodeSettings, storeSettings } from "./settings.js";
export { type Deadline, type NodeStatus, type Procedure, type Store, StoreError } from "./store.js";

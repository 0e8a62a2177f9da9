export { type Child, type Exit, type Result, run, type StartOptions, start, stopAll } from "./child.js";
export { freePort, untilListening } from "./ports.js";
export { cpuMs, isRunning, memoryBytes } from "./processes.js";
export { find, need, type Program } from "./programs.js";
export { startProxy, type TcpProxy } from "./proxy.js";
export { type Rabbit, type RabbitOptions, startRabbit } from "./rabbit.js";
export { bin, readmeExample, repositoryRoot } from "./repository.js";
export { tempDir } from "./temp-dir.js";
export { until } from "./until.js";

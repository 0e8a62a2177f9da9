import { EventEmitter } from "node:events";
import { type Child, start } from "@flockwork/testkit";

export interface ServiceSpec {
  readonly name: string;
  readonly command: readonly string[];
  readonly env?: NodeJS.ProcessEnv;
  /** The directories whose change calls for a restart, from the repository's root. */
  readonly sources: readonly string[];
  readonly ready: (child: Child) => Promise<void>;
}

/** One line of a service's output. One that is not JSON becomes a record with only a message. */
export interface LogRecord {
  readonly message: string;
  readonly [field: string]: unknown;
}

/** One process of the stack, which keeps its settings and ports across restarts. */
export class Service extends EventEmitter<{ log: [LogRecord] }> {
  #child: Child | undefined;

  constructor(readonly spec: ServiceSpec) {
    super();
  }

  async start(): Promise<void> {
    const { command, env, ready } = this.spec;
    const onLine = (line: string): void => {
      this.emit("log", line.startsWith('{"log.level"') ? JSON.parse(line) : { message: line });
    };
    const child = start(command, { env, onLine });
    this.#child = child;
    await ready(child);
    void child.exited.then(({ code, signal }) => {
      if (this.#child === child) this.emit("log", { "log.level": "error", message: `exited with ${code ?? signal}` });
    });
  }

  async stop(): Promise<void> {
    const child = this.#child;
    this.#child = undefined;
    await child?.stop(5000);
  }
}

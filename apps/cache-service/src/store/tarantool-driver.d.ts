/** The package ships no types. These are the parts that connection.ts uses, some of them internal to version 3.1.0. */
declare module "tarantool-driver" {
  import type { EventEmitter } from "node:events";
  import type { Socket } from "node:net";

  export interface Settle {
    resolve(value: unknown): void;
    reject(error: unknown): void;
  }

  export default class Driver extends EventEmitter {
    constructor(options: Record<string, unknown>);
    connector: { connect(callback: (error: Error | null, socket: Socket) => void): void };
    /** Resolves after the greeting and the login. */
    connect(): Promise<void>;
    call(name: string, ...args: unknown[]): Promise<unknown>;
    /** Where `call` hands over the request that it has encoded, before it returns. */
    sendCommand(command: [code: number, sync: number, settle: Settle], request: Buffer): void;
  }
}

import { Encoder } from "@msgpack/msgpack";
import type { Cluster } from "./cluster.js";
import { asText } from "./connection.js";
import { type Deadline, type Procedure, StoreError } from "./store.js";

const MAX_CALLS = 256;
const MAX_ARGUMENT_BYTES = 4 * 1024 * 1024;
/** A call shares a batch whose deadline is up to this much before its own. */
const DEADLINE_SLACK_MS = 50;

const encoder = new Encoder();

type AnyProcedure = Pick<Procedure<never, never>, "name" | "bytesAt">;

interface Call {
  procedure: AnyProcedure;
  args: unknown[];
  resolve(values: unknown[]): void;
  reject(error: unknown): void;
}

interface Batch {
  calls: Call[];
  argumentBytes: number;
  deadline: Deadline;
}

/** Gathers the procedure calls of one turn of the event loop into batches. See lua/flockwork/procedures.lua. */
export class Calls {
  private open: Batch | undefined;

  constructor(private readonly cluster: Cluster) {}

  call(procedure: AnyProcedure, args: unknown[], deadline: Deadline): Promise<unknown[]> {
    const batch = this.open && hasRoom(this.open, deadline) ? this.open : this.begin(deadline);
    for (const arg of args) if (arg instanceof Uint8Array) batch.argumentBytes += arg.length;
    return new Promise((resolve, reject) => batch.calls.push({ procedure, args, resolve, reject }));
  }

  async wait(procedure: AnyProcedure, args: unknown[], deadline: Deadline): Promise<unknown[]> {
    const call = encoder.encode([procedure.name, ...args]);
    const { reply } = await this.cluster.send("flockwork_wait", "", asBuffer(call), deadline, false);
    return new Promise((resolve, reject) => settle({ procedure, args, resolve, reject }, reply as unknown[]));
  }

  private begin(deadline: Deadline): Batch {
    const batch: Batch = { calls: [], argumentBytes: 0, deadline };
    this.open = batch;
    setImmediate(() => {
      if (this.open === batch) this.open = undefined;
      void this.send(batch);
    });
    return batch;
  }

  private async send({ calls, deadline }: Batch): Promise<void> {
    try {
      while (calls.length > 0) {
        const encoded = encoder.encode(calls.map(({ procedure, args }) => [procedure.name, ...args]));
        const { done, reply } = await this.cluster.send("flockwork_call", "", asBuffer(encoded), deadline);
        for (const [index, call] of calls.splice(0, done).entries()) settle(call, (reply as unknown[][])[index] ?? []);
      }
    } catch (error) {
      const failure = error instanceof StoreError ? error : new StoreError("failed", String(error), { cause: error });
      for (const call of calls) call.reject(failure);
    }
  }
}

function hasRoom(batch: Batch, deadline: Deadline): boolean {
  const slackMs = deadline - batch.deadline;
  const full = batch.calls.length >= MAX_CALLS || batch.argumentBytes >= MAX_ARGUMENT_BYTES;
  return !full && slackMs >= 0 && slackMs <= DEADLINE_SLACK_MS;
}

/** The driver encodes any other Uint8Array as a map. */
function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

function settle({ procedure, resolve, reject }: Call, [status, ...values]: unknown[]): void {
  const outcome = String(status);
  if (outcome === "ok") resolve(values.map((value, at) => (procedure.bytesAt?.includes(at) ? value : asText(value))));
  else if (outcome === "full") reject(new StoreError("full", "the store's disk takes no writes"));
  else reject(new StoreError("failed", `${procedure.name} failed: ${values[0]}`));
}

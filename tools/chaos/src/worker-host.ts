import { join } from "node:path";
import { bin, type Child, start, startProxy, type TcpProxy } from "@flockwork/testkit";

export const queue = "chaos";

/** A worker at its default settings, with its own lock directory and link to the broker. It is started again when it ends. */
export class Host {
  /** Each time that the worker ended without being told to. */
  readonly surprises: string[] = [];
  readonly name: string;
  readonly #proxy: TcpProxy;
  readonly #args: readonly string[];
  #worker: Child;
  #signalled = false;
  #closed = false;

  static async start(name: string, brokerPort: number, dir: string, command: string): Promise<Host> {
    const proxy = await startProxy(brokerPort);
    const args = ["-u", `amqp://127.0.0.1:${proxy.port}`, "-q", queue, "-e", command, "--lock-dir", join(dir, name)];
    const host = new Host(name, proxy, [...args, "--concurrency", "3"]);
    await host.#worker.waitFor(/Waiting for messages/);
    return host;
  }

  private constructor(name: string, proxy: TcpProxy, args: readonly string[]) {
    this.name = name;
    this.#proxy = proxy;
    this.#args = args;
    this.#worker = this.#launch();
  }

  restart(signal: NodeJS.Signals): void {
    this.#signalled = true;
    this.#worker.kill(signal);
  }

  dropConnections(): void {
    this.#proxy.drop();
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#worker.stop();
    await this.#proxy.close();
  }

  #launch(): Child {
    const worker = start([...bin("dedup-worker"), ...this.#args]);
    void worker.exited.then(({ code }) => {
      if (this.#closed) return;
      if (code || !this.#signalled)
        this.surprises.push(`${this.name} exited with ${code}: ${worker.output.slice(-500)}`);
      this.#signalled = false;
      this.#worker = this.#launch();
    });
    return worker;
  }
}

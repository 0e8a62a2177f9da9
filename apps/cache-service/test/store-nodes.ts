import { writeFileSync } from "node:fs";
import { connect as dial } from "node:net";
import { join } from "node:path";
import { createLogger, parseSettings } from "@flockwork/service-kit";
import { bin, type Child, freePort, need, repositoryRoot, start, tempDir, until } from "@flockwork/testkit";
import { z } from "zod";
import { type OpenStore, openStore, storeSettings } from "../src/store/index.js";

/** One `cache-service store`, which can be stopped and started again on the same port and data. */
export class StoreNode {
  child!: Child;
  readonly address: string;

  constructor(
    readonly port: number,
    public env: NodeJS.ProcessEnv = {},
    public dataDir = tempDir("store"),
  ) {
    this.address = `127.0.0.1:${port}`;
  }

  /** Does not wait for it, since a node of a new set waits for its peers. */
  launch(): this {
    const env = { STORE_LISTEN: this.address, STORE_DATA_DIR: this.dataDir, ...this.env };
    this.child = start([...bin("cache-service"), "store"], { env });
    return this;
  }

  async start(): Promise<this> {
    await this.launch().child.waitFor(/the store is listening/, 60_000);
    return this;
  }

  /** Starts it as a read-only replica, on plain asynchronous replication, which any Tarantool can do. */
  async startAsReplicaOf(source: StoreNode): Promise<void> {
    const script = join(this.dataDir, "replica.lua");
    const init = join(repositoryRoot, "apps/cache-service/lua/init.lua");
    writeFileSync(
      script,
      `local configure = box.cfg
      box.cfg = function(options)
        options.replication, options.read_only, box.cfg = '${source.address}', true, configure
        configure(options)
      end
      dofile('${init}')
      require('flockwork.role').prepared_term = 0`,
    );
    const env = { STORE_LISTEN: this.address, STORE_DATA_DIR: this.dataDir };
    this.child = start([await need("tarantool"), script], { env });
    await this.child.waitFor(/the store is listening/);
  }

  async stop(): Promise<void> {
    await this.child.stop();
  }

  async kill(): Promise<void> {
    this.child.killGroup("SIGKILL");
    await this.child.exited;
  }

  freeze(): void {
    this.child.killGroup("SIGSTOP");
  }

  thaw(): void {
    this.child.killGroup("SIGCONT");
  }

  /** Runs the body of a Lua function as the administrator, and resolves with its first result. */
  // biome-ignore lint/suspicious/noExplicitAny: whatever the test's own Lua returns
  async lua(code: string): Promise<any> {
    const run = `loadstring(('${Buffer.from(code).toString("hex")}'):fromhex())()`;
    const socket = dial(join(this.dataDir, "console.sock")).setEncoding("utf8");
    socket.write(`return 'x' .. require('json').encode({ (${run}) }):hex() .. 'x'\n`);
    let output = "";
    for await (const text of socket) {
      output += text;
      if (output.endsWith("...\n")) break;
    }
    const hex = output.match(/- x([0-9a-f]+)x/)?.[1];
    if (!hex) throw new Error(`Lua failed: ${output}`);
    return JSON.parse(Buffer.from(hex, "hex").toString())[0];
  }

  /** While this is on, no file of the store can grow. */
  async fillDisk(full: boolean): Promise<void> {
    await this.lua(`
      local ffi = require('ffi')
      pcall(ffi.cdef, 'void *sysv_signal(int, intptr_t); int prlimit64(int, int, const int64_t *, void *);')
      local SIGXFSZ, SIG_IGN, RLIMIT_FSIZE = 25, 1, 1
      ffi.C.sysv_signal(SIGXFSZ, SIG_IGN)
      assert(ffi.C.prlimit64(0, RLIMIT_FSIZE, ffi.new('int64_t[2]', ${full ? 0 : -1}, -1), nil) == 0)`);
  }
}

export async function startStoreNode(env: NodeJS.ProcessEnv = {}): Promise<StoreNode> {
  await need("tarantool");
  return new StoreNode(await freePort(), env).start();
}

/** A store in this process, as a service has it. Resolves once it has found the leader, unless told not to wait. */
export async function connect(nodes: { port: number }[], env = {}, waitForLeader = true): Promise<OpenStore> {
  const STORE_NODES = nodes.map(({ port }) => `127.0.0.1:${port}`).join();
  const settings = parseSettings(z.object(storeSettings), { STORE_NODES, ...env });
  const logger = createLogger({ service: "test", level: "silent" });
  const store = await openStore({ settings, loopbackOnly: false, logger });
  if (waitForLeader) await until("a leader", () => store.ready);
  return store;
}

import { randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { type Child, run, start } from "./child.js";
import { freePort, untilListening } from "./ports.js";
import { need } from "./programs.js";
import { tempDir } from "./temp-dir.js";

export interface RabbitOptions {
  /** More lines for rabbitmq.conf, such as `{ consumer_timeout: 1000 }`. */
  readonly config?: Readonly<Record<string, string | number | boolean>>;
  /** The text of advanced.config, such as `[{rabbit, [{channel_tick_interval, 200}]}].` */
  readonly advancedConfig?: string;
  readonly plugins?: readonly string[];
}

/** A RabbitMQ of our own, with its own ports, directory and port mapper, on loopback alone. */
export interface Rabbit {
  /** With the `guest` login. */
  readonly url: string;
  readonly port: number;
  /** Such as `3.10.8`. */
  readonly version: string;
  /** The broker's process, which changes with each start. */
  readonly child: Child;
  /** Runs rabbitmqctl, which costs about a second, and resolves with what it printed. */
  ctl(...args: string[]): Promise<string>;
  /** Evaluates an Erlang expression in the broker. */
  eval(expression: string): Promise<string>;
  /** Makes a virtual host that `guest` may use, and resolves with its URL. */
  addVhost(name: string): Promise<string>;
  /** Takes the broker down and keeps its data and ports. SIGKILL makes that a crash. */
  halt(signal?: NodeJS.Signals): Promise<void>;
  /** Brings it back after `halt`. */
  boot(): Promise<void>;
  restart(signal?: NodeJS.Signals): Promise<void>;
  /** Ends it for good. */
  stop(): Promise<void>;
}

export async function startRabbit(options: RabbitOptions = {}): Promise<Rabbit> {
  const server = await need("rabbitmq");
  const port = await freePort();
  const env = await prepare(dirname(server), port, options);
  // Left to itself, Erlang would start a port mapper that outlives the broker.
  const mapper = start(["epmd"], { env });
  await untilListening(mapper, Number(env.ERL_EPMD_PORT));

  const launch = async (): Promise<Child> => {
    const broker = start([server], { env, cwd: env.HOME });
    await broker.waitFor(/Server startup complete/, 110_000);
    return broker;
  };
  let child = await launch();
  const url = `amqp://guest:guest@127.0.0.1:${port}`;
  const rabbit: Rabbit = {
    url,
    port,
    version: child.output.match(/RabbitMQ (\d+\.\d+\.\d+)/)?.[1] ?? "unknown",
    get child(): Child {
      return child;
    },
    async ctl(...args: string[]): Promise<string> {
      const { code, stdout, stderr } = await run([join(dirname(server), "rabbitmqctl"), "-q", ...args], { env });
      if (code !== 0) throw new Error(`rabbitmqctl ${args[0]} failed: ${stderr}${stdout}`);
      return stdout.trim();
    },
    eval: (expression) => rabbit.ctl("eval", expression),
    async addVhost(name: string): Promise<string> {
      await rabbit.ctl("add_vhost", name);
      await rabbit.ctl("set_permissions", "-p", name, "guest", ".*", ".*", ".*");
      return `${url}/${encodeURIComponent(name)}`;
    },
    async halt(signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
      if (signal === "SIGKILL") child.killGroup();
      await child.stop(30_000);
    },
    async boot(): Promise<void> {
      child = await launch();
    },
    async restart(signal?: NodeJS.Signals): Promise<void> {
      await rabbit.halt(signal);
      await rabbit.boot();
    },
    async stop(): Promise<void> {
      await rabbit.halt("SIGKILL");
      await mapper.stop();
    },
  };
  return rabbit;
}

/** Writes the broker's files, and returns the environment that keeps it and its tools away from the system's. */
async function prepare(binDir: string, port: number, options: RabbitOptions): Promise<NodeJS.ProcessEnv> {
  const home = tempDir("rabbitmq");
  const file = (name: string, text: string): string => {
    writeFileSync(join(home, name), text, { mode: 0o600 });
    return join(home, name);
  };
  const config = { "listeners.tcp.1": `127.0.0.1:${port}`, "log.console": true, "log.file": false, ...options.config };
  const loopbackOnly = "-kernel inet_dist_use_interface {127,0,0,1}";
  file(".erlang.cookie", randomBytes(24).toString("hex"));
  return {
    HOME: home,
    PATH: binDir + delimiter + process.env.PATH,
    LC_ALL: "C.UTF-8",
    ERL_EPMD_ADDRESS: "127.0.0.1",
    ERL_EPMD_PORT: String(await freePort()),
    RABBITMQ_DIST_PORT: String(await freePort()),
    RABBITMQ_NODENAME: `rabbit${port}@localhost`,
    RABBITMQ_CONF_ENV_FILE: file("rabbitmq-env.conf", ""),
    RABBITMQ_CONFIG_FILE: file(
      "rabbitmq.conf",
      Object.entries(config)
        .map(([key, value]) => `${key} = ${value}\n`)
        .join(""),
    ),
    RABBITMQ_ADVANCED_CONFIG_FILE: file("advanced.config", options.advancedConfig ?? "[]."),
    RABBITMQ_ENABLED_PLUGINS_FILE: file("enabled_plugins", `[${options.plugins?.join() ?? ""}].`),
    RABBITMQ_MNESIA_BASE: join(home, "data"),
    RABBITMQ_LOG_BASE: join(home, "log"),
    // With this set, the start script becomes the broker, so a signal reaches the broker itself.
    RABBITMQ_ALLOW_INPUT: "true",
    RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS: `-noinput -start_epmd false +stbt u ${loopbackOnly}`,
    RABBITMQ_CTL_ERL_ARGS: `+sbwt none +sbwtdcpu none +sbwtdio none -start_epmd false ${loopbackOnly}`,
  };
}

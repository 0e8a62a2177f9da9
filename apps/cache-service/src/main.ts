import "./heap.js";
import { createRequire } from "node:module";
import { createLogger, SettingsError, shutdownSignals } from "@flockwork/service-kit";
import { generateKeyPair } from "@flockwork/wire";
import { Command } from "commander";
import { settingsHelp } from "./help.js";
import { commandSettings, type Role, readSettings } from "./settings.js";
import { addStoreCommands, storeNodeSettings } from "./store/index.js";

const { env } = process;
const { version } = createRequire(import.meta.url)("../package.json");

function runs(role: Role, command: Command): Command {
  return command.addHelpText("after", settingsHelp(commandSettings[role])).action(async () => {
    const settings = readSettings(role, env);
    const shutdown = shutdownSignals();
    const logger = createLogger({ service: "cache-service", level: settings.CACHE_LOG_LEVEL });
    // Loaded only now, so that the other commands start fast and stay small.
    const { runService, LINGER_MS } = await import("./service.js");
    await runService({ role, settings, env, logger, shutdown });
    // Only an exit that comes by itself waits for ZeroMQ to send the last replies. A source module may hold connections
    // that keep it from coming.
    setTimeout(() => process.exit(), LINGER_MS).unref();
  });
}

function keygen({ json }: { json?: boolean }): void {
  const service = generateKeyPair();
  const client = generateKeyPair();
  const text = `# For every cache-service process. Add further clients' public keys to the list, separated by commas.
CACHE_SECRET_KEY='${service.secretKey}'
CACHE_CLIENT_KEYS='${client.publicKey}'
# For the front server: new CacheClient({ curve: { serverKey, secretKey } })
CACHE_SERVER_KEY='${service.publicKey}'
CACHE_CLIENT_SECRET_KEY='${client.secretKey}'`;
  console.log(json ? JSON.stringify({ service, client }) : text);
}

const program = new Command("cache-service").version(version).showHelpAfterError("See --help.");
runs("serve", program).description(
  "Sessions and pre-warmed client data in Tarantool, behind ZeroMQ.\nWithout a command: broker and workers in one process.",
);
runs("broker", program.command("broker").description("queue clients' requests for worker processes"));
runs("worker", program.command("worker").description("work for the broker at CACHE_BROKER"));
const store = addStoreCommands(program, env).addHelpText("after", settingsHelp(storeNodeSettings));
program
  .command("keygen")
  .description("print new CURVE keys for a service and one client")
  .option("--json", "print JSON")
  .action(keygen);

// These two also run without a subcommand, so Commander would call a misspelt one "too many arguments".
for (const parent of [program, store]) {
  parent.allowExcessArguments().hook("preAction", (_, chosen) => {
    if (chosen === parent && parent.args.length > 0) parent.error(`error: unknown command '${parent.args[0]}'`);
  });
}

await program.parseAsync().catch((error: unknown) => {
  if (!(error instanceof SettingsError)) throw error;
  console.error(error.message);
  process.exit(2);
});

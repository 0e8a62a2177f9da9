import { createSecureContext } from "node:tls";
import type { BrokerOptions, FarmOptions } from "@flockwork/probe";
import { parseSettings, SettingsError } from "@flockwork/service-kit/settings";
import type { Given, Invocation } from "./command-line.js";
import { type Flag, type FlagName, flags } from "./flags.js";
import { type Ini, parseIni } from "./ini.js";
import { file, type Values, values } from "./values.js";

/** Every setting, checked. What only an INI file can say is under `ini`. */
export interface Settings extends Values {
  readonly ini: Ini;
  /** Inside a job the default URL is only a guess, and a wrong one would send or lock where nobody looks. */
  readonly urlIsMissing: boolean;
}

const iniTwins = {
  "queue-name": "rabbitmq.queue",
  "strict-exit-code": "rabbitmq.stricfailure",
  "no-declare": "queuesettings.nodeclare",
  verbose: "logs.verbose",
  "no-datetime": "logs.nodatetime",
} as const satisfies Partial<Record<FlagName, keyof Ini>>;

/** A flag beats its variable, which beats the INI file, which beats the default. */
export function readSettings({ given, env }: Pick<Invocation, "given" | "env">): Settings {
  const path = given.configuration && String(given.configuration.value);
  const ini = path ? parseIni(readConfiguration(path), path) : {};
  const all: Record<string, Given | undefined> = { ...(path && fromIni(ini, path)), ...given };
  const input = Object.entries<Flag>(flags).map(([name, flag]) => [name, all[name]?.value ?? flag.default]);
  const settings = parseSettings(values, Object.fromEntries(input), (name) => all[name]?.source ?? `--${name}`);
  if (all["failed-queue"] && settings["failed-queue"] === settings["queue-name"]) {
    throw new SettingsError(`${all["failed-queue"].source}: is the queue of jobs itself`);
  }
  return { ...settings, ini, urlIsMissing: !all.url && env.DEDUP_JOB_NAMESPACE !== undefined };
}

function readConfiguration(path: string): Buffer {
  const { data, error } = file.safeParse(path);
  if (!data) throw new SettingsError(`--configuration: ${error.issues[0]?.message}`);
  return data;
}

function fromIni(ini: Ini, path: string): Record<string, Given> {
  const twins = Object.entries(iniTwins)
    .filter(([, key]) => ini[key])
    .map(([name, key]) => [name, { value: String(ini[key]), source: `${path}: ${key}` }]);
  return { ...Object.fromEntries(twins), url: { value: urlOf(ini), source: `${path}: the broker in [rabbitmq]` } };
}

function urlOf(ini: Ini): string {
  if (ini["rabbitmq.amqpurl"]) return ini["rabbitmq.amqpurl"];
  const username = ini["rabbitmq.username"];
  const login = username ? [username, ini["rabbitmq.password"] || "guest"].map(encodeURIComponent).join(":") : "";
  const address = [ini["rabbitmq.host"] || "localhost", ini["rabbitmq.port"]].filter(Boolean).join(":");
  const vhost = ini["rabbitmq.vhost"]?.replace(/^\//, "");
  return `amqp://${login && `${login}@`}${address}${vhost ? `/${encodeURIComponent(vhost)}` : ""}`;
}

/** For a setting that only some commands need. */
export function required<Name extends keyof Values>(settings: Settings, name: Name): NonNullable<Values[Name]> {
  const value: Values[Name] = settings[name];
  if (value === undefined || value === null) throw new SettingsError(`--${name}: is required`);
  return value;
}

export function brokerOf(settings: Settings): BrokerOptions {
  if (settings.urlIsMissing) throw new SettingsError("--url: is required inside a job, unless AMQP_URL is set");
  const { url, "tls-ca": ca, "tls-cert": cert, "tls-key": key, "tls-passphrase": passphrase } = settings;
  if (!(ca || cert || key)) return { url };
  if (!url.every((one) => /^amqps:/i.test(one))) throw new SettingsError("--url: the --tls flags need amqps://");
  if (ca && !ca.includes("-----BEGIN ")) throw new SettingsError("--tls-ca: expected PEM certificates");
  if (!cert !== !key) throw new SettingsError("--tls-cert and --tls-key: give both or neither");
  try {
    createSecureContext({ cert, key, passphrase });
  } catch (error) {
    throw new SettingsError(`--tls-cert, --tls-key or --tls-passphrase: ${(error as Error).message}`);
  }
  return { url, tls: { ca, cert, key, passphrase } };
}

export function namespaceOf(settings: Settings): string {
  return settings.namespace ?? settings["queue-name"] ?? required(settings, "namespace");
}

export function farmOf(settings: Settings): Required<Omit<FarmOptions, "tls">> & BrokerOptions {
  return { ...brokerOf(settings), namespace: namespaceOf(settings), probeTimeoutMs: settings["probe-timeout"] };
}

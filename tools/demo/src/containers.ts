import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { composeFile, generateSecrets } from "@flockwork/ship";
import { freePort, run } from "@flockwork/testkit";

const storeNodes = [1, 2, 3];

export interface Containers {
  readonly amqpUrl: string;
  readonly storeEnv: { readonly STORE_NODES: string; readonly STORE_PASSWORD: string };
}

/** Whether there is an engine that answers, and compose to drive it. */
export function dockerAnswers(): boolean {
  const succeeds = (...args: string[]): boolean => spawnSync("docker", args, { timeout: 15_000 }).status === 0;
  return succeeds("compose", "version") && succeeds("info");
}

/**
 * Runs servers of the compose stack until this process exits. They get a project, ports and secrets of their own,
 * so a stack that `pnpm stack` started is left alone.
 */
export async function startContainers(servers: readonly ("rabbitmq" | "tarantool")[]): Promise<Containers> {
  const secrets = generateSecrets();
  const env: NodeJS.ProcessEnv = { ...secrets, RABBITMQ_HTTP_PORT: String(await freePort()) };
  const publish = async (service: string): Promise<string> => {
    const port = await freePort();
    env[`${service}_PORT`] = String(port);
    return `127.0.0.1:${port}`;
  };
  const amqpUrl = `amqp://flockwork:${secrets.RABBITMQ_PASSWORD}@${await publish("RABBITMQ")}`;
  const nodes = await Promise.all(storeNodes.map((node) => publish(`STORE_${node}`)));

  const project = `flockwork-dev-${randomBytes(4).toString("hex")}`;
  const compose = ["compose", "--file", composeFile, "--project-name", project];
  const services = servers.flatMap((server) => (server === "rabbitmq" ? server : storeNodes.map((n) => `store-${n}`)));
  console.log(`Taking ${services.join(", ")} from infra/compose.yaml, as the project ${project}.`);
  process.once("exit", () => {
    const down = [...compose, "down", "--volumes", "--rmi", "local", "--timeout", "0"];
    spawnSync("docker", down, { env: { ...process.env, ...env }, stdio: ["ignore", "ignore", "inherit"] });
  });
  const { code, stderr } = await run(["docker", ...compose, "up", "--build", "--wait", ...services], { env });
  if (code !== 0) throw new Error(`docker compose up failed:\n${stderr}`);
  return { amqpUrl, storeEnv: { STORE_NODES: nodes.join(), STORE_PASSWORD: secrets.STORE_PASSWORD } };
}

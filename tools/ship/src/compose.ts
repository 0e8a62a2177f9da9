import { randomBytes } from "node:crypto";
import { fileURLToPath } from "node:url";
import { generateKeyPair } from "@flockwork/wire";

export const composeFile: string = fileURLToPath(new URL("../../../infra/compose.yaml", import.meta.url));

/** Every secret that compose.yaml asks for, and the two keys with which a front server connects. */
export function generateSecrets() {
  const password = (): string => randomBytes(24).toString("hex");
  const service = generateKeyPair();
  const client = generateKeyPair();
  return {
    RABBITMQ_PASSWORD: password(),
    STORE_PASSWORD: password(),
    STORE_PEER_PASSWORD: password(),
    GRAFANA_PASSWORD: password(),
    CACHE_ADMIN_TOKEN: password(),
    CACHE_SECRET_KEY: service.secretKey,
    CACHE_CLIENT_KEYS: client.publicKey,
    CACHE_SERVER_KEY: service.publicKey,
    CACHE_CLIENT_SECRET_KEY: client.secretKey,
  };
}

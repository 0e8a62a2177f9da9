import { randomBytes } from "node:crypto";
import { fileURLToPath } from "node:url";
import { generateKeyPair, keyPairOf } from "@flockwork/wire";

export const composeFile: string = fileURLToPath(new URL("../../../infra/compose.yaml", import.meta.url));

/**
 * Every secret that compose.yaml asks for, and the two keys with which a front server connects. A secret key that is
 * `given` is kept, so that its public key fits it.
 */
export function generateSecrets(given: NodeJS.Dict<string> = {}) {
  const password = (): string => randomBytes(24).toString("hex");
  const pair = (secretKey?: string) => (secretKey ? keyPairOf(secretKey) : generateKeyPair());
  const service = pair(given.CACHE_SECRET_KEY);
  const client = pair(given.CACHE_CLIENT_SECRET_KEY);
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

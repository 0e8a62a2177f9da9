// Pays a client's interest, slowly. The message's body is the client's id.
import { setTimeout as sleep } from "node:timers/promises";
import { CacheClient } from "@flockwork/cache-client";

const { EXAMPLE_BACKEND, EXAMPLE_CACHE = "" } = process.env;
const clientId = Buffer.from(process.argv.at(-1) ?? "", "base64").toString();

await sleep(2000);
const response = await fetch(`${EXAMPLE_BACKEND}/clients/${encodeURIComponent(clientId)}/interest`, { method: "POST" });
if (!response.ok) throw new Error(`The backend answered ${response.status}`);

// The cached balance is now wrong.
const cache = new CacheClient({ endpoints: EXAMPLE_CACHE.split(",") });
await cache.clientData.invalidate(clientId, "accounts").finally(() => cache.close());

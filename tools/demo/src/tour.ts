import assert from "node:assert/strict";
import { CacheClient } from "@flockwork/cache-client";
import { balanceOf, tourLogins } from "./cache-tour.js";
import { heading, rows } from "./narration.js";
import type { Stack } from "./stack.js";
import { tourJobs } from "./worker-tour.js";

/** Shows both apps at work, and rejects when one of them does not do what the narration says. */
export async function tour(stack: Stack): Promise<void> {
  const cache = new CacheClient({ endpoints: stack.caches.map(({ endpoint }) => endpoint) });
  try {
    await cache.clientData.invalidate("1001");
    const before = await balanceOf(cache, "1001");
    await tourJobs(stack, ["1001", "1002", "1003"]);

    heading("Each job paid 10 in interest, and invalidated the balance that the cache held.");
    const after = await balanceOf(cache, "1001");
    rows([[`client 1001 had ${before.balance} and now has ${after.balance}, read afresh from the ${after.source}`]]);
    assert.deepEqual(after, { balance: before.balance + 10, source: "backend" }, "interest is paid once, and shows");

    await tourLogins(stack, cache, "1004");
  } finally {
    await cache.close();
  }
}

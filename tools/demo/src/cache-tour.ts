import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { CacheClient } from "@flockwork/cache-client";
import { heading, rows } from "./narration.js";
import { dataTypes, type Stack } from "./stack.js";

const typingPinMs = 700;

interface Login {
  readonly waitedMs: number;
  readonly backendCalls: number;
  readonly sources: readonly string[];
}

/** The same login twice: on a device that the cache has not seen, and then on one that it knows. */
export async function tourLogins(stack: Stack, cache: CacheClient, clientId: string): Promise<void> {
  heading("A client logs in and waits for accounts, cards and loans. The backend takes 200 ms.");
  const deviceId = `phone-of-${clientId}`;
  const backendReads = async (): Promise<number> => Number(await (await fetch(`${stack.backendUrl}/reads`)).text());

  async function login(): Promise<Login> {
    await cache.clientData.invalidate(clientId);
    const before = await backendReads();
    cache.appStart(deviceId);
    await sleep(typingPinMs);
    const { id } = await cache.sessions.create({ clientId, deviceId, data: {}, ttlMs: 600_000 });
    const startedAt = performance.now();
    const results = await Promise.all(dataTypes.map((type) => cache.clientData.get(clientId, type, { sessionId: id })));
    const waitedMs = performance.now() - startedAt;
    return { waitedMs, backendCalls: (await backendReads()) - before, sources: results.map(({ source }) => source) };
  }

  await cache.devices.unlink(deviceId);
  const cold = await login();
  const warmed = await login();
  const cells = ({ waitedMs, backendCalls }: Login): string[] => [
    `${waitedMs.toFixed(1)} ms`.padStart(8),
    `${backendCalls} backend calls`,
  ];
  rows([
    ["cold", ...cells(cold), "made after the login"],
    ["warmed", ...cells(warmed), "made by appStart, while the PIN was typed"],
  ]);
  for (const [{ backendCalls, sources }, expected] of [
    [cold, "backend"],
    [warmed, "cache"],
  ] as const) {
    assert.equal(backendCalls, dataTypes.length, "one backend call for each data type");
    assert.deepEqual(new Set(sources), new Set([expected]));
  }
}

export async function balanceOf(cache: CacheClient, clientId: string): Promise<{ balance: number; source: string }> {
  const { value, source } = await cache.clientData.get<[{ balance: number }]>(clientId, "accounts");
  return { balance: value[0].balance, source };
}

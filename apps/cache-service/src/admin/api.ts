import { ValueKind } from "@flockwork/wire";
import { z } from "zod";
import * as clientData from "../client-data/procedures.js";
import type { Procedure, Store } from "../store/store.js";
import { HttpError } from "./http-error.js";
import type { ClientRows, ClientView, Load, RowCounts, StatusView, TypeTally, ValueView } from "./views.js";

const STATUS_TIMEOUT_MS = 1000;
const CALL_TIMEOUT_MS = 5000;
const MAX_LISTED = 200;

/** These mirror lua/flockwork/admin.lua. */
const overview: Procedure<[], [RowCounts, TypeTally[]]> = { name: "admin.overview" };
const client: Procedure<[clientId: string, limit: number], [ClientRows]> = { name: "admin.client" };
const logOut: Procedure<[clientId: string, handle: string | null], [count: number]> = { name: "admin.log_out" };
const unlinkDevice: Procedure<[deviceId: string], [existed: boolean]> = { name: "admin.unlink_device" };
const invalidateType: Procedure<[type: string], [known: boolean]> = { name: "admin.invalidate_type" };

export interface Endpoint {
  readonly method: "GET" | "POST";
  /** Whether each use is logged. */
  readonly audited: boolean;
  /** Checks the query of a GET, or the JSON body of a POST, and returns what carries it out. */
  prepare(input: unknown): () => Promise<object>;
}

const text = z.string("expected text").min(1, "is empty").max(255, "is too long");
/** Anything else may be a real session id, pasted by mistake, which must not reach the log. */
const handle = z.string().regex(/^[0-9a-f]{10}$/, "expected the handle of a session, which is 10 hex digits");

function endpoint<Shape extends z.ZodRawShape>(
  kind: "look" | "reveal" | "change",
  shape: Shape,
  run: (input: z.output<z.ZodObject<Shape>>) => Promise<object>,
): Endpoint {
  // Strict, because a misspelt "session" would otherwise log the client out everywhere.
  const schema = z.strictObject(shape);
  return {
    method: kind === "change" ? "POST" : "GET",
    audited: kind !== "look",
    prepare(input) {
      const parsed = schema.safeParse(input);
      if (parsed.success) return () => run(parsed.data);
      const faults = parsed.error.issues.map(({ path, message }) => [...path, message].join(": "));
      throw new HttpError(400, faults.join("; "));
    },
  };
}

/** By the last part of the path. */
export function createEndpoints(store: Store, load: () => Load): ReadonlyMap<string, Endpoint> {
  const call = <A extends unknown[], R extends unknown[]>(procedure: Procedure<A, R>, ...args: A): Promise<R> =>
    store.call(procedure, args, performance.now() + CALL_TIMEOUT_MS);

  const endpoints = {
    status: endpoint("look", {}, async (): Promise<StatusView> => {
      // The state of the nodes matters most when none of them answers.
      const [rows, types] = await store
        .call(overview, [], performance.now() + STATUS_TIMEOUT_MS)
        .catch(() => [null, null] as const);
      return { ...load(), nodes: store.nodes(), rows, hitRate: hitRateOf(types ?? []), types };
    }),

    client: endpoint("look", { clientId: text }, async ({ clientId }): Promise<ClientView> => {
      const [rows] = await call(client, clientId, MAX_LISTED + 1);
      return {
        clientId,
        ...rows,
        sessions: rows.sessions.slice(0, MAX_LISTED).sort((a, b) => b.updatedAt - a.updatedAt),
        devices: rows.devices.slice(0, MAX_LISTED),
        truncated: Math.max(rows.sessions.length, rows.devices.length) > MAX_LISTED,
      };
    }),

    value: endpoint("reveal", { clientId: text, type: text, version: text }, async (key): Promise<ValueView> => {
      const [, value] = await call(clientData.readStale, key.clientId, key.type, key.version, Number.MAX_SAFE_INTEGER);
      if (!value) throw new HttpError(404, "that copy is no longer in the cache");
      return value[0] === ValueKind.json
        ? { json: value.toString("utf8", 1) }
        : { base64: value.toString("base64", 1) };
    }),

    "invalidate-client": endpoint("change", { clientId: text, type: text.optional() }, async ({ clientId, type }) => ({
      invalidated: (await call(clientData.invalidate, clientId, type ?? null))[0],
    })),

    "invalidate-type": endpoint("change", { type: text }, async ({ type }) => {
      const [known] = await call(invalidateType, type);
      if (!known) throw new HttpError(404, `no data of the type "${type}" was ever fetched`);
      return { invalidated: true };
    }),

    "log-out": endpoint("change", { clientId: text, session: handle.optional() }, async ({ clientId, session }) => ({
      loggedOut: (await call(logOut, clientId, session ?? null))[0],
    })),

    "unlink-device": endpoint("change", { deviceId: text }, async ({ deviceId }) => ({
      unlinked: (await call(unlinkDevice, deviceId))[0],
    })),
  };
  return new Map(Object.entries(endpoints));
}

function hitRateOf(types: readonly TypeTally[]): number | null {
  const hits = types.reduce((sum, type) => sum + type.hits, 0);
  const reads = types.reduce((sum, type) => sum + type.misses, hits);
  return reads === 0 ? null : hits / reads;
}

import { BatchReader, catalogue, System } from "@flockwork/wire";
import { expect, test } from "vitest";
import { Batch } from "./batch.js";

test.each([
  ["refused", "not-applied", [1]],
  ["lost", "unknown", [0, 1]],
])("a write that is aborted after an attempt was %s is %s, and the next attempt holds %j", (first, outcome, tags) => {
  const batch = new Batch("store", 1000, 256);
  const errors = [];
  for (const tag of [0, 1]) {
    batch.writer.add({ system: System.cache, type: catalogue.sessionDestroy.type, tag });
    batch.calls.push({ writes: true, read() {}, resolve() {}, reject: (error) => errors.push(error) });
  }
  Object.assign(batch, { open: 2, writes: true }).body();
  batch.mayHaveApplied = first === "lost";
  batch.reject(0, { code: "ABORTED", reason: "aborted" });

  const sent = [];
  for (const item = new BatchReader(batch.body()); item.next(); ) sent.push(item.tag);
  expect({ errors, sent }).toMatchObject({ errors: [{ outcome }], sent: tags });
});

import { EventEmitter, once } from "node:events";
import { watch } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { repositoryRoot, run } from "@flockwork/testkit";
import type { Service } from "./service.js";

/** An editor's save is several events, and a checkout is many files. */
const settleMs = 200;

/** Rebuilds when a source changes, and restarts the services made from it. A failed build leaves them running. */
export async function restartOnChange(services: readonly Service[]): Promise<never> {
  const stale = new Set<Service>();
  const changes = new EventEmitter();
  let changed = false;
  for (const directory of new Set(services.flatMap(({ spec }) => spec.sources))) {
    watch(join(repositoryRoot, directory), { recursive: true }, (_, file) => {
      if (!file || !/(?<!\.test)\.(ts|lua)$/.test(file)) return;
      for (const service of services) if (service.spec.sources.includes(directory)) stale.add(service);
      changed = true;
      changes.emit("change");
    });
  }
  for (;;) {
    if (!changed) await once(changes, "change");
    await sleep(settleMs);
    changed = false;
    const build = await run(["pnpm", "build"], { cwd: repositoryRoot });
    if (build.code !== 0) console.error(`${build.stdout}\nThe build failed, so nothing was restarted.`);
    if (build.code !== 0 || changed) continue;
    const due = [...stale];
    stale.clear();
    await Promise.all(due.map(restart));
  }
}

async function restart(service: Service): Promise<void> {
  await service.stop();
  await service.start().then(
    () => console.log(`${service.spec.name} restarted`),
    (error: Error) => console.error(`${service.spec.name} did not come back: ${error.message}`),
  );
}

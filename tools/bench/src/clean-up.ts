import { type Child, type StartOptions, start } from "@flockwork/testkit";

const steps: (() => unknown)[] = [];

/** Runs `step` when the current benchmark is over, so that nothing of it competes with the next. */
export function afterwards(step: () => unknown): void {
  steps.push(step);
}

export async function cleanUp(): Promise<void> {
  for (const step of steps.splice(0).reverse()) await step();
}

/** A process that lasts as long as the current benchmark. */
export function launch(command: readonly string[], options?: StartOptions): Child {
  const child = start(command, options);
  afterwards(() => child.stop(0));
  return child;
}

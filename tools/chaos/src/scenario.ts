export interface Conditions {
  /** For how long faults are injected. Letting the system settle afterwards comes on top. */
  readonly durationMs: number;
  /** A seeded whole number from `min` to `max`, both included. */
  random(min: number, max: number): number;
  /** Tells the person watching what was just done. */
  say(text: string): void;
}

export interface Report {
  readonly counts: Readonly<Record<string, number>>;
  /** One line for each promise that was broken. */
  readonly violations: readonly string[];
}

export type Scenario = (conditions: Conditions) => Promise<Report>;

/** The classes of work, most urgent first. A batch holds one class, and each class has one handler. */
export const LANES = ["store", "invalidate", "read", "warmUp"] as const;
export type Lane = (typeof LANES)[number];

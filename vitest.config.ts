import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    projects: [
      { test: { name: "unit", include: ["{packages,apps,tools}/*/src/**/*.test.ts"], testTimeout: 60_000 } },
      {
        test: {
          name: "servers",
          include: ["{packages,apps,tools}/*/test/**/*.test.ts"],
          // These files start real servers and check deadlines, so each has the machine to itself.
          fileParallelism: false,
          globalSetup: "tools/testkit/src/install-for-tests.ts",
          testTimeout: 120_000,
          hookTimeout: 120_000,
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});

import { need } from "./programs.js";

/** Runs before the test files, in the one process that has a terminal to ask on. */
export async function setup(): Promise<void> {
  await need("rabbitmq", "tarantool", "php", "pyzmq", "chromium", "openssl", "flock", "git", "curl", "prometheus");
}

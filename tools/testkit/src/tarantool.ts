import { run } from "./child.js";
import { need } from "./programs.js";

/** Whether the Tarantool in use can form a replica set. */
export async function hasRaft(): Promise<boolean> {
  const { stdout } = await run([await need("tarantool"), "--version"]);
  const [major = 0, minor = 0] = (stdout.match(/\d+\.\d+/)?.[0] ?? "").split(".").map(Number);
  return major * 100 + minor >= 211;
}

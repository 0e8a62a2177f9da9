import { type ChildProcessByStdio, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import type { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Writable } from "node:stream";

/** Every process of a job inherits this variable, which is how one that left the job's session is still found. */
export const markVariable = "DEDUP_JOB_MARK";

/**
 * Keeps a list of sessions until its input ends, which the kernel sees to however we die, and then kills whatever is
 * in them or carries our mark. The mark also covers a job that was started but not yet listed: until its exec, a
 * child of ours holds the input open itself.
 */
const script = `
trap '' HUP INT QUIT TERM
leaders=' '
while read -r change pid; do
  case $change in
    +) leaders="$leaders$pid " ;;
    -) leaders="\${leaders%% $pid *} \${leaders#* $pid }" ;;
  esac
done
sessions=none
for pid in $leaders; do
  kill -9 "-$pid" "$pid"
  sessions="$sessions|$pid"
done
quiet=0 rounds=0
while [ $quiet -lt 2 ] && [ $rounds -lt 100 ]; do
  quiet=$((quiet + 1)) rounds=$((rounds + 1))
  marked=$(grep -lsF "${markVariable}=$ID" /proc/[0-9]*/environ)
  # In stat, the name is followed by state, parent, group and session.
  for path in $marked $(grep -lsE "[)] [^Z] [0-9]+ [0-9]+ ($sessions) [^)]*$" /proc/[0-9]*/stat); do
    pid=\${path#/proc/} quiet=0
    kill -9 "\${pid%/*}"
  done
done
rm -f "$SCRATCH"*
`;

/** One small shell process that outlives us just long enough to end our jobs. It costs a job two short writes. */
export class Watchdog {
  readonly #id = randomBytes(8).toString("hex");
  readonly #leaders = new Set<number>();
  #shell: ChildProcessByStdio<Writable, null, null> | undefined;

  /** A mark for one job. Throws when no watchdog can be started, so that no job ever runs unwatched. */
  newMark(): string {
    this.#shell ??= this.#start();
    if (!this.#shell) throw new Error("cannot start /bin/sh, which ends the job if this process is killed");
    return `${this.#id}-${randomBytes(8).toString("hex")}`;
  }

  /** Files whose path starts with this, for one of our marks, are removed when we die. */
  scratchPath(mark: string): string {
    return join(tmpdir(), `dedup-job-${mark}`);
  }

  /** The first process of each running job. */
  get leaders(): ReadonlySet<number> {
    return this.#leaders;
  }

  watch(leader: number): void {
    this.#leaders.add(leader);
    this.#shell?.stdin.write(`+ ${leader}\n`);
  }

  forget(leader: number): void {
    if (this.#leaders.delete(leader)) this.#shell?.stdin.write(`- ${leader}\n`);
  }

  #start(): ChildProcessByStdio<Writable, null, null> | undefined {
    // Its own session spares it from a kill aimed at our group, and its command line does not hold our name.
    const shell = spawn("/bin/sh", ["-c", script, "job-watchdog"], {
      detached: true,
      stdio: ["pipe", "ignore", "ignore"],
      env: { PATH: `/usr/bin:/bin:${process.env.PATH}`, ID: this.#id, SCRATCH: this.scratchPath(this.#id) },
    });
    shell.on("error", () => {});
    if (shell.pid === undefined) return undefined;
    shell.stdin.on("error", () => {});
    shell.on("exit", () => {
      this.#shell = this.#start();
    });
    shell.unref();
    (shell.stdin as Socket).unref();
    for (const leader of this.#leaders) shell.stdin.write(`+ ${leader}\n`);
    return shell;
  }
}

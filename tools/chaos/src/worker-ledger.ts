import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/**
 * The job. Its witness is a flock of its own, which the child inherits: an overlap is whatever the kernel saw, down to a
 * grandchild that outlived its worker.
 */
const script = `cd "$(dirname "$0")"
set -- $(printf %s "$1" | base64 -d)
exec 9>"witness-$DEDUP_JOB_KEY"
flock -n 9 || echo "overlap $1 $$" >>ledger
echo "start $1 $$" >>ledger
sleep "$2" && echo "done $1 $$" >>ledger
`;

export interface Totals {
  readonly sent: number;
  readonly done: number;
  readonly runs: number;
  readonly lost: readonly string[];
  readonly overlapped: readonly string[];
  /** Of the last few runs, oldest first. */
  readonly unfinishedPids: readonly number[];
}

/** What the broker confirmed, set against what the jobs themselves wrote down. */
export class Ledger {
  readonly command: string;
  readonly #path: string;
  readonly #sent = new Set<string>();

  static body(job: string, runTimeMs: number): string {
    return `${job} ${runTimeMs / 1000}`;
  }

  constructor(dir: string) {
    this.command = `sh "${join(dir, "job.sh")}"`;
    this.#path = join(dir, "ledger");
    writeFileSync(join(dir, "job.sh"), script);
    writeFileSync(this.#path, "");
  }

  confirm(body: string): void {
    this.#sent.add(body.split(" ")[0] as string);
  }

  read(): Totals {
    const lines = readFileSync(this.#path, "utf8").split("\n");
    const events = (kind: string): { job: string; pid: number }[] =>
      lines
        .map((line) => line.split(" "))
        .flatMap(([event, job = "", pid]) => (event === kind ? { job, pid: Number(pid) } : []));
    const [starts, ends] = [events("start"), events("done")];
    const done = new Set(ends.map(({ job }) => job));
    const lost = [...this.#sent].filter((job) => !done.has(job));
    return {
      sent: this.#sent.size,
      done: this.#sent.size - lost.length,
      runs: starts.length,
      lost,
      overlapped: events("overlap").map(({ job }) => job),
      unfinishedPids: starts.slice(-5).flatMap(({ job, pid }) => (done.has(job) ? [] : pid)),
    };
  }
}

/** Where the broker is. Several URLs are the nodes of one cluster, and the first that answers is used. */
export interface BrokerOptions {
  url: string | readonly string[];
  /** For `amqps://`: PEM contents, not paths. */
  tls?: { ca?: string | Buffer; cert?: string | Buffer; key?: string | Buffer; passphrase?: string };
}

export interface FarmOptions extends BrokerOptions {
  /** Keys meet only within a namespace. */
  namespace: string;
  /** How long a member may be silent before it is taken for gone. Use one value across a farm. Default: 2,000. */
  probeTimeoutMs?: number;
}

export interface MemberOptions extends FarmOptions {
  /** One directory is one host. Default: `defaultLockDir()`. */
  lockDir?: string;
  /** Shown by `farmStatus`. A "responder" keeps watch on its link even while it holds no lock. Default: "library". */
  role?: "worker" | "run" | "responder" | "library";
  onEvent?: (event: FarmEvent) => void;
}

/** Who holds a key. */
export interface Holder {
  /** "outside" is a program that took the flock itself. */
  state: "claiming" | "running" | "outside";
  /** The SHA-256 of the key, which names its lock file. */
  lock: string;
  host: string;
  /** An outside program need not say its key, its pid or when it began. A long key is cut short. */
  key?: string;
  pid?: number;
  /** Milliseconds since 1970, by the holder's clock. */
  since?: number;
  member?: string;
  /** The claim's ticket, which goes on to name the run. */
  run?: string;
  /** The message behind the run, if there is one: a digest of its body, and whether its delivery is still live. */
  message?: { digest: string; live: boolean };
}

export interface MemberInfo {
  id: string;
  role: string;
  host: string;
  pid: number;
  since: number;
}

export interface FarmStatus {
  members: MemberInfo[];
  /** Each held lock once, oldest first. */
  locks: Holder[];
  /** Members whose answer could not be read, such as those of a newer version. */
  unreadable: number;
}

/** What is to become of a message once its job has ended. */
export type Verdict = { action: "ack" } | { action: "reject" | "nack"; requeue: boolean; cause?: string };

export type FarmEvent =
  | { type: "connected"; broker: string }
  /** Once per outage, however many attempts it takes to end it. */
  | { type: "disconnected"; reason: string }
  /** The broker has a memory or disk alarm, or no longer has. */
  | { type: "blocked"; reason: string }
  | { type: "unblocked" }
  /** The roll call is over, so claims can now win after one round trip. */
  | { type: "ready"; members: number }
  | { type: "stalled"; forMs: number }
  | { type: "silent"; member: string }
  | { type: "overlap"; ours: Holder; theirs: Holder }
  | { type: "unreadable"; member: string | undefined; reason: string }
  | { type: "lock-dir-error"; reason: string };

export interface AcquireOptions {
  /** How long to keep trying while the key is held; `Infinity` is allowed. Default: 0. */
  waitMs?: number;
  /** Rejects the call with the signal's reason. Without it, the call waits as long as the broker is away. */
  signal?: AbortSignal;
}

export interface HeldLock {
  /** The lock file. */
  readonly path: string;
  /** A child that inherits this keeps the key held, should this process be killed. Do not close it. */
  readonly fd: number;
  release(): void;
}

/** `holder` is absent when a member's answer could not be read, or its claim never ended. */
export type Acquired<Lock> = { acquired: true; lock: Lock } | { acquired: false; holder?: Holder };

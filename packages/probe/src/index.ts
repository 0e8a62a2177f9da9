import type { ChannelModel } from "amqplib";
import type * as T from "./types.js";

export type * from "./types.js";

/** A member on the caller's own event loop. It answers for its lock directory until it is closed. */
export declare class Member {
  /** Resolves once connected. Rejects with a BrokerError when the first attempt on every URL has failed. */
  static join(options: T.MemberOptions): Promise<Member>;
  readonly connected: boolean;
  acquire(key: string, options?: T.AcquireOptions): Promise<T.Acquired<T.HeldLock>>;
  close(): Promise<void>;
}
export declare class BrokerError extends Error {
  readonly code: "BROKER_UNREACHABLE" | "BROKER_REFUSED";
}
/** One connection, with no reconnects. */
export declare function connectBroker(options: T.BrokerOptions, name: string): Promise<ChannelModel>;
export declare function farmStatus(options: T.FarmOptions & { key?: string }): Promise<T.FarmStatus>;
export declare function defaultLockDir(): string;

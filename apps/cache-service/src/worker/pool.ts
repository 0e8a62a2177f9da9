import type { Logger } from "@flockwork/service-kit";
import { type Lane, TransportError } from "@flockwork/wire";
import type { Handlers, Request } from "./handler.js";
import { Replies, type ReplySink } from "./replies.js";

export interface Work extends ReplySink {
  readonly lane: Lane;
  readonly request: Request;
}

/** The workers of one process, as the broker sees them. A worker is a slot for one message, not a thread. */
export interface Pool {
  readonly capacity: number;
  /** `ok`, or why these workers should get nothing now. */
  readonly state: TransportError;
  /** Resolves when the worker is free again, which may be before the last answer. Never rejects. */
  run(work: Work): Promise<void>;
}

export interface LocalPoolOptions {
  readonly capacity: number;
  readonly handlers: Handlers;
  readonly storeReady: () => boolean;
  readonly logger: Logger;
}

export class LocalPool implements Pool {
  readonly capacity: number;

  constructor(private readonly options: LocalPoolOptions) {
    this.capacity = options.capacity;
  }

  get state(): TransportError {
    return this.options.storeReady() ? TransportError.ok : TransportError.storeUnavailable;
  }

  run(work: Work): Promise<void> {
    const { lane, request } = work;
    const { handlers, logger } = this.options;
    return new Promise((free) => {
      const replies = new Replies(work, free);
      handlers[lane](request, replies).then(free, (err: unknown) => {
        logger.error({ err, lane, "http.request.id": request.requestId || undefined }, "a handler failed");
        replies.fail(TransportError.internal, "the service failed; its log says why");
        free();
      });
    });
  }
}

import { Context } from "zeromq";

const ZMQ_ZERO_COPY_RECV = 10;

/** Our own, so that the application's other ZeroMQ sockets keep their defaults. */
export const context = new Context();

// Left on, this makes each small reply pin ZeroMQ's 8 KB read buffer, unknown to V8, until the next full collection.
// biome-ignore lint/complexity/useLiteralKeys: zeromq.js has no public name for this option
context["setInt32Option"](ZMQ_ZERO_COPY_RECV, 0);

import { closeSync, openSync } from "node:fs";
import { unlink, writeFile } from "node:fs/promises";
import { promisify } from "node:util";
import { deflate } from "node:zlib";
import type { Message } from "amqplib";
import { describeMessage } from "../message/metadata.js";

/** Linux takes 32 pages for one argument, the final NUL included. */
const largestArgumentChars = 32 * 4096 - 1;

export class BodyTooLargeError extends Error {
  constructor({ content, properties, fields }: Message) {
    const name = properties.messageId
      ? `message ${JSON.stringify(properties.messageId)}`
      : `delivery ${fields.deliveryTag}`;
    super(`the body of ${name}, ${content.length} bytes, is too large for an argument; use --pipe`);
  }
}

export interface InputMode {
  readonly pipe: boolean;
  readonly include: boolean;
  readonly compression: boolean;
}

/** How one message reaches its job. */
export interface Input {
  readonly args: readonly string[];
  readonly stdin: number | "ignore";
  readonly fd3: number | "ignore";
  close(): Promise<void>;
}

export function openInput(message: Message, mode: InputMode, scratchPath: string): Promise<Input> {
  return mode.pipe ? asFiles(message, scratchPath) : asArgument(message, mode);
}

async function asArgument(message: Message, { include, compression }: InputMode): Promise<Input> {
  const plain = include ? Buffer.from(describeMessage(message, { withBody: true })) : message.content;
  const payload = compression ? await promisify(deflate)(plain, { level: 9 }) : plain;
  if (4 * Math.ceil(payload.length / 3) > largestArgumentChars) {
    throw new BodyTooLargeError(message);
  }
  return { args: [payload.toString("base64")], stdin: "ignore", fd3: "ignore", async close() {} };
}

/**
 * Files that keep their names while the job runs. PHP resolves /dev/stdin and /dev/fd/3 to a name before it opens
 * them, so it can open neither a pipe nor an unlinked file that way.
 */
async function asFiles(message: Message, scratchPath: string): Promise<Input> {
  const paths: string[] = [];
  const fds: number[] = [];
  const close = async (): Promise<void> => {
    for (const fd of fds) closeSync(fd);
    await Promise.allSettled(paths.map((path) => unlink(path)));
  };
  const open = async (path: string, data: Buffer | string): Promise<number> => {
    paths.push(path);
    await writeFile(path, data, { flag: "wx", mode: 0o600 });
    const fd = openSync(path, "r");
    fds.push(fd);
    return fd;
  };
  try {
    const stdin = await open(`${scratchPath}.body`, message.content);
    const fd3 = await open(`${scratchPath}.json`, describeMessage(message, { withBody: false }));
    return { args: [], stdin, fd3, close };
  } catch (error) {
    await close();
    throw error;
  }
}

import { catalogue } from "@flockwork/wire";
import { Batcher } from "./batcher.js";
import { ClientData } from "./client-data.js";
import { Entries } from "./entries.js";
import { text } from "./fields.js";
import { type CacheClientOptions, type CallOptions, checkOptions } from "./options.js";
import { Sessions } from "./sessions.js";

export interface Devices {
  /** Forgets whose device this is. Resolves with whether it was linked. */
  unlink(deviceId: string, options?: CallOptions): Promise<boolean>;
}

/** Make one for a process, and share it. It connects by itself, and keeps the process alive until it is closed. */
export class CacheClient {
  readonly sessions: Sessions;
  readonly entries: Entries;
  readonly clientData: ClientData;
  readonly devices: Devices;
  readonly #batcher: Batcher;

  constructor(options: CacheClientOptions = {}) {
    const batcher = new Batcher(checkOptions(options));
    this.#batcher = batcher;
    this.sessions = new Sessions(batcher);
    this.entries = new Entries(batcher);
    this.clientData = new ClientData(batcher);
    this.devices = {
      unlink: (deviceId, options) =>
        batcher.call({
          message: catalogue.deviceUnlink,
          key: deviceId,
          options,
          write: (body) => body.text8(text("deviceId", deviceId)),
          read: (body) => body.u8() === 1,
        }),
    };
  }

  /**
   * Starts loading the data of the client who last logged in on this device. It is only a hint, whose argument comes
   * from a caller who has not logged in yet, so it never throws: it returns false when the hint was not taken.
   */
  appStart(deviceId: string, options?: CallOptions): boolean {
    try {
      this.#batcher.add({
        message: catalogue.appStart,
        options,
        write: (body) => body.text8(text("deviceId", deviceId)),
      });
      return true;
    } catch {
      return false;
    }
  }

  /** Takes no more calls, lets those that were made end, and disconnects. */
  close(): Promise<void> {
    return this.#batcher.close();
  }
}

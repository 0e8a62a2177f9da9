import ipaddr from "ipaddr.js";

export interface Address {
  /** A name or an IP address. IPv6 comes without brackets. */
  readonly host: string;
  readonly port: number;
}

export function formatAddress({ host, port }: Address): string {
  return host.includes(":") ? `[${host}]:${port}` : `${host}:${port}`;
}

/** No name but `localhost` counts: what another name resolves to can change after the check. */
export function isLoopback(host: string): boolean {
  return host.toLowerCase() === "localhost" || (ipaddr.isValid(host) && ipaddr.process(host).range() === "loopback");
}

/** The names that the server answers to. A site that points its own name at this machine is not one of them. */
import { isIP } from "node:net";
import { misuse } from "../../../app/plugin/params.ts";
import { messages } from "./messages.ts";

const unbracketed = (name: string): string => name.replace(/^\[(.*)\]$/, "$1");

/** A flag's value as a URL spells it. */
export function hostNameOf(written: string): string {
  const name = isIP(unbracketed(written)) === 6 ? `[${unbracketed(written)}]` : written;
  const url = /^(\[.*\]|[^\s:/?#@]+)$/.test(name) ? URL.parse(`http://${name}`) : null;
  return url?.hostname ?? misuse(messages.badHost(written));
}

export function listeningName(hostName: string): string {
  return unbracketed(hostName);
}

export function isLoopback(hostName: string): boolean {
  return /^(localhost|\[::1\]|127(\.\d+){3})$/.test(hostName);
}

export class Hosts {
  /** It listens beyond loopback. */
  readonly isExposed: boolean;

  constructor(private readonly listening: string, private readonly allowed: readonly string[]) {
    this.isExposed = !isLoopback(listening);
  }

  /** With any port, since a tunnel changes it. No site can be given an IP address or `localhost` for a name. */
  isOwn(host: string): boolean {
    const name = URL.parse(`http://${host}`)?.hostname ?? "";
    return ["localhost", this.listening, ...this.allowed].includes(name) || isIP(unbracketed(name)) !== 0;
  }

  /** A proxy may rewrite the host, and then the origin alone has the name that was allowed. */
  isOwnOrigin(origin: string, host: string): boolean {
    const url = URL.parse(origin);
    if (!url) return false;
    const isRewritten = url.hostname !== URL.parse(`http://${host}`)?.hostname && this.allowed.includes(url.hostname);
    return url.host === host.toLowerCase() && this.isOwn(host) || isRewritten;
  }
}

/** Which addresses a fetch may reach. Nothing here opens a connection or looks up a name. */
import ipaddr from "ipaddr.js";
import { misuse } from "../../../../app/plugin/params.ts";
import { messages } from "./messages.ts";

type Address = ipaddr.IPv4 | ipaddr.IPv6;

/** One entry of the operator's list: a range, or a name. With no port, it allows any. */
export interface Allowance {
  readonly range?: [Address, number];
  readonly name?: string;
  readonly port?: number;
}

/** The only block of IPv6 that has been given out. */
const GLOBAL_IPV6 = "2000::/3";
/** On a network with no IPv4, an IPv4 address is reached as the end of one of these. */
const TRANSLATED = "64:ff9b::/96";
/** It looks public, and only the machines of one cloud reach it. */
const CLOUD_INTERNAL = ["168.63.129.16"];

const isIn = (address: Address, range: [Address, number]): boolean =>
  address.kind() === range[0].kind() && address.match(range);

function parsed(text: string): Address {
  const address = ipaddr.process(text);
  return isIn(address, ipaddr.parseCIDR(TRANSLATED)) ? ipaddr.fromByteArray(address.toByteArray().slice(12)) : address;
}

export function isPublic(text: string): boolean {
  if (!ipaddr.isValid(text)) return false;
  const address = parsed(text);
  const isAssigned = address.kind() === "ipv4" || isIn(address, ipaddr.parseCIDR(GLOBAL_IPV6));
  return isAssigned && address.range() === "unicast" && !CLOUD_INTERNAL.includes(address.toString());
}

/** With no brackets and no final dot. `URL` has already turned `0x7f.1` and the like into dotted decimal. */
export const hostOf = (url: URL): string => url.hostname.replace(/^\[|\]$|\.$/g, "");

const portOf = (url: URL): number => Number(url.port || (url.protocol === "https:" ? 443 : 80));

export function allowanceOf(written: string): Allowance {
  const entry = written.trim();
  if (ipaddr.isValidCIDR(entry)) return { range: ipaddr.parseCIDR(entry) };
  const authority = ipaddr.IPv6.isValid(entry) ? `[${entry}]` : entry;
  const hasScheme = /^https?:\/\//i.test(entry);
  const url = URL.parse(hasScheme ? entry : `http://${authority}`);
  // A path would look like a limit, and be none.
  if (!url || url.href !== `${url.origin}/` || /\*/.test(entry)) misuse(messages.badAllowance(written));
  const port = hasScheme || /:\d+\/?$/.test(authority) ? portOf(url) : undefined;
  const host = hostOf(url);
  if (!ipaddr.isValid(host)) return { name: host, port };
  const address = parsed(host);
  return { range: [address, address.kind() === "ipv4" ? 32 : 128], port };
}

/** `address` is one that the host of `url` resolves to. */
export function mayReach(url: URL, address: string, allowances: readonly Allowance[]): boolean {
  const covers = ({ range, name, port }: Allowance): boolean =>
    (port === undefined || port === portOf(url)) &&
    (range ? ipaddr.isValid(address) && isIn(parsed(address), range) : name === hostOf(url));
  return isPublic(address) || allowances.some(covers);
}

/** Follows an address that the model chose. Each hop is resolved, checked, and then reached at what was checked. */
import { lookup } from "node:dns/promises";
import { isIP } from "node:net";
import { Fault } from "../../../../core/diagnostic.ts";
import { oneLine } from "../../loose.ts";
import { type Allowance, hostOf, mayReach } from "./addresses.ts";
import { messages } from "./messages.ts";
import { type Reply, request } from "./request.ts";

const MOST_REDIRECTS = 8;
const REDIRECTS = [301, 302, 303, 307, 308];
export const MOST_BYTES = 1 << 21;

export interface Patience {
  readonly seconds: number;
  readonly signal?: AbortSignal;
}

/** Gives `work` a signal for the time limit, and words what goes wrong on the wire. */
export async function talkingTo<T>(
  host: () => string,
  { seconds, signal }: Patience,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), seconds * 1000);
  const either = AbortSignal.any([late.signal, ...signal ? [signal] : []]);
  // Looking up a name takes no signal.
  const stopped = new Promise<never>((_, reject) => either.addEventListener("abort", reject));
  try {
    return await Promise.race([work(either), stopped]);
  } catch (error) {
    signal?.throwIfAborted();
    if (late.signal.aborted) throw new Fault(messages.timedOut(host(), seconds));
    if (error instanceof Fault) throw error;
    const { code, message } = error as { code?: string; message?: string };
    throw new Fault(messages.unreachable(host(), oneLine(message || code || String(error), 200)));
  } finally {
    clearTimeout(timer);
  }
}

function httpUrl(written: string, base?: URL): URL {
  const url = URL.parse(written, base);
  const isPlain = url && ["http:", "https:"].includes(url.protocol) && !url.username && !url.password;
  if (!isPlain) throw new Fault(messages.notHttp(oneLine(written, 200)));
  return url;
}

async function allowedAddresses(url: URL, allowances: readonly Allowance[]): Promise<string[]> {
  const host = hostOf(url);
  const found = isIP(host) ? [{ address: host }] : await lookup(host, { all: true }).catch(() => []);
  if (found.length === 0) throw new Fault(messages.unknownHost(host));
  const allowed = found.map(({ address }) => address).filter((address) => mayReach(url, address, allowances));
  if (allowed.length === 0) throw new Fault(messages.private(url.host));
  return allowed;
}

export function download(
  written: string,
  allowances: readonly Allowance[],
  patience: Patience,
): Promise<Reply & { readonly url: URL }> {
  let url = httpUrl(written);
  return talkingTo(() => url.host, patience, async (signal) => {
    for (let hops = 0; hops <= MOST_REDIRECTS; hops++) {
      const addresses = await allowedAddresses(url, allowances);
      const reply = await request(url, { addresses, mostBytes: MOST_BYTES, signal });
      if (REDIRECTS.includes(reply.status) && reply.location) url = httpUrl(reply.location, url);
      else if (reply.status < 300) return { ...reply, url };
      else throw new Fault(messages.status(url.host, reply.status));
    }
    throw new Fault(messages.redirects(MOST_REDIRECTS));
  });
}

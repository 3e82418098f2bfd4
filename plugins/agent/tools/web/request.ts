/** One HTTP request, with no proxy and no redirect. `fetch` cannot be told which address to connect to. */
import { Agent as HttpAgent, type IncomingMessage, request as httpRequest, type RequestOptions } from "node:http";
import { Agent as HttpsAgent, request as httpsRequest } from "node:https";
import { isIP, type LookupFunction } from "node:net";
import { pipeline, type Readable } from "node:stream";
import { createBrotliDecompress, createUnzip } from "node:zlib";

const HEADERS = { "user-agent": "Oracle-agent", "accept": "text/html, text/*, application/json, */*;q=0.5" };

export interface Asking {
  /** The only ones that it connects to, so that a name cannot change its address after it was checked. */
  readonly addresses?: readonly string[];
  readonly method?: string;
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: string;
  /** Counted once unpacked. */
  readonly mostBytes: number;
  readonly signal?: AbortSignal;
}

export interface Reply {
  readonly status: number;
  readonly contentType: string;
  readonly location?: string;
  readonly body: Uint8Array;
  readonly isCut: boolean;
}

function lookupAmong(addresses: readonly string[]): LookupFunction {
  const all = addresses.map((address) => ({ address, family: isIP(address) }));
  return (_name, options, done) => options.all ? done(null, all) : done(null, all[0].address, all[0].family);
}

/** It rejects with the system's own error. */
export async function request(url: URL, asking: Asking): Promise<Reply> {
  const { addresses, method = "GET", headers, body, mostBytes, signal } = asking;
  const [send, agent] = url.protocol === "https:" ? [httpsRequest, new HttpsAgent()] : [httpRequest, new HttpAgent()];
  const lookup = addresses && lookupAmong(addresses);
  const options: RequestOptions = { method, headers: { ...HEADERS, ...headers }, agent, lookup, signal };
  try {
    const response = await new Promise<IncomingMessage>((resolve, reject) =>
      send(url, options, resolve).on("error", reject).end(body)
    );
    const { "content-type": contentType = "", location } = response.headers;
    const chunks: Uint8Array<ArrayBuffer>[] = [];
    let size = 0;
    for await (const chunk of unpacked(response)) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > mostBytes) break;
    }
    const bytes = (await new Blob(chunks).bytes()).subarray(0, mostBytes);
    return { status: response.statusCode!, contentType, location, body: bytes, isCut: size > mostBytes };
  } finally {
    agent.destroy();
  }
}

/** Some servers compress without being asked to, and say so of a redirect's empty body too. */
function unpacked(response: IncomingMessage): Readable {
  const encoding = response.statusCode! < 300 ? response.headers["content-encoding"] ?? "" : "";
  const decoder = /gzip|deflate/.test(encoding) ? createUnzip() : encoding === "br" && createBrotliDecompress();
  return decoder ? pipeline(response, decoder, () => {}) : response;
}

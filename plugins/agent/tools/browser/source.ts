/** The page that `verify_web` opens: a text, a file of the workspace, one that was delivered, or a running server. */
import { basename } from "node:path";
import { usingFile } from "../../../../app/system/files.ts";
import { sha256 } from "../../../../app/system/hash.ts";
import { Fault } from "../../../../core/diagnostic.ts";
import { textOf } from "../../loose.ts";
import type { Session } from "../../session.ts";
import { dataFolder } from "../../store/places.ts";
import { isPage, typedIn } from "../authored.ts";
import { messages as serverMessages } from "../servers/messages.ts";
import { runningServers } from "../servers/registry.ts";
import { contentTypeOf, entryUrl, type Site, siteInWorkspace, siteOfTexts } from "../site.ts";
import { request } from "../web/request.ts";
import { messages } from "./messages.ts";

/** It is never looked up. Under `localhost` a page has storage and a secure context, as it would when served. */
const ORIGIN = "http://page.localhost";
const FROM_OUR_SERVER = { addresses: ["127.0.0.1"], mostBytes: Infinity };
const TEXTUAL = /^text\/|json|xml|javascript|octet-stream/;

interface Reply {
  readonly status: number;
  readonly headers: Readonly<Record<string, string>>;
  readonly body: Uint8Array;
}

type Answering = (url: URL, method: string) => Reply | Promise<Reply>;

export interface Origin {
  readonly url: string;
  readonly answer: Answering;
}

export interface Source extends Origin {
  /** The file of the workspace that was opened, or of which it is a copy. */
  page(): string | undefined;
  /** What a model wrote in the files that were loaded, which the ledger may not know. */
  readonly typed: readonly string[];
}

export interface Naming {
  readonly html?: string;
  readonly url?: string;
  readonly path?: string;
}

export function sourceOf(naming: Naming, session: Session): Source {
  const [html, url, path] = [naming.html, naming.url, naming.path].map(textOf);
  if ([html, url, path].filter(Boolean).length > 1) throw new Fault(messages.oneSource());
  if (url) return noting(servedAt(url, session), session);
  const site = html ? siteOfTexts({ "index.html": html }) : siteAt(path, session);
  const answer: Answering = (asked, method) => fileOf(site, asked, method);
  return noting({ url: entryUrl(ORIGIN, site), answer }, session, site.path);
}

/** With no path, the page that was delivered last, with no file but those delivered beside it. */
function siteAt(path: string, { workspace, ledger }: Session): Site {
  const delivered = ledger.artifacts.map((artifact) => artifact.path);
  const files = new Map(
    delivered.map((each) => [basename(each), () => usingFile(each, () => Deno.readFileSync(each))]),
  );
  const entry = [...files.keys()].findLast((name) => path ? name === basename(path) : isPage(name));
  const asDelivered = entry === undefined ? undefined : { files, entry };
  const site = path ? siteInWorkspace(workspace, path) ?? asDelivered : asDelivered ?? siteInWorkspace(workspace, "");
  if (!site) throw new Fault(serverMessages.noPage(path || "index.html"));
  return site;
}

function pathOf({ pathname }: URL): string {
  const path = pathname.replace(
    /(?:%[\da-f]{2})+/gi,
    (escaped) => new TextDecoder().decode(Uint8Array.fromHex(escaped.replaceAll("%", ""))),
  );
  return path.replace(/\/$/, "/index.html").slice(1);
}

function fileOf({ files }: Site, url: URL, method: string): Reply {
  const path = pathOf(url);
  const body = new Uint8Array();
  if (method !== "GET" && method !== "HEAD") return { status: 405, headers: {}, body };
  if (files.has(`${path}/index.html`)) return { status: 307, headers: { location: `${url.pathname}/` }, body };
  const read = files.get(path);
  if (!read) return { status: 404, headers: {}, body };
  return { status: 200, headers: { "content-type": contentTypeOf(path) }, body: read() };
}

/** Only a server of ours: any other port of this machine is somebody else's. */
function servedAt(written: string, { settings }: Session): Origin {
  const asked = URL.parse(written.replace(/^http:\/\/localhost:/i, "http://127.0.0.1:"));
  const server = runningServers(dataFolder(settings.dataDir)).find(({ record }) =>
    [record.url, record.public_url].some((each) => each && new URL(each).origin === asked?.origin)
  );
  if (!asked || !server) throw new Fault(messages.notOurServer(written));
  const { origin } = new URL(server.record.url);
  return {
    url: origin + asked.pathname + asked.search + asked.hash,
    async answer(url, method) {
      const reply = await request(new URL(origin + url.pathname), { ...FROM_OUR_SERVER, method }).catch(() => {
        throw new Fault(messages.notOurServer(written));
      });
      const { status, contentType, location, body } = reply;
      return { status, body, headers: { "content-type": contentType, ...location ? { location } : {} } };
    },
  };
}

/** The ledger knows where a file of the workspace came from. Any other was written by a model, in this run or another. */
function noting({ url, answer }: Origin, { workspace }: Session, named?: string): Source {
  const typed = [url.replace(/^[^?#]*/, "")];
  const pathHolding = (bytes: Uint8Array): string | undefined =>
    workspace.files().find(({ path, size }) => size === bytes.length && sha256(workspace.read(path)) === sha256(bytes))
      ?.path;
  let first: Uint8Array | undefined;
  return {
    url,
    typed,
    page: () => named ?? (first && pathHolding(first)),
    async answer(asked, method) {
      const reply = await answer(asked, method);
      if (reply.status !== 200) return reply;
      first ??= reply.body;
      const isTyped = TEXTUAL.test(reply.headers["content-type"]) && pathHolding(reply.body) === undefined;
      if (isTyped) typed.push(typedIn(pathOf(asked), new TextDecoder().decode(reply.body)));
      return reply;
    },
  };
}

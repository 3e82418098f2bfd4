/** The files that make up a web page, for the browser and for the server. Nothing else is ever served. */
import { posix } from "node:path";
import { getMimeType } from "hono/utils/mime";
import { Fault } from "../../../core/diagnostic.ts";
import type { Members } from "../loose.ts";
import { refusals } from "../messages.ts";
import type { Workspace } from "../store/workspace.ts";
import { messages } from "./servers/messages.ts";

const INDEX = "index.html";
const NAMES_FILES = /\.(?:x?html?|svg|m?js|css)$/i;

export interface Site {
  /** By path from the site's root, with `/`. */
  readonly files: ReadonlyMap<string, () => Uint8Array>;
  /** The page to open. */
  readonly entry: string;
  /** That page's path in the workspace, if it was named there. */
  readonly path?: string;
}

export const contentTypeOf = (path: string): string => getMimeType(path.toLowerCase()) ?? "application/octet-stream";

const isHidden = (path: string): boolean => path.split("/").some((part) => part.startsWith("."));

function plainPath(path: string): string {
  return path.replace(/^\/workspace(?:\/|$)/, "").split(/[\\/]/).filter((part) => part !== "" && part !== ".").join(
    "/",
  );
}

/** A folder with an index, or a page with the nearest folder around it that has one. Nothing, if there is no such page. */
export function siteInWorkspace(workspace: Workspace, path: string): Site | undefined {
  const all = workspace.files().map((file) => file.path).filter((each) => !isHidden(each));
  const named = plainPath(path);
  const page = [named, posix.join(named, INDEX)].find((each) => all.includes(each));
  if (page === undefined) return undefined;
  const parts = page.split("/").slice(0, -1);
  const folders = [...parts.map((_, i) => `${parts.slice(0, parts.length - i).join("/")}/`), ""];
  const root = folders.find((folder) => all.includes(folder + INDEX)) ?? folders[0];
  const inside = all.filter((each) => each.startsWith(root));
  const files = new Map(inside.map((each) => [each.slice(root.length), () => workspace.read(each)]));
  return { files, entry: page.slice(root.length), path: page };
}

/** Without the attachments that no page, script or style of it names: they only share its folder. */
export function withoutUnusedAttachments({ files, entry }: Site, attachments: readonly string[]): Site {
  const code = [...files].filter(([path]) => NAMES_FILES.test(path)).map(([, read]) =>
    new TextDecoder().decode(read())
  );
  const attached = new Set(attachments.map((name) => posix.basename(plainPath(name))));
  const isUsed = (name: string): boolean => code.some((text) => text.includes(name) || text.includes(encodeURI(name)));
  const kept = [...files].filter(([path]) => {
    const name = posix.basename(path);
    return path === entry || !attached.has(name) || isUsed(name);
  });
  return { files: new Map(kept), entry };
}

/** Of the texts that the model gave, by name. */
export function siteOfTexts(texts: Members): Site {
  const files = new Map(
    Object.entries(texts).map(([name, text]) => {
      const path = plainPath(name);
      if (path === "" || isHidden(path)) throw new Fault(refusals.outside(name));
      if (typeof text !== "string") throw new Fault(messages.notText(name));
      return [path, () => new TextEncoder().encode(text)];
    }),
  );
  const entry = [INDEX, ...files.keys()].find((path) => files.has(path) && /\.html?$/i.test(path));
  if (entry === undefined) throw new Fault(messages.noPage(INDEX));
  return { files, entry };
}

/** The address of the site's page on that origin. */
export function entryUrl(origin: string, { entry }: Pick<Site, "entry">): string {
  return `${origin}/${entry === INDEX ? "" : entry.split("/").map(encodeURIComponent).join("/")}`;
}

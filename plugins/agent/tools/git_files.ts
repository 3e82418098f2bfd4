/** `git_listar`, `git_leer` and `git_escribir`. They see what git lists, so never an ignored `.env`. */
import { dirname, join } from "node:path";
import { NUMBER, objectOf, STRING } from "../../../app/plugin/schema.ts";
import { isInside, leadsInside } from "../../../app/system/containment.ts";
import { decodeText } from "../../../app/system/encoding.ts";
import { entryAt, relativePath, usingFile } from "../../../app/system/files.ts";
import { makeFolder, replaceFile } from "../../../app/system/writing.ts";
import { Fault } from "../../../core/diagnostic.ts";
import { listed } from "../../../report/messages.ts";
import { wholeResultRoom } from "../loop/memory.ts";
import { clipped, type Members, textOf } from "../loose.ts";
import { refusals, replies } from "../messages.ts";
import type { AgentTool, Session, ToolResult } from "../session.ts";
import { typedIn } from "./authored.ts";
import { gitRefusals, gitReplies } from "./messages.ts";
import type { Repository } from "./repository.ts";
import { ok } from "./tool.ts";

const MOST_SHOWN = 1 << 16;
const MOST_BYTES = 1 << 22;
/** As some file systems read it: in any case, with dots or spaces after it, or by its short name. */
const GIT_FOLDER = /^(?:\.git[. ]*|git~\d+)$/i;
const IGNORE_LIST = /(?:^|\/)\.gitignore[. ]*$/i;

export function fileReaders(repository: Repository): AgentTool[] {
  return [{
    name: "git_listar",
    description: "Lists the repository's files, which code cannot see.",
    inputSchema: objectOf({}, { patron: { ...STRING, description: "A glob or a folder" } }),
    async run({ patron }, { ledger }) {
      const text = clipped((await matching(repository, textOf(patron))).join("\n"), MOST_SHOWN);
      ledger.printed("git_listar", text, repository.typed);
      return ok(text || replies.empty);
    },
  }, {
    name: "git_leer",
    description: "Shows a file of the repository with its lines numbered, from line `desde`.",
    inputSchema: objectOf({ ruta: STRING }, { desde: NUMBER }),
    synonyms: { path: "ruta" },
    run: (args, session) => read(repository, args, session),
  }];
}

/** `governing` are the folders of the agent's own settings and records. */
export function fileWriter(repository: Repository, governing: readonly string[]): AgentTool {
  return {
    name: "git_escribir",
    description: "Writes whole files in the repository, and commits nothing.",
    inputSchema: objectOf({ ficheros: { type: "object", description: "{path: content}" } }),
    kind: "git_escribir",
    run: ({ ficheros }, session) => write(repository, ficheros as Members, governing, session),
  };
}

async function matching(repository: Repository, pattern: string): Promise<string[]> {
  const paths = await repository.files();
  const plain = pattern.replace(/^\.(?:\/|$)|\/$/g, "");
  if (plain === "") return paths;
  // @ts-types="@types/picomatch"
  const { default: picomatch } = await import("picomatch");
  const matches = picomatch(plain.includes("/") ? plain : `**/${plain}`, { dot: true });
  return paths.filter((path) => path.startsWith(`${plain}/`) || matches(path));
}

/** The path from the root, of a place with nothing but the repository's own folders on the way. */
function ownPath({ root }: Repository, name: string): string {
  const place = name.startsWith(`${root}/`) ? name : /^(?:[\\/]|\w:)/.test(name) ? "" : join(root, name);
  const path = relativePath(root, place);
  const parts = path.split("/");
  const isForeign = (part: string, i: number): boolean => {
    const here = join(root, ...parts.slice(0, i + 1));
    const entry = entryAt(here);
    const isRightKind = !entry || (i === parts.length - 1 ? entry.isFile : entry.isDirectory);
    return GIT_FOLDER.test(part) || /^$|[\p{C}\\:]/u.test(part) || !isRightKind ||
      entryAt(join(here, ".git")) !== undefined;
  };
  if (!place || !isInside(root, place) || parts.some(isForeign)) throw new Fault(gitRefusals.outside(name));
  return path;
}

function bytesAt({ root }: Repository, path: string): Uint8Array {
  if (entryAt(join(root, path))!.size > MOST_BYTES) throw new Fault(gitRefusals.notText(path));
  return usingFile(path, () => Deno.readFileSync(join(root, path)));
}

async function read(repository: Repository, { ruta, desde = 1 }: Members, session: Session): Promise<ToolResult> {
  const path = ownPath(repository, String(ruta));
  if (!(await repository.files()).includes(path)) throw new Fault(gitRefusals.notListed(path));
  const text = decodeText(bytesAt(repository, path));
  if (text.includes("\0")) throw new Fault(gitRefusals.notText(path));
  const first = Math.max(1, Math.floor(Number(desde)));
  const rest = text === "" ? [] : text.replace(/\r?\n$/, "").split(/\r?\n/).slice(first - 1);
  // What fits a turn whole: a file that lost its middle would be written back without it.
  let room = Math.min(wholeResultRoom(session.model.room), MOST_SHOWN);
  const shown = rest.filter((line, i) => (room -= JSON.stringify(`${first + i}\t${line}`).length) >= 0 || i === 0).map((
    line,
  ) => clipped(line, MOST_SHOWN));
  // With no line numbers, which would back any small figure.
  session.ledger.printed("git_leer", shown.join("\n"), repository.typed);
  const more = shown.length < rest.length ? [gitReplies.goesOn(first + shown.length)] : [];
  const numbered = shown.map((line, i) => `${first + i}\t${line}`).join("\n");
  return ok(listed([numbered || replies.empty, ...more], "\n"));
}

/** Every file is checked before any is written. */
async function write(
  repository: Repository,
  files: Members,
  governing: readonly string[],
  { ledger, workspace, settings }: Session,
): Promise<ToolResult> {
  const given = Object.entries(files);
  if (given.length === 0 || given.some(([, text]) => typeof text !== "string")) throw new Fault(gitRefusals.noFiles());
  if (JSON.stringify(files).length > workspace.quota) throw new Fault(refusals.overQuota(settings.quotaMiB));
  const texts = new Map(given.map(([name, text]) => [ownPath(repository, name), String(text)]));
  await refuseUnsafe(repository, [...texts.keys()], governing);
  const earlier = new Map([...texts.keys()].map((path) => [path, earlierText(repository, path)]));
  await refuseNewIgnoring(repository, texts);
  await repository.admitWrittenCode();
  for (const [path, given] of texts) {
    const before = earlier.get(path)!;
    const text = inManner(given, before);
    const kept = new Set(before.split("\n"));
    const added = text.split("\n").filter((line) => !kept.has(line)).join("\n");
    ledger.wrote(typedIn(path, added));
    makeFolder(dirname(join(repository.root, path)));
    replaceFile(join(repository.root, path), text);
    repository.noteWritten(path, added);
    ledger.rewrote(path, before, text);
  }
  return ok(gitReplies.written([...texts.keys()].join(", ")));
}

/** A `.gitignore` may neither uncover a file, such as `.env`, nor hide the model's own. Git is asked, with it in place. */
async function refuseNewIgnoring(repository: Repository, texts: ReadonlyMap<string, string>): Promise<void> {
  const lists = [...texts].filter(([path]) => IGNORE_LIST.test(path));
  if (lists.length === 0) return;
  const known = new Set([...await repository.files(), ...texts.keys()]);
  using undoing = new DisposableStack();
  for (const [path, text] of lists) {
    const place = join(repository.root, path);
    const earlier = entryAt(place) && bytesAt(repository, path);
    makeFolder(dirname(place));
    replaceFile(place, text);
    undoing.defer(() => earlier ? replaceFile(place, earlier) : Deno.removeSync(place));
  }
  const uncovered = (await repository.files()).find((path) => !known.has(path));
  if (uncovered) throw new Fault(gitRefusals.wouldUncover(uncovered));
  const [hidden] = await repository.ignoredAmong([...repository.written, ...texts.keys()]);
  if (hidden) throw new Fault(gitRefusals.ignored(hidden));
}

/** One in another encoding is refused, since it would be written back in UTF-8. */
function earlierText(repository: Repository, path: string): string {
  if (!entryAt(join(repository.root, path))) return "";
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytesAt(repository, path));
  if (/[\0\ufffd]/.test(text)) throw new Fault(gitRefusals.notText(path));
  return text;
}

/** With the file's own line ends and byte-order mark, which the model was not shown. */
function inManner(text: string, earlier: string): string {
  const usesCrlf = earlier.includes("\r\n") && !/(?<!\r)\n/.test(earlier);
  const mark = earlier.startsWith("\ufeff") && !text.startsWith("\ufeff") ? "\ufeff" : "";
  return mark + (usesCrlf ? text.replace(/\r?\n/g, "\r\n") : text);
}

async function refuseUnsafe(repository: Repository, paths: readonly string[], governing: readonly string[]) {
  const { root } = repository;
  const clash = paths.find((path) => paths.some((other) => other.startsWith(`${path}/`)));
  if (clash) throw new Fault(gitRefusals.outside(clash));
  const guarded = [...governing, ...await repository.governingPaths()];
  const governs = paths.find((path) => guarded.some((folder) => leadsInside(folder, join(root, path))));
  if (governs) throw new Fault(gitRefusals.governs(governs));
  const [ignored] = await repository.ignoredAmong(paths);
  if (ignored) throw new Fault(gitRefusals.ignored(ignored));
  const atRisk = await repository.othersWorkAmong(paths);
  if (atRisk) throw new Fault(gitRefusals.wouldLose(atRisk));
}

/** What the agent has kept: its runs, skills and modules. */
import { Fault } from "../../core/diagnostic.ts";
import { suggest } from "../../core/suggest.ts";
import { joined } from "../../report/messages.ts";
import type { Notice, TextLine } from "../../report/model.ts";
import { oneLine } from "./loose.ts";
import { messages, narration as words } from "./messages.ts";
import { linesOf, narrate, quotedReport } from "./narrate.ts";
import { refuse } from "./settings.ts";
import { Archive, type ArchivedRun, type Index } from "./store/archive.ts";
import { dataFolder } from "./store/places.ts";
import { type Learnt, Shelf } from "./store/shelf.ts";

export interface Listing {
  readonly dataDir?: string;
  readonly isJson?: boolean;
}

const HASH_SHOWN = 12;

function notice({ isJson }: Listing, json: object, lines: readonly TextLine[], exitCode: 0 | 1 = 0): Notice {
  return { kind: "notice", exitCode, ...isJson ? { data: `${JSON.stringify(json, null, 2)}\n` } : { lines } };
}

/** Looking makes no archive. */
async function reading<T>({ dataDir }: Listing, read: (archive: Archive) => T): Promise<T | undefined> {
  if (!Archive.exists(dataFolder(dataDir))) return undefined;
  const archive = await Archive.open(dataFolder(dataDir));
  try {
    return read(archive);
  } finally {
    archive.close();
  }
}

function heading({ id, started, status, objective }: ArchivedRun): TextLine {
  return joined(`${id}  ${started}  `, words.statuses[status] ?? status, `  ${oneLine(objective, 100)}`);
}

/** The latest runs, or those that match. A search that finds none exits 1. */
export async function listRuns(listing: Listing, query: string, index: Index, most: number): Promise<Notice> {
  if (index === "fragment" && query.split(/["*\s]+/).some((piece) => /^.{1,2}$/u.test(piece)) && !query.includes('"')) {
    refuse(messages.shortFragment());
  }
  const runs =
    await reading(listing, (archive) => query === "" ? archive.latest(most) : archive.search(query, index, most)) ?? [];
  const lines = runs.flatMap((run) => [heading(run), ...run.excerpt ? [`    ${oneLine(run.excerpt, 200)}`] : []]);
  const isMiss = runs.length === 0 && query !== "";
  return notice(
    listing,
    { schema: "oracle.corridas/v1", runs },
    runs.length > 0 ? lines : [words.noRuns],
    isMiss ? 1 : 0,
  );
}

export async function showRun(listing: Listing, id: string): Promise<Notice> {
  const run = /^\d{1,15}$/.test(id) && await reading(listing, (archive) => archive.run(Number(id))) ||
    refuse(messages.noSuchRun(id));
  const closing = run.events.flatMap((event): TextLine[] =>
    event.type === "artifact"
      ? [words.artifact(event.path)]
      : event.type === "end" && event.detail
      ? linesOf(`✗ ${event.detail}`)
      : []
  );
  const steps = run.events.flatMap((event) => narrate(event, Infinity)),
    report = run.report ? ["", ...quotedReport(run.report)] : [];
  return notice(listing, { schema: "oracle.corrida/v1", ...run }, [heading(run), ...steps, ...report, ...closing]);
}

function named(shelf: Shelf, name: string): Learnt {
  const all = shelf.all();
  return all.find((item) => item.name === name) ??
    refuse(messages.noSuchSkill(name, suggest(name, all.map((item) => item.name))));
}

/** All of them, or one with its code. */
export function listSkills(listing: Listing, name?: string): Notice {
  const shelf = new Shelf(dataFolder(listing.dataDir));
  const items = (name === undefined ? shelf.all() : [named(shelf, name)]).map((item) => ({
    ...item,
    standing: shelf.standingOf(item),
  }));
  const lines = items.flatMap(({ kind, name: own, hash, standing, description, privileges, reason, code }) => [
    joined(words.kinds[kind], ` ${own}  ${hash.slice(0, HASH_SHOWN)}  `, words.standings[standing]),
    ...[description, reason].filter(Boolean).map((text) => `    ${text}`),
    ...privileges.length > 0 ? [words.wants(privileges.join(", "))] : [],
    ...name === undefined ? [] : linesOf(code).map((line) => `    │ ${line}`),
    ...standing !== "waiting"
      ? []
      : [name === undefined ? words.readIt(own) : words.approveIt(own, hash.slice(0, HASH_SHOWN))],
  ]);
  return notice(listing, { schema: "oracle.habilidades/v1", items }, items.length > 0 ? lines : [words.noSkills]);
}

/** The hash is asked for so that what is approved is what the person read. */
export function approveSkill({ dataDir }: Listing, name: string, hash: string): Notice {
  const shelf = new Shelf(dataFolder(dataDir)), item = named(shelf, name), standing = shelf.standingOf(item);
  if (hash.length < HASH_SHOWN || !item.hash.startsWith(hash)) throw new Fault(messages.otherHash(name));
  if (standing !== "waiting" && standing !== "active") {
    throw new Fault(messages.notWaiting(name, words.standings[standing]));
  }
  shelf.change((items) => items.map((each) => each.hash === item.hash ? { ...each, approved: item.hash } : each));
  return {
    kind: "notice",
    exitCode: 0,
    lines: [words.approved(name), ...item.privileges.includes("network") ? [words.neverNetwork] : []],
  };
}

/** What the agent has kept: its runs, skills and modules. */
import { type InputOf, misuse } from "../../app/plugin/params.ts";
import { Fault, type Message, say } from "../../core/diagnostic.ts";
import { suggest } from "../../core/suggest.ts";
import { joined } from "../../report/messages.ts";
import type { Notice, TextLine } from "../../report/model.ts";
import { detailInEnglish } from "./detail.ts";
import type { APPROVE, RUNS, SHOW, SKILLS } from "./input.ts";
import { oneLine } from "./loose.ts";
import { messages, narration } from "./messages.ts";
import { linesOf, narrate, quotedReport } from "./narrate.ts";
import { Archive, type ArchivedRun, type Index } from "./store/archive.ts";
import { dataFolder } from "./store/places.ts";
import { type Learnt, Shelf } from "./store/shelf.ts";

const HASH_SHOWN = 12;

function listing(isJson: boolean, json: object, lines: readonly TextLine[]): Notice {
  return { kind: "notice", exitCode: 0, ...isJson ? { data: `${JSON.stringify(json, null, 2)}\n` } : { lines } };
}

function heading({ id, started, status, objective }: ArchivedRun): TextLine {
  return joined(`${id}  ${started}  `, narration.statuses[status] ?? status, `  ${oneLine(objective, 100)}`);
}

/** The latest runs, or those that match. */
export function runsMatching(archive: Archive | undefined, query: string, index: Index, most: number): ArchivedRun[] {
  const hasShortPiece = !query.includes('"') && query.split(/[*\s]+/).some((piece) => /^.{1,2}$/u.test(piece));
  if (index === "fragment" && hasShortPiece) misuse(messages.shortFragment());
  return (query === "" ? archive?.latest(most) : archive?.search(query, index, most)) ?? [];
}

/** A search that finds no run exits 1. */
export async function listRuns(input: InputOf<typeof RUNS>): Promise<Notice> {
  const query = input.words.join(" ").trim();
  const most = Math.min(input.most ?? 10, 1e6);
  if (input.fragment && input.steps) misuse(messages.oneIndex());
  const index = input.fragment ? "fragment" : input.steps ? "step" : "word";
  using archive = await Archive.openIfAny(dataFolder(input.dataDir));
  const runs = runsMatching(archive, query, index, most);
  const lines = runs.flatMap((run) => [heading(run), ...run.excerpt ? [excerptLine(run.excerpt)] : []]);
  const json = { schema: "oracle.corridas/v1", runs };
  if (runs.length > 0) return listing(input.json, json, lines);
  return { ...listing(input.json, json, [narration.noRuns]), exitCode: query === "" ? 0 : 1 };
}

/** The archive marks what matched with Spanish quotation marks. */
function excerptLine(excerpt: string): Message {
  const line = `    ${oneLine(excerpt, 200)}`;
  return say(line, line.replaceAll("«", "[").replaceAll("»", "]"));
}

export async function showRun({ id, dataDir, json }: InputOf<typeof SHOW>): Promise<Notice> {
  if (!/^\d{1,15}$/.test(id)) misuse(messages.noSuchRun(id));
  using archive = await Archive.openIfAny(dataFolder(dataDir));
  const run = archive?.run(Number(id)) ?? misuse(messages.noSuchRun(id));
  const lines = [heading(run), ...run.events.flatMap((event) => narrate(event, Infinity))];
  if (run.report) lines.push("", ...quotedReport(run.report));
  for (const event of run.events) {
    if (event.type === "artifact") lines.push(narration.artifact(event.path));
    if (event.type !== "end" || !event.detail) continue;
    lines.push(...linesOf(`✗ ${event.detail}`).map((line) => say(line, detailInEnglish(line))));
  }
  return listing(json, { schema: "oracle.corrida/v1", ...run }, lines);
}

function skillNamed(shelf: Shelf, name: string): Learnt {
  const all = shelf.all();
  return all.find((item) => item.name === name) ??
    misuse(messages.noSuchSkill(name, suggest(name, all.map((item) => item.name))));
}

/** All of them, or one with its code. */
export function listSkills({ name: asked, dataDir, json }: InputOf<typeof SKILLS>): Notice {
  const shelf = new Shelf(dataFolder(dataDir));
  const chosen = asked === undefined ? shelf.all() : [skillNamed(shelf, asked)];
  const items = chosen.map((item) => ({ ...item, standing: shelf.standingOf(item) }));
  const lines: TextLine[] = items.length === 0 ? [narration.noSkills] : [];
  for (const { kind, name, hash, standing, description, privileges, reason, code } of items) {
    const shortHash = hash.slice(0, HASH_SHOWN);
    lines.push(joined(narration.kinds[kind], ` ${name}  ${shortHash}  `, narration.standings[standing]));
    lines.push(...[description, reason].filter(Boolean).map((text) => `    ${text}`));
    if (privileges.length > 0) lines.push(narration.wants(privileges.join(", ")));
    if (asked) lines.push(...linesOf(code).map((line) => `    │ ${line}`));
    if (standing === "waiting") lines.push(asked ? narration.approveIt(name, shortHash) : narration.readIt(name));
  }
  return listing(json, { schema: "oracle.habilidades/v1", items }, lines);
}

/** The hash is asked for so that what is approved is what the person read. */
export function approve(shelf: Shelf, item: Learnt, hash: string): void {
  const { name } = item;
  const standing = shelf.standingOf(item);
  if (hash.length < HASH_SHOWN || !item.hash.startsWith(hash)) throw new Fault(messages.otherHash(name));
  if (standing !== "waiting" && standing !== "active") throw new Fault(messages.notWaiting(name, standing));
  shelf.change((items) => items.map((each) => each.hash === item.hash ? { ...each, approved: item.hash } : each));
}

export function approveSkill({ name, hash, dataDir }: InputOf<typeof APPROVE>): Notice {
  const shelf = new Shelf(dataFolder(dataDir));
  const item = skillNamed(shelf, name);
  approve(shelf, item, hash);
  const warnings = item.privileges.includes("network") ? [narration.neverNetwork] : [];
  return { kind: "notice", exitCode: 0, lines: [narration.approved(name), ...warnings] };
}

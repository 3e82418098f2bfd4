/** The change and its findings, for the HTML page. People mail that page, so all of its text is searched for secrets. */
import { isNamedLikeSecrets } from "../../../app/secret_files.ts";
import type { Rows } from "../../../catalogs/check/embedded.ts";
import { type Message, say } from "../../../core/diagnostic.ts";
import { measureName } from "../../../core/names.ts";
import { languageOfFile } from "../../../profiles/mod.ts";
import type { ChangeFinding, DiffLine, DiffRow, ShownChange, ShownFile } from "../../../report/change.ts";
import { porqueOf } from "../../../report/verdict.ts";
import { type Hider, hiderOf, type Searched } from "../../policy/mod.ts";
import { linesOf } from "../change.ts";
import { type Finding, findingsOf, namesOf } from "../findings.ts";
import { isMadeElsewhere } from "../generated.ts";
import type { Judged } from "../judged.ts";
import { words } from "../messages.ts";
import type { Change, ChangedFile } from "../model.ts";
import { commandText, proofOf, reproducing } from "../proof.ts";
import { howToAccept, mutantLines, unseenLines } from "../report.ts";
import { diffLines, folded, positionOf } from "./rows.ts";

/** Lines of diff, beside those around a finding. */
const ROOM = { page: 20_000, file: 1500, generatedFile: 50 };
const LOCK_FILE = /(\.lock|[.-]lock\.(json|ya?ml)|(^|\/)go\.sum)$/;
/** The text's own line goes on to name a flag, which the page's reader has no use for. */
const LIMITS = say(
  "si el cambio hace lo que se pidió, y los archivos que git ignora",
  "whether the change does what was asked, and files that git ignores",
);

/** A file whose text is not yet fit to show. */
interface Draft extends ShownFile {
  readonly before: Searched;
  readonly after: Searched;
}

export async function shownChange(
  { decision, facts, change, accepted }: Judged,
  isQuick: boolean,
): Promise<ShownChange> {
  const acceptances = new Map(
    accepted.flatMap(({ acceptance, findings }) =>
      findings.map((finding) => [finding, words.accepted(acceptance, findings.length)] as const)
    ),
  );
  const findings = [...findingsOf(decision), ...acceptances.keys()];
  const drafts = draftsOf(change, findings);
  const hider = await hiderOf(drafts.flatMap(({ before, after }) => [before, after]));
  const hidden = ({ es, en }: Message): Message => say(hider.inText(es), hider.inText(en));
  const suites = ((facts as Rows).diff_suite ?? []).map(({ comando, pasaron, fallaron }) =>
    words.ran(comando, pasaron, fallaron)
  );
  const checked = { change, facts, accepted, isQuick };
  return {
    root: change.root,
    base: change.base,
    fork: change.fork,
    runs: [...suites, ...mutantLines(facts)].map(hidden),
    hasMutants: mutantLines(facts).length > 0,
    unseen: unseenLines(checked).map((line) => line === words.limits ? LIMITS : hidden(line)),
    hints: howToAccept(findingsOf(decision), checked).map(hidden),
    findings: findings.map((finding) => shownFinding(finding, change, acceptances.get(finding), hidden)),
    files: drafts.map((draft) => withoutSecrets(draft, hider)),
  };
}

function shownFinding(
  finding: Finding,
  change: Change,
  acceptance: Message | undefined,
  hidden: (text: Message) => Message,
): ChangeFinding {
  const { verdict, notes, row, file, weight } = finding;
  const command = reproducing(finding, change);
  return {
    measure: verdict.measure.id,
    weight: acceptance ? "accepted" : weight,
    reason: verdict.measure.porque === "" ? measureName(verdict.measure.id) : porqueOf(verdict),
    rule: namesOf(finding).length > 0 ? notes.rule : undefined,
    file: hidden(say(file, file)).en,
    line: Number(row.linea) || undefined,
    proof: proofOf(finding).map(([field, value]) => [field, hidden(value)]),
    // The page itself is the diff.
    command: command.startsWith("git diff ") ? undefined : hidden(commandText(command)),
    acceptance: acceptance && hidden(acceptance),
  };
}

/** The files with findings come first, worst first, and so have the first call on the page's room. */
function draftsOf(change: Change, findings: readonly Finding[]): Draft[] {
  const byPath = new Map([
    ...change.files.map((file) => [file.oldPath, file] as const),
    ...change.files.map((file) => [file.path, file] as const),
  ]);
  const placed = [...findings.entries()].filter(([, { file }]) => file !== "");
  const byFile = Map.groupBy(placed, ([, { file }]) => byPath.get(file) ?? file);
  let room = ROOM.page;
  return [...new Set([...byFile.keys(), ...change.files])].map((key) => {
    const file = typeof key === "string" ? unchangedFile(key, change) : key;
    const isGenerated = isMadeElsewhere(file) || LOCK_FILE.test(file.path);
    const draft = draftOf(file, byFile.get(key) ?? [], Math.min(room, isGenerated ? ROOM.generatedFile : ROOM.file));
    room -= draft.rows.length;
    return typeof key === "string" ? { ...draft, state: "unchanged" } : draft;
  });
}

/** A test that fails may be in one. */
function unchangedFile(path: string, change: Change): ChangedFile {
  const text = change.paths.includes(path) ? change.read(path) : undefined;
  const unaltered = { hunks: [], addedLines: new Set<number>(), isOfTests: false };
  return { path, oldPath: path, before: text, after: text, kind: "text", ...unaltered };
}

function draftOf(
  file: ChangedFile,
  findings: ReadonlyArray<readonly [position: number, Finding]>,
  room: number,
): Draft {
  const { path, oldPath, kind, before, after } = file;
  const isSecret = [path, oldPath].some(isNamedLikeSecrets);
  const withheld = kind === "binary" || kind === "submodule" ? kind : isSecret ? "secrets" : undefined;
  const all = diffLines(file);
  const lines = withheld ? [] : all;
  const byLine = Map.groupBy(findings, ([, finding]) => positionOf(finding, lines, path !== oldPath));
  const at = (line: number): number[] | undefined => byLine.get(line)?.map(([position]) => position);
  const searched = (name: string, text = ""): Searched => ({
    file: name,
    lines: linesOf(text),
    isCode: languageOfFile(name) !== undefined,
  });
  return {
    path,
    oldPath,
    state: kind === "submodule" ? "modified" : stateOf(file),
    withheld,
    added: all.filter((line) => line.kind === "added").length,
    removed: all.filter((line) => line.kind === "removed").length,
    rows: folded(lines.map((line, i) => byLine.has(i) ? { ...line, findings: at(i) } : line), room),
    findings: at(-1) ?? [],
    before: searched(oldPath, before),
    after: searched(path, after),
  };
}

function stateOf({ path, oldPath, before, after }: ChangedFile): ShownFile["state"] {
  if (before === undefined) return "added";
  if (after === undefined) return "deleted";
  return path === oldPath ? "modified" : "renamed";
}

function withoutSecrets({ before, after, ...file }: Draft, hider: Hider): ShownFile {
  // An unchanged line may hold a secret in only one version, if the name beside it changed.
  const hiddenLine = ({ text, oldLine, newLine }: DiffLine): string =>
    hider.inLine(text, [...oldLine ? [[before, oldLine] as const] : [], ...newLine ? [[after, newLine] as const] : []]);
  const rows = file.rows.map((row): DiffRow => row.kind === "gap" ? row : { ...row, text: hiddenLine(row) });
  return { ...file, path: hider.inText(file.path), oldPath: hider.inText(file.oldPath), rows };
}

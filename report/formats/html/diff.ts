/** A change, file by file, with each finding under its line. */
import { measureName } from "../../../core/names.ts";
import type { ChangeFinding, DiffGap, DiffLine, DiffRow, ShownChange, ShownFile } from "../../change.ts";
import { type Content, element, inline } from "../page.ts";
import { STANDING_OF_WEIGHT } from "./findings.ts";
import { words } from "./messages.ts";
import { type Audience, badge, clipped, code, item, multiline, sign } from "./parts.ts";

/** A change with more lines than this starts with only the files that have findings open. */
const LINES_OPEN = 300;
/** In such a change, the rows left unfolded on each side of a finding. */
const NEAR = 6;
const LEAST_FOLDED = 12;
const LONGEST_LINE = 500;
const LONGEST_PROOF = 2000;
/** Under one line, or at the head of one file. The list by rule has them all. */
const NOTES_TOGETHER = 5;
const SIGNS = { same: " ", added: "+", removed: "−" };

export function diffBlocks(change: ShownChange, audience: Audience): Content[] {
  const isShort = change.files.reduce((sum, { rows }) => sum + rows.length, 0) <= LINES_OPEN;
  const placeless = change.findings.flatMap(({ file }, position) => file === "" ? [position] : []);
  const whole = element(
    `div ${item(standingsOf(placeless, change), "file")}`,
    element('p class="file-name"', words.wholeChange[audience.lang]),
    notes(placeless, change, audience),
  );
  return [
    ...placeless.length > 0 ? [whole] : [],
    ...change.files.map((file) => fileBlock(file, isShort, change, audience)),
  ];
}

function standingsOf(positions: readonly number[], { findings }: ShownChange) {
  return positions.map((position) => STANDING_OF_WEIGHT[findings[position].weight]);
}

function fileBlock(file: ShownFile, isShort: boolean, change: ShownChange, audience: Audience): Content {
  const { lang, paths } = audience;
  const positions = [...file.findings, ...file.rows.flatMap((row) => row.kind === "gap" ? [] : row.findings ?? [])];
  const standings = standingsOf(positions.sort((a, b) => a - b), change);
  const state = words.states[file.state][lang];
  const heading = element(
    'summary class="file-name"',
    code(paths.file(file.oldPath === file.path ? file.path : `${file.oldPath} → ${file.path}`)),
    state ? inline('span class="tag"', state) : [],
    standings.length > 0
      ? inline('span class="found"', sign(standings[0]), words.findings(standings.length)[lang])
      : [],
    file.added + file.removed > 0 ? inline('span class="count"', lineCounts(file.added, file.removed)) : [],
  );
  const isSame = file.rows.length === 0 && file.state !== "unchanged";
  const remark = file.withheld ? words.withheld[file.withheld] : isSame ? words.sameContent : undefined;
  const rows = isShort || standings.length === 0
    ? rowsOf(file.rows, change, audience)
    : aroundFindings(file.rows, change, audience);
  return element(
    `details ${item(standings, "file")}${isShort || standings.length > 0 ? " open" : ""}`,
    heading,
    notes(file.findings, change, audience),
    remark ? element('p class="gap"', remark[lang]) : [],
    rows,
  );
}

function rowsOf(rows: readonly DiffRow[], change: ShownChange, audience: Audience): Content {
  return rows.map((row) =>
    row.kind === "gap" ? gap(row, audience) : [line(row, audience), notes(row.findings ?? [], change, audience)]
  );
}

/** Folds each long stretch with no finding, so that the findings of a large change are close together. */
function aroundFindings(rows: readonly DiffRow[], change: ShownChange, audience: Audience): Content {
  const found = rows.flatMap((row, i) => row.kind !== "gap" && row.findings ? [i] : []);
  const shown: Content[] = [];
  let done = 0;
  for (const [i, next] of [...found, Infinity].entries()) {
    const start = i === 0 ? 0 : found[i - 1] + NEAR + 1;
    const far = rows.slice(start, Math.max(start, next - NEAR));
    if (far.length < LEAST_FOLDED) continue;
    const count = far.filter(({ kind }) => kind !== "gap").length;
    const title = element('summary class="gap"', words.foldedLines(count)[audience.lang]);
    shown.push(
      rowsOf(rows.slice(done, start), change, audience),
      element("details", title, rowsOf(far, change, audience)),
    );
    done = start + far.length;
  }
  return [shown, rowsOf(rows.slice(done), change, audience)];
}

export function lineCounts(added: number, removed: number): Content {
  return [inline('span class="plus"', `+${added}`), " ", inline('span class="minus"', `−${removed}`)];
}

function gap({ lines, changed }: DiffGap, { lang }: Audience): Content {
  return changed > 0
    ? element('p class="gap limit"', words.changedLeftOut(lines, changed)[lang])
    : element('p class="gap"', words.unchangedLines(lines)[lang]);
}

function line({ kind, oldLine, newLine, text }: DiffLine, { paths }: Audience): Content {
  const shown = clipped(paths.inData(text), LONGEST_LINE).replaceAll("\t", "    ");
  return element(
    `div class="line ${kind}"`,
    [oldLine, newLine].map((number) => [inline("i", String(number ?? "")), " "]),
    inline("b", SIGNS[kind]),
    inline("code", shown),
  );
}

function notes(positions: readonly number[], change: ShownChange, audience: Audience): Content {
  const left = positions.slice(NOTES_TOGETHER);
  const anchors = left.map((position) => inline(`span id="f${position}"`));
  return [
    positions.slice(0, NOTES_TOGETHER).map((position) => note(change.findings[position], position, audience)),
    left.length > 0 ? element('p class="gap limit"', anchors, words.notesLeftOut(left.length)[audience.lang]) : [],
  ];
}

function note(finding: ChangeFinding, position: number, { lang, paths }: Audience): Content {
  const { weight, reason, rule, measure, proof, command, acceptance } = finding;
  const standing = STANDING_OF_WEIGHT[weight];
  const pairs = [
    ...proof.map(([field, value]) => [field[lang], value[lang]]),
    ...command ? [[words.toSeeIt[lang], `$ ${command[lang]}`]] : [],
  ];
  const entries = pairs.map(([field, value]) => [
    inline("dt", field),
    inline("dd", multiline(clipped(paths.inWording(value), LONGEST_PROOF))),
  ]);
  return element(
    `div id="f${position}" class="note ${standing}" data-status="${standing}"`,
    element(
      "header",
      badge(standing, lang),
      inline('strong class="sentence"', reason[lang]),
      inline('code class="tag"', rule ?? measureName(measure)[lang]),
    ),
    acceptance ? element("p", acceptance[lang]) : [],
    entries.length > 0 ? element("dl", entries) : [],
  );
}

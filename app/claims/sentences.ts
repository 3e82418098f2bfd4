/** What a text asserts in its own voice, a sentence at a time. */

export interface Sentence {
  /** As it was written, for showing. */
  readonly written: string;
  /** In lower case, with no accents or markup. Code is the word `code`, a quotation `quote`, a test command `suite`, and a test's name `code test`. */
  readonly plain: string;
  readonly line: number;
}

const FENCE = /^\s*(?:[-*]\s+)?(`{3,}|~{3,})/;
/** A quotation, an unticked box, a line of a terminal, or indented code. */
const NOT_ASSERTED = /^\s*(>|\$ |([-*+]|\d+[.)])\s+\[ \])|^( {4}|\t)\s*(?![-*+\s]|\d+[.)] )/;
const BULLET = /^\s*(#+|[-*+•]|\d+[.)])\s+(\[x\]\s+)?/i;
/** What follows such a heading is yet to be done. */
const PLAN_HEADING =
  /^\W*(next steps?|to ?do|(the |my |proposed )?plan|goals?|acceptance criteria|definition of done|remaining( work)?|expected( results?)?|to verify|proximos pasos|siguientes pasos|pendientes?|objetivos?|criterios de aceptacion)\W*$/;
const WHOLE_SUITE =
  /^((uv run |python3? -m |npx )?(pytest|unittest|vitest( run)?|jest|mocha)|(npm|pnpm|yarn|bun|deno|cargo|go|make)( run| task)? test|node --test)( -[qvxs]+| --(tb=\w+|run|all|workspace|quiet|verbose)| \.\/\.\.\.| tests\/?)*$/;
const NAMED_TEST = /^test_\w+$/;
/** The patterns are slow on longer ones, which are read a stretch of clauses at a time. */
const LONGEST_SENTENCE = 600;
const STRETCH = new RegExp(`(?<=^|[,;] )\\S.{0,${LONGEST_SENTENCE}}(?:[,;](?= )|$)`, "g");
/** A shorter line was ended on purpose. */
const SHORTEST_WRAPPED = 55;

/** `mask` may replace words of a sentence before its plain form is made. */
export function sentencesOf(text: string, mask = (written: string): string => written): Sentence[] {
  return proseLines(text).flatMap(({ prose, line }) =>
    (prose.match(/(?:`[^`]*`|"[^"]*"|“[^”]*”|«[^»]*»|[^.!?]|[.!?](?![*_)]*(?:\s|$)))+[.!?]*[*_)]*/g) ?? [])
      .map((each) => each.trim())
      .filter((written) => !/¿|\?[*_)]*$/.test(written))
      .flatMap((written) => written.length <= LONGEST_SENTENCE ? written : written.match(STRETCH) ?? [])
      .map((written) => ({ written, plain: plainOf(mask(written)), line }))
  );
}

function proseLines(text: string): { prose: string; line: number }[] {
  const lines: { prose: string; line: number }[] = [];
  let fence = "";
  let isPlan = false;
  for (const [index, written] of unwrapped(text).entries()) {
    const mark = FENCE.exec(written)?.[1] ?? "";
    const isCode = fence !== "" || mark !== "";
    if (mark.startsWith(fence) && mark !== "") fence = fence === "" ? mark : "";
    if (isCode || written.trim() === "" || NOT_ASSERTED.test(written)) continue;
    const isItem = /^\s*([-*+•]|\d+[.)])\s/.test(written);
    if (!isItem) isPlan = PLAN_HEADING.test(plainOf(written));
    if (!isPlan) lines.push({ prose: written.replace(BULLET, "").slice(0, 10 * LONGEST_SENTENCE), line: index + 1 });
  }
  return lines;
}

/** A sentence that was wrapped goes on its first line, and leaves the others empty. */
function unwrapped(text: string): string[] {
  const lines = text.split(/\r\n?|\n/);
  for (let at = lines.length - 1; at > 0; at--) {
    const goesOn = /^ {0,3}\p{Ll}/u.test(lines[at]) && /[\p{L},]$/u.test(lines[at - 1].slice(-1));
    if (!goesOn || lines[at - 1].length < SHORTEST_WRAPPED || lines[at].length > LONGEST_SENTENCE) continue;
    lines[at - 1] += ` ${lines[at].trimStart()}`;
    lines[at] = "";
  }
  return lines;
}

function plainOf(written: string): string {
  return written.toLowerCase().replace(/pas(ó|ará)/g, (verb) => verb === "pasó" ? "pasa" : "pasaria")
    .normalize("NFD").replace(/\p{M}/gu, "").replaceAll("’", "'")
    .replace(/`([^`]*)`/g, (_, code) => WHOLE_SUITE.test(code) ? "suite" : NAMED_TEST.test(code) ? code : "code")
    .replace(/"[^"]*"|“[^”]*”|«[^»]*»|(?<!\w)'[^']*'(?!\w)|~~.*?~~/g, "quote")
    .replace(
      /\b(?:npm|pnpm|yarn|deno|cargo|go) test(?: \.\/\.\.\.)?(?= (?:is|now|pas|report|ran|runs|succe|ya|ahora))/g,
      "suite",
    )
    .replace(/(?<![\w/])test_\w+(?!\w|\.\w)/g, "code test")
    .replace(/(?<=\d)[,.](?=\d{3}\b)/g, "")
    .replace(/\*+|(?<!\w)_+|_+(?!\w)|[✅✓✔🎉¡]/gu, "").replaceAll("|", ":").replace(/\s+/g, " ")
    .replace(/^[ :]+|[ :]+$/g, "").replaceAll(" :", ":");
}

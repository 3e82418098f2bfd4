/** Measures a file as it is written or, where its grammar trips on that, as the respelling that parses best. */
import type { Node } from "web-tree-sitter";
import type { CodeLanguage, CodeSource, Gap, SensedFile, SensedFunction } from "../profile.ts";
import { lineCount } from "../text.ts";
import { gapsIn, strayBodiesIn } from "./gaps.ts";
import { GRAMMARS } from "./grammars.ts";
import { loadGrammars, parse } from "./parse.ts";
import { looksLikeCpp } from "./repair/macros.ts";
import { blank } from "./repair/text.ts";
import { headerAt, type Tallied, talliesIn } from "./tally.ts";

interface Reading {
  readonly language: CodeLanguage;
  readonly tallies: readonly Tallied[];
  readonly gaps: readonly Gap[];
  /** Rust's text with its item macros opened, if it has any. */
  readonly opened?: string;
}

export async function sense(sources: readonly CodeSource[]): Promise<SensedFile[]> {
  const sensed: SensedFile[] = [];
  for (const source of sources) sensed.push(await senseFile(source));
  return sensed;
}

async function senseFile({ file, language: named, text }: CodeSource): Promise<SensedFile> {
  const first = await firstEditionReading(named, text);
  const isHeader = named === "c" && /\.h$/i.test(file);
  let best = isHeader && looksLikeCpp(text) ? await repaired(await readingOf("cpp", text), text) : undefined;
  best ??= await repaired(first, text);
  // A reference or a default argument is C++ too, and only a parser tells those.
  if (isHeader && best.language === "c" && best.gaps.length > 0) {
    const asCpp = await repaired(await readingOf("cpp", text), text);
    if (asCpp.gaps.length === 0) best = asCpp;
  }
  return {
    file,
    language: best.language,
    lines: lineCount(text),
    error: best.gaps.at(0)?.error,
    gaps: best.gaps,
    functions: withEditions(best, first),
    imports: [],
    isScript: text.startsWith("#!"),
    isEmpty: text.trim() === "",
  };
}

/** What a baseline of the first edition was written from. */
async function firstEditionReading(language: CodeLanguage, text: string): Promise<Reading> {
  const written = await readingOf(language, text);
  const respelled = written.gaps.length > 0 ? GRAMMARS[language]!.respell?.(text) ?? text : text;
  const second = respelled === text ? written : await readingOf(language, respelled);
  return second.gaps.length === 0 ? second : written;
}

async function repaired(written: Reading, text: string): Promise<Reading> {
  const { language, opened } = written;
  if (opened !== undefined) {
    const inner = await readingOf(language, opened);
    return inner.gaps.length <= written.gaps.length ? await repaired(inner, opened) : written;
  }
  let best = written;
  for (const repair of written.gaps.length > 0 ? GRAMMARS[language]!.repairs?.(text) ?? [] : []) {
    const reading = repair === text ? written : await readingOf(language, repair);
    if (linesLost(reading) < linesLost(best)) best = reading;
    if (best.gaps.length === 0) break;
  }
  return best;
}

function linesLost({ gaps }: Reading): number {
  return gaps.reduce((sum, { line, lastLine }) => sum + lastLine - line + 1, 0);
}

async function readingOf(language: CodeLanguage, text: string): Promise<Reading> {
  await loadGrammars([{ language }]);
  const tree = parse(language, text);
  try {
    const root = tree.rootNode;
    const errors = gapsIn(root, lineCount(text), (node) => headerAt(node, language, text)?.name);
    const strays = language === "c" || language === "cpp" ? strayBodiesIn(root) : [];
    return {
      language,
      tallies: talliesIn(root, language, text),
      gaps: [...errors, ...strays].sort((a, b) => a.line - b.line),
      opened: language === "rust" ? withItemMacrosOpened(root, text) : undefined,
    };
  } finally {
    tree.delete();
  }
}

/** The grammar leaves the functions in `feature! { fn f() {} }` as tokens. Only what parses as items is opened. */
function withItemMacrosOpened(root: Node, text: string): string | undefined {
  let opened = text;
  for (const call of root.descendantsOfType("macro_invocation")) {
    if (!/^(source_file|declaration_list)$/.test(call.parent!.type)) continue;
    const items = call.lastNamedChild!.text.slice(1, -1);
    if (!/\bfn\s+\w/.test(items)) continue;
    const tree = parse("rust", items);
    const { hasError } = tree.rootNode;
    tree.delete();
    if (hasError) continue;
    const head = blank(text.slice(call.startIndex, call.lastNamedChild!.startIndex + 1));
    opened = `${opened.slice(0, call.startIndex)}${head}${items} ${opened.slice(call.endIndex)}`;
  }
  return opened === text ? undefined : opened;
}

/** The functions that parsed. One that the first reading missed, or measured otherwise, is of the second edition. */
function withEditions(best: Reading, first: Reading): SensedFunction[] {
  const functions = best.tallies.filter(({ hasError }) => !hasError).map(({ measured }) => measured);
  if (best === first) return functions;
  const keyOf = (each: SensedFunction): string =>
    [each.name, each.line, each.cyclomatic, each.nesting_depth, each.parameter_count, each.function_length].join();
  const earlier = new Set(first.tallies.map(({ measured }) => measured).filter(({ edition }) => !edition).map(keyOf));
  return functions.map((each) => earlier.has(keyOf(each)) ? each : { ...each, edition: 2 });
}

/** Measures a file as it is written or, where its grammar trips on that, as the respelling that parses best. */
import type { CodeLanguage, CodeSource, SensedFile, SensedFunction } from "../profile.ts";
import { lineCount } from "../text.ts";
import { gapsIn, strayBodiesIn } from "./gaps.ts";
import { GRAMMARS } from "./grammars.ts";
import { loadGrammars, parse } from "./parse.ts";
import { linesLost, merged, Namesakes, type Reading } from "./reading.ts";
import type { Spellings } from "./repair/conditionals.ts";
import { looksLikeCpp } from "./repair/macros.ts";
import { withItemMacrosOpened } from "./repair/rust_macros.ts";
import { headerAt, talliesIn } from "./tally.ts";

export async function sense(sources: readonly CodeSource[]): Promise<SensedFile[]> {
  const sensed: SensedFile[] = [];
  for (const source of sources) sensed.push(await senseFile(source));
  return sensed;
}

async function senseFile({ file, language: named, text }: CodeSource): Promise<SensedFile> {
  const first = await firstEditionReading(named, text);
  const isHeader = named === "c" && /\.h$/i.test(file);
  const best = isHeader ? await headerReading(first, text) : await repaired(first, text);
  return {
    file,
    language: best.language,
    lines: lineCount(text),
    error: best.gaps.at(0)?.error,
    gaps: best.gaps,
    didFirstParse: !first.hasError,
    functions: withEditions(best, first),
    imports: [],
    isScript: text.startsWith("#!"),
    isEmpty: text.trim() === "",
  };
}

/** In the language that it looks like, unless only the other reads it whole. */
async function headerReading(writtenAsC: Reading, text: string): Promise<Reading> {
  const asC = (): Promise<Reading> => repaired(writtenAsC, text);
  const asCpp = async (): Promise<Reading> => repaired(await readingOf("cpp", text), text);
  const [likely, unlikely] = looksLikeCpp(text) ? [asCpp, asC] : [asC, asCpp];
  const reading = await likely();
  if (reading.gaps.length === 0) return reading;
  const other = await unlikely();
  // C's grammar takes a class or a namespace for a function with no list of parameters.
  const isMisread = other.language === "c" && other.tallies.some(({ measured }) => !/\)$/.test(measured.signature));
  return other.gaps.length === 0 && !isMisread ? other : reading;
}

/** What a baseline of the first edition was written from. */
async function firstEditionReading(language: CodeLanguage, text: string): Promise<Reading> {
  const written = await readingOf(language, text);
  const respelled = written.hasError ? GRAMMARS[language]!.respell?.(text) ?? text : text;
  const second = respelled === text ? written : await readingOf(language, respelled);
  return second.hasError ? written : second;
}

async function repaired(written: Reading, text: string): Promise<Reading> {
  const { language, opened } = written;
  if (opened !== undefined) {
    const inner = await readingOf(language, opened);
    return inner.gaps.length <= written.gaps.length ? await repaired(inner, opened) : written;
  }
  let best = written;
  for (const repair of written.gaps.length > 0 ? GRAMMARS[language]!.repairs?.(text) ?? [] : []) {
    const reading = repair[0] === text ? written : await readingOfAll(language, repair);
    if (linesLost(reading) < linesLost(best)) best = reading;
    if (best.gaps.length === 0) break;
  }
  return best;
}

async function readingOfAll(language: CodeLanguage, spellings: Spellings): Promise<Reading> {
  const readings: Reading[] = [];
  for (const spelling of spellings) readings.push(await readingOf(language, spelling));
  return readings.reduce(merged);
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
      hasError: root.hasError,
      tallies: talliesIn(root, language, text),
      gaps: [...errors, ...strays].sort((a, b) => a.line - b.line),
      opened: language === "rust" ? withItemMacrosOpened(root, text) : undefined,
    };
  } finally {
    tree.delete();
  }
}

/** The functions that parsed, each with what the first edition made of it. */
function withEditions(best: Reading, first: Reading): SensedFunction[] {
  const functions = best.tallies.filter(({ hasError }) => !hasError).map(({ measured }) => measured);
  if (best === first) return functions;
  const earlier = new Namesakes(first.tallies.map(({ measured }) => measured).filter(({ edition }) => !edition));
  return functions.map((each) => {
    const firstMetrics = earlier.take(each);
    return firstMetrics ? { ...each, firstMetrics } : { ...each, edition: 2 };
  });
}

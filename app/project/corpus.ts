import type { Case } from "../../core/corpus/case.ts";
import type { Diagnostic } from "../../core/diagnostic.ts";
import type { Limits } from "../../core/limits.ts";
import { inSource, type SourceText } from "../../dsl/document.ts";
import { splitLines } from "../../dsl/lines.ts";
import { loadCase, type Loaded } from "../../dsl/load.ts";
import { messages } from "./messages.ts";
import { loadUnique } from "./loading.ts";

export interface Corpus {
  readonly cases: readonly Loaded<Case>[];
  /** Files, sound or not. */
  readonly size: number;
  readonly faults: readonly Diagnostic[];
  readonly scaffolds: readonly Diagnostic[];
}

const SCAFFOLD_MARK = /^\s*# (ANDAMIO|SCAFFOLD):/m;

export function loadCorpus(sources: readonly SourceText[], faults: Diagnostic[], limits: Limits): Corpus {
  const cases = [...loadUnique("case", sources, faults, (source) => loadCase(source, limits)).values()];
  return { cases, size: sources.length, faults, scaffolds: sources.flatMap(scaffoldIn) };
}

export function scaffoldIn(source: SourceText): Diagnostic[] {
  if (!SCAFFOLD_MARK.test(source.text)) return [];
  const lines = splitLines(source.text);
  const index = lines.findIndex((line) => SCAFFOLD_MARK.test(line));
  const span = { line: index + 1, column: lines[index].indexOf("#") + 1, length: 1 };
  return [inSource(source, { ...messages.scaffold(), span })];
}

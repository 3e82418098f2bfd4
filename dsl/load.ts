/** Source text to checked things: measures, macros, cases and declarations. */
import { type Case, checkCase } from "../core/corpus/case.ts";
import { collecting, type Diagnostic, failIfAny } from "../core/diagnostic.ts";
import type { Limits } from "../core/limits.ts";
import { compileMeasure } from "../core/measure/compile.ts";
import type { Language } from "../core/measure/expression.ts";
import type { Measure } from "../core/measure/plan.ts";
import { checkDeclaration, type Declaration } from "../core/relation/declaration.ts";
import { checkRequirement, type ProductRequirement } from "../core/requirement.ts";
import type { Scalars } from "../core/scalars/function.ts";
import { type Document, readDocument, readLeniently, type SourceText, within } from "./document.ts";
import { expand } from "./macro/expand.ts";
import { defineMacro, type Macro, type Macros } from "./macro/macro.ts";

/** Something loaded, and the file that it came from. */
export interface Loaded<T> {
  readonly value: T;
  readonly document: Document;
}

const NO_MACROS: Macros = new Map();

export function loadMeasure(source: SourceText, macros: Macros, language: Language): Loaded<Measure> {
  const faults: Diagnostic[] = [];
  const document = readLeniently(source, "measure", macros, faults, language.scalars);
  const value = document && collecting(faults, () => measureOf(document, macros, language));
  failIfAny(faults.sort((a, b) => (a.span?.line ?? 0) - (b.span?.line ?? 0)));
  return { value: value!, document: document! };
}

export function measureOf(document: Document, macros: Macros, language: Language): Measure {
  const expanded = within(document, () => expand(document.tree, macros, language, document.spans));
  return within(document, () => compileMeasure(expanded, language), expanded);
}

/** Adds the macro to `macros`, where the files that come after it can call it. */
export function loadMacro(source: SourceText, macros: Map<string, Macro>, scalars?: Scalars): Loaded<Macro> {
  const document = readDocument(source, "measure", macros, scalars);
  const value = within(document, () => defineMacro(document.tree, macros));
  macros.set(value.name, value);
  return { value, document };
}

export function loadCase(source: SourceText, limits: Limits): Loaded<Case> {
  const document = readDocument(source, "case", NO_MACROS);
  return { value: within(document, () => checkCase(document.tree, limits)), document };
}

export function loadDeclaration(source: SourceText): Loaded<Declaration> {
  const document = readDocument(source, "relation", NO_MACROS);
  return { value: within(document, () => checkDeclaration(document.tree)), document };
}

export function loadRequirement(source: SourceText): Loaded<ProductRequirement> {
  const document = readDocument(source, "requirement", NO_MACROS);
  return { value: within(document, () => checkRequirement(document.tree)), document };
}

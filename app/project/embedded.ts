import { EMBEDDED } from "../../catalogs/embedded.ts";
import type { SourceText } from "../../dsl/document.ts";
import { loadMacros } from "../../dsl/load.ts";
import type { Macro } from "../../dsl/macro/macro.ts";

/** The files that ship with Oracle under `catalogs/<folder>/`. */
export function embedded(folder: string, ending: string): SourceText[] {
  return Object.entries(EMBEDDED)
    .filter(([path]) => path.startsWith(`${folder}/`) && path.endsWith(ending))
    .map(([path, text]) => ({ file: `oracle:${path}`, text }));
}

export function standardMacros(): Map<string, Macro> {
  return loadMacros(embedded("macros", ".oracle"));
}

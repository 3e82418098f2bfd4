/** Drafted sources, written into `oracle.json` with its comments and its layout kept. */
import { applyEdits, modify, parse } from "jsonc-parser";
import { optionKeys } from "../../../app/evidence/settings.ts";
import type { Source, SourceOptions } from "../../../app/evidence/source.ts";
import { keyName } from "../../../app/project/config_keys.ts";
import { relativePath } from "../../../app/system/files.ts";
import type { Lang } from "../../../core/diagnostic.ts";

/** `text` is the file as it stands. */
export function withSources(text: string, sources: readonly Source[], root: string, lang: Lang): string {
  const written = parse(text);
  const names = keyName("fuentes");
  const key = [names.es, names.en].find((name) => name in written) ?? names[lang];
  const formattingOptions = { insertSpaces: true, tabSize: 2 };
  let edited = text;
  for (const [relation, own] of Map.groupBy(sources, (source) => source.relation ?? "*")) {
    const entries = [...[written[key]?.[relation] ?? []].flat(), ...own.map((source) => entryOf(source, root, lang))];
    const value = entries.length === 1 ? entries[0] : entries;
    edited = applyEdits(edited, modify(edited, [key, relation], value, { formattingOptions }));
  }
  return edited;
}

export function pathsFrom(root: string, { paths }: Source): string[] {
  return paths.map((path) => relativePath(root, path));
}

function entryOf(source: Source, root: string, lang: Lang): unknown {
  const paths = pathsFrom(root, source);
  const options = Object.entries(optionKeys()).flatMap(([name, [es, en]]) => {
    const value = source.options[name as keyof SourceOptions];
    return value === undefined || value === false || String(value) === "" ? [] : [[lang === "en" ? en : es, value]];
  });
  const { selector } = source;
  if (paths.length === 1 && options.length === 0) return selector === undefined ? paths[0] : `${paths[0]}#${selector}`;
  return { [lang === "en" ? "paths" : "rutas"]: paths, selector, ...Object.fromEntries(options) };
}

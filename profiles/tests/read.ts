import type { CodeLanguage, CodeSource, SensedFile } from "../profile.ts";
import { type Family, Module } from "./module.ts";
import type { Outlined } from "./outline.ts";

export const FAMILIES: Partial<Record<CodeLanguage, Family>> = {
  python: "python",
  typescript: "script",
  tsx: "script",
  javascript: "script",
  go: "go",
  rust: "rust",
};

interface Outliner {
  outline(sources: readonly CodeSource[]): Outlined[] | Promise<Outlined[]>;
}

const OUTLINERS: ReadonlyArray<[readonly Family[], () => Promise<Outliner>]> = [
  [["python"], () => import("../python/outline.ts")],
  [["script"], () => import("../typescript/outline.ts")],
  [["go", "rust"], () => import("../treesitter/outline.ts")],
];

export type ReadModule =
  | { readonly module: Module; readonly error?: undefined }
  | { readonly module?: undefined; readonly error: NonNullable<SensedFile["error"]> };

/** One result for each source, in order. A language with no outline gets an `error`; no Python is a `Fault`. */
export async function readModules(sources: readonly CodeSource[]): Promise<ReadModule[]> {
  const results = new Map<CodeSource, ReadModule>();
  await Promise.all(OUTLINERS.map(async ([families, load]) => {
    const own = sources.filter(({ language }) => families.includes(FAMILIES[language]!));
    if (own.length === 0) return;
    const plain = own.map((source) => ({
      ...source,
      text: source.text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n"),
    }));
    for (const [i, { root, error }] of (await (await load()).outline(plain)).entries()) {
      results.set(own[i], root ? { module: new Module(plain[i], FAMILIES[own[i].language]!, root) } : { error });
    }
  }));
  return sources.map((source) =>
    results.get(source) ?? { error: { message: `no reader of tests for ${source.language}`, line: 1 } }
  );
}

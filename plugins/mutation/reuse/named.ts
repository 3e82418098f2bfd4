/** The files that JavaScript tests may load, by the names in their texts. It errs on the side of more. */
import { basename, dirname, extname } from "node:path";
import { isTestFile } from "../../../app/test_files.ts";
import { isScript, type Part, type Parts } from "./parts.ts";

const SETTINGS =
  /(^|\/)(package\.json|[jt]sconfig.*\.json|deno\.jsonc?|import_?map\.json|\.\w+rc(\.\w+)?|mocha\.opts|[^/]*\.(config|workspace)\.\w+)$/;
/** What a runner loads without being told. */
const IMPLICIT = /(^|\/)(__mocks__\/|setupTests\.)/;
const QUOTED = /(?<=["'`])[^"'`\n]+(?=["'`])/g;
/** Ways to reach a file without naming it. */
const REACHES_ANY = new RegExp(
  [
    /["'`](node:)?(fs|child_process|worker_threads|cluster|module|vm)(\/\w+)?["'`]/,
    /["'`][^"'`\s]*\b(glob|globby|tinyglobby|execa|zx|shelljs|spawn|fs-extra|graceful-fs|auto-?(import|load)|nuxt)\b[^"'`\s]*["'`]/,
    /\bDeno\.(?!test\b)|\bnew Worker\b|\bimport\.meta\.glob|\brequire\.context|FileSnapshot\b/,
    /\b(import|require|(import|require)Actual)\s*\(\s*(?!\s|("[^"\n]*"|'[^'\n]*')\s*[,)])/,
  ].map(({ source }) => source).join("|"),
);
/** A folder that a package may be handed. Settings use these to spell out paths. */
const KNOWS_ITS_PLACE = /\b(__dirname|__filename|import\.meta\.(url|dirname|filename|resolve)|process\.cwd)\b/;
/** Stands for a specifier with no name in it, such as `..` or `@/`. */
const SOME_FOLDER = "/";

export class Named {
  readonly #byName = new Map<string, string[]>();
  readonly #inFile = new Map<string, string[] | undefined>();
  readonly #always: readonly string[];
  /** A link gives a file a second name. */
  readonly #hasLinkedScript: boolean;

  constructor(readonly parts: Parts, words: readonly string[]) {
    const paths = [...parts.bytes.keys()].filter((path) => parts.isPlain(path));
    for (const path of paths) {
      const stem = basename(path, extname(path));
      const ofFolder = stem === "index" ? [basename(dirname(path)), SOME_FOLDER] : [];
      for (const name of [basename(path), stem, ...ofFolder]) this.#byName.getOrInsert(name, []).push(path);
    }
    const isHelper = (path: string): boolean => isScript(path) && isTestFile(path) && !parts.testFiles.has(path);
    const isEntry = (path: string): boolean =>
      basename(path, extname(path)) === "index" && parts.bytes.has(path.replace(/[^/]+$/, "package.json"));
    this.#hasLinkedScript = [...parts.tree.entries].some(([path, entry]) =>
      entry.kind === "link" && !entry.isInstalled && isScript(path) && !path.includes("node_modules/")
    );
    this.#always = [
      ...paths.filter((path) => SETTINGS.test(path) || IMPLICIT.test(path) || isHelper(path) || isEntry(path)),
      ...this.#filesNamed(words).filter((path) => !parts.testFiles.has(path)),
    ];
  }

  /** None if any of them could reach a file that it does not name. */
  from(tests: Iterable<string>): Part[] | undefined {
    if (this.#hasLinkedScript) return undefined;
    const files = new Set([...tests, ...this.#always]);
    for (const path of files) {
      const named = this.#inFile.getOrInsertComputed(path, () => this.#namedIn(path));
      if (!named) return undefined;
      for (const other of named) files.add(other);
    }
    return [...files].map((path) => ["code", path]);
  }

  #namedIn(path: string): string[] | undefined {
    const text = this.parts.text(path), isSettings = SETTINGS.test(path);
    const isCode = isScript(path) || /\.(vue|svelte|astro|mdx|coffee)$/.test(path);
    if (!isCode) {
      return isSettings || /\.(jsonc?|ya?ml)$/.test(path) ? this.#filesNamed([text.replace(/["',[\]]/g, " ")]) : [];
    }
    if (REACHES_ANY.test(text) || (!isSettings && KNOWS_ITS_PLACE.test(text))) return undefined;
    return this.#filesNamed(text.match(QUOTED) ?? []);
  }

  #filesNamed(texts: readonly string[]): string[] {
    const names = texts.flatMap((text) => [
      ...[basename(text), ...text.split(/[/\s=?]/)].flatMap((name) => [name, basename(name, extname(name))]),
      ...text.match(/^[./@~#$]+$/) ? [SOME_FOLDER] : [],
    ]);
    return [...new Set(names)].flatMap((name) => this.#byName.get(name) ?? []);
  }
}

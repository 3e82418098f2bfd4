import { join } from "node:path";
import { parse, TomlError } from "smol-toml";
import * as v from "valibot";
import { type Diagnostic, failIfAny, Fault, say } from "../../core/diagnostic.ts";
import { MEASURE_ID } from "../../core/vocabulary.ts";
import { inSource } from "../../dsl/document.ts";
import { checkVersion } from "../../dsl/version.ts";
import { checked, mustBe, through } from "../settings/check.ts";
import { forms } from "../settings/messages.ts";
import { integer, listOf, mapping, matching, text } from "../settings/schemas.ts";
import { absolute, entryAt, fileFault, filesUnder, readSource, shownPath } from "../system/files.ts";
import { messages } from "./messages.ts";

export const MANIFEST_FILE = say("oracle-biblioteca.toml", "oracle-library.toml");
export const LIBRARY_SCHEMA = say("oracle.biblioteca/v1", "oracle.library/v1");
export const PACKAGE_FOLDER = say("oracle_bibliotecas", "oracle_libraries");
export const CODE_FILE = /\.(py|pyc|pyd|so|dll|dylib|ts|js|mjs)$/;

/** At any depth of a manifest. */
export const ENGLISH_KEYS: Readonly<Record<string, string>> = {
  esquema: "schema",
  sintaxis: "syntax",
  datos_solamente: "data_only",
  contenido: "contents",
  catalogos: "catalogs",
  relaciones: "relations",
  requiere: "requires",
  certificacion: "certification",
  mutantes: "mutants",
};

export interface Library {
  readonly id: string;
  readonly version: string;
  readonly root: string;
  readonly folders: Readonly<Record<"measures" | "cases" | "relations" | "macros", readonly string[]>>;
  readonly relations: readonly string[];
  readonly mutants: number;
}

/** Reads the manifest, and makes sure that the folder holds data alone. */
export function readLibrary(folder: string): Library {
  const root = absolute(folder);
  const path = manifestIn(root);
  const source = readSource(path);
  try {
    const library = checkManifest(parse(source.text), root), faults: Diagnostic[] = [];
    for (const file of filesUnder(root, [""], faults)) {
      if (CODE_FILE.test(file)) faults.push(messages.holdsCode(shownPath(file)));
    }
    failIfAny(faults);
    return library;
  } catch (error) {
    if (!(error instanceof TomlError)) throw fileFault(error, path);
    const span = { line: error.line, column: error.column, length: 1 };
    throw new Fault(inSource(source, { ...messages.badToml(error.message.split("\n")[0]), span }));
  }
}

function manifestIn(root: string): string {
  const [spanish, english] = [MANIFEST_FILE.es, MANIFEST_FILE.en].map((name) => join(root, name));
  const present = [spanish, english].filter((path) => entryAt(path));
  if (present.length === 1) return present[0];
  throw new Fault({ ...present.length === 0 ? messages.noManifest() : messages.twoManifests(), file: shownPath(root) });
}

function checkManifest(data: unknown, root: string): Library {
  const version = (kind: "algebra" | "sintaxis") =>
    v.pipe(
      v.union([v.string(), v.number()], mustBe(forms.like('"1.0"'))),
      through((asked) => checkVersion(kind, String(asked))),
    );
  const isConfined = (name: string): boolean =>
    !/^[/\\]|:|(^|[/\\])\.\.([/\\]|$)/.test(name) && !!entryAt(join(root, name))?.isDirectory;
  const folder = v.pipe(text, v.check(isConfined, mustBe(messages.ownFolder)), v.transform((name) => join(root, name)));
  const someFolders = v.pipe(listOf(folder), v.nonEmpty(mustBe(messages.someFolders)));
  const { es, en } = LIBRARY_SCHEMA;
  const inEither = { english: ENGLISH_KEYS };
  const schema = mapping({
    esquema: v.picklist([es, en], mustBe(say(`"${es}"`, `"${en}"`))),
    id: matching(MEASURE_ID, forms.dottedName),
    version: matching(/^\d+\.\d+\.\d+$/, forms.like('"1.0.0"')),
    algebra: version("algebra"),
    sintaxis: version("sintaxis"),
    datos_solamente: v.literal(true, mustBe("true")),
    contenido: mapping({
      catalogos: someFolders,
      corpus: someFolders,
      relaciones: listOf(folder),
      macros: listOf(folder),
    }, inEither),
    requiere: mapping({ relaciones: listOf(text) }, inEither),
    certificacion: mapping({ mutantes: integer(1) }, inEither),
  }, inEither);
  const manifest = checked(schema, { data });
  const { catalogos, corpus, relaciones, macros } = manifest.contenido;
  return {
    id: manifest.id,
    version: manifest.version,
    root,
    folders: { measures: catalogos, cases: corpus, relations: relaciones, macros },
    relations: manifest.requiere.relaciones,
    mutants: manifest.certificacion.mutantes,
  };
}

import { join } from "node:path";
import { parse, TomlError } from "smol-toml";
import { type Diagnostic, failIfAny, Fault } from "../../core/diagnostic.ts";
import { MEASURE_ID } from "../../core/vocabulary.ts";
import { inSource } from "../../dsl/document.ts";
import { checkVersion } from "../../dsl/version.ts";
import { absolute, entryAt, fileFault, filesUnder, readSource, shownPath } from "../system/files.ts";
import { messages } from "./messages.ts";

export const MANIFEST_FILE = "oracle-biblioteca.toml";
export const LIBRARY_SCHEMA = "oracle.biblioteca/v1";
export const PACKAGE_FOLDER = "oracle_bibliotecas";
export const CODE_FILE = /\.(py|pyc|pyd|so|dll|dylib|ts|js|mjs)$/;

export interface Library {
  readonly id: string;
  readonly version: string;
  readonly root: string;
  readonly folders: Readonly<Record<"measures" | "cases" | "relations" | "macros", readonly string[]>>;
  readonly relations: readonly string[];
  readonly mutants: number;
}

type Table = Readonly<Record<string, unknown>>;

/** Reads the manifest, and makes sure that the folder holds data alone. */
export function readLibrary(folder: string): Library {
  const root = absolute(folder), path = join(root, MANIFEST_FILE), source = readSource(path);
  try {
    const library = checkManifest(parse(source.text), root), faults: Diagnostic[] = [];
    for (const file of filesUnder(root, [""], faults)) {
      if (CODE_FILE.test(file)) faults.push(messages.holdsCode(shownPath(file)));
    }
    failIfAny(faults);
    return library;
  } catch (error) {
    if (!(error instanceof TomlError)) throw fileFault(error, path);
    throw new Fault(
      inSource(source, {
        ...messages.badToml(error.message.split("\n")[0]),
        span: { line: error.line, column: error.column, length: 1 },
      }),
    );
  }
}

function need<T>(value: unknown, key: string, form: string, fits: boolean): T {
  if (!fits) throw new Fault(messages.badManifest(key, form));
  return value as T;
}

function table(value: unknown, name: string, keys: readonly string[]): Table {
  return need(
    value,
    name,
    `{${keys.join(", ")}}`,
    typeof value === "object" && Object.keys(value!).sort().join() === [...keys].sort().join(),
  );
}

function texts(value: unknown, key: string): string[] {
  return need(value, key, '["…", …]', Array.isArray(value) && value.every((each) => typeof each === "string"));
}

function checkManifest(parsed: unknown, root: string): Library {
  const manifest = table(parsed, MANIFEST_FILE, [
    "esquema",
    "id",
    "version",
    "algebra",
    "sintaxis",
    "datos_solamente",
    "contenido",
    "requiere",
    "certificacion",
  ]);
  const content = table(manifest.contenido, "contenido", ["catalogos", "corpus", "relaciones", "macros"]);
  const { mutantes } = table(manifest.certificacion, "certificacion", ["mutantes"]);
  need(undefined, "esquema", `"${LIBRARY_SCHEMA}"`, manifest.esquema === LIBRARY_SCHEMA);
  need(undefined, "datos_solamente", "true", manifest.datos_solamente === true);
  for (const kind of ["algebra", "sintaxis"] as const) checkVersion(kind, String(manifest[kind]));
  const folders = (key: string, fewest: number): string[] => {
    const names = texts(content[key], key),
      isConfined = (name: string): boolean =>
        !/^[/\\]|:|(^|[/\\])\.\.([/\\]|$)/.test(name) && !!entryAt(join(root, name))?.isDirectory;
    return need(
      names.map((name) => join(root, name)),
      key,
      `[${shownPath(root)}/…/, …]`,
      names.length >= fewest && names.every(isConfined),
    );
  };
  return {
    id: need(manifest.id, "id", '"dominio.nombre"', MEASURE_ID.test(String(manifest.id))),
    version: need(manifest.version, "version", '"X.Y.Z"', /^\d+\.\d+\.\d+$/.test(String(manifest.version))),
    root,
    folders: {
      measures: folders("catalogos", 1),
      cases: folders("corpus", 1),
      relations: folders("relaciones", 0),
      macros: folders("macros", 0),
    },
    relations: texts(table(manifest.requiere, "requiere", ["relaciones"]).relaciones, "relaciones"),
    mutants: need(mutantes, "mutantes", "1, 2, …", Number.isInteger(mutantes) && Number(mutantes) > 0),
  };
}

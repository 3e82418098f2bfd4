/** `fuentes` in `oracle.json`: each relation's sources. Every key has a name in each language. */
import * as v from "valibot";
import { Fault, say } from "../../core/diagnostic.ts";
import { mustBe, through } from "../settings/check.ts";
import { forms } from "../settings/messages.ts";
import { filled, listOf, mapOf, mapping, oneOf, type Schema, text } from "../settings/schemas.ts";
import { formatNamed } from "./format.ts";
import { messages } from "./messages.ts";
import { type Source, type SourceOptions, splitSelector, STANDARD_INPUT } from "./source.ts";

/** The key for files that name their relations themselves. */
const UNNAMED = "*";

type Key = readonly [es: string, en: string, schema: Schema<unknown>];

/** A key for each of `SourceOptions`. */
export function optionKeys(): Record<keyof SourceOptions, Key> {
  const flag = v.boolean(mustBe(forms.flag));
  const mark = v.pipe(
    oneOf(["coma", "comma", ",", "punto", "point", "."]),
    v.transform((word) => /^[c,]/.test(word) ? "," : "."),
  );
  const spelt = (words: Record<string, string>) =>
    v.pipe(oneOf(Object.keys(words)), v.transform((word) => words[word]));
  return {
    readAs: ["leer_como", "read_as", v.pipe(filled, through((name) => formatNamed(name).name))],
    nullIsAbsent: ["null_ausente", "null_absent", flag],
    flatten: ["aplanar", "flatten", flag],
    decimal: ["decimal", "decimal", mark],
    nullMarkers: ["marcas_nulas", "null_markers", oneOrMore(text)],
    notMissing: ["no_falta", "not_missing", oneOrMore(text)],
    emptyRows: ["filas_vacias", "empty_rows", spelt({ keep: "keep", conservar: "keep", skip: "skip", omitir: "skip" })],
    quotes: ["comillas", "quotes", spelt({ csv: "csv", none: "none", no: "none" })],
    encoding: ["codificacion", "encoding", filled],
  };
}

export function sourcesSchema(): Schema<Source[]> {
  return v.pipe(
    mapOf(oneOrMore(sourceSchema())),
    v.transform((byRelation) =>
      [...byRelation].flatMap(([name, sources]) =>
        sources.map((source) => ({ ...source, relation: name === UNNAMED ? undefined : name }))
      )
    ),
  );
}

function sourceSchema(): Schema<Source> {
  const keys: Record<string, Key> = {
    paths: ["rutas", "paths", oneOrMore(filled)],
    excluded: ["excluir", "exclude", oneOrMore(filled)],
    selector: ["selector", "selector", filled],
    ...optionKeys(),
  };
  const entries = Object.values(keys).flatMap(([es, en, schema]) => [es, en].map((key) => [key, v.optional(schema)]));
  const form = say('una ruta, o un objeto como {"rutas": ["*.csv"]}', 'a path, or an object like {"paths": ["*.csv"]}');
  const inFull = v.pipe(
    mapping(Object.fromEntries(entries), { form }),
    through((written: Record<string, unknown>) => sourceOf(written, keys)),
  );
  const inShort = v.pipe(filled, through((paths) => sourceOf({ paths: [paths] }, keys)));
  return v.lazy((written) => typeof written === "string" ? inShort : inFull);
}

function sourceOf(written: Record<string, unknown>, keys: Record<string, Key>): Source {
  const given: Record<string, unknown> = {};
  for (const [name, [es, en]] of Object.entries(keys)) {
    const values = [...new Set([es, en])].map((key) => written[key]).filter((value) => value !== undefined);
    if (values.length > 1) throw new Fault({ ...messages.saidTwice(es, en), path: en });
    if (values.length > 0) given[name] = values[0];
  }
  const { paths, excluded, selector, ...options } = given as Partial<Source> & SourceOptions;
  if (paths === undefined) throw new Fault(messages.needsPaths());
  const parts = paths.map(splitSelector);
  if (parts.some(({ path }) => path === STANDARD_INPUT)) throw new Fault(messages.noStandardInput());
  const selectors = new Set(parts.map((part) => part.selector ?? selector));
  if (selectors.size > 1 || (selector !== undefined && !selectors.has(selector))) {
    throw new Fault(messages.oneSelector());
  }
  return { paths: parts.map(({ path }) => path), excluded, selector: [...selectors][0], options };
}

function oneOrMore<Item>(item: Schema<Item>): Schema<Item[]> {
  const several = v.pipe(listOf(item), v.nonEmpty(mustBe(say("una lista no vacía", "a list that is not empty"))));
  const one = v.pipe(item, v.transform((only) => [only]));
  return v.lazy((written) => Array.isArray(written) ? several : one);
}

import { join } from "node:path";
import * as v from "valibot";
import { dayNumber } from "../../core/dates.ts";
import { collecting, diagnosticsOf, type Lang, say } from "../../core/diagnostic.ts";
import type { Shadow } from "../../core/judge.ts";
import { DEFAULT_LIMITS, type Limits, withLimits } from "../../core/limits.ts";
import type { Json } from "../../core/value.ts";
import { MEASURE_ID } from "../../core/vocabulary.ts";
import type { SourceText } from "../../dsl/document.ts";
import { checkVersion } from "../../dsl/version.ts";
import { sourcesSchema } from "../evidence/settings.ts";
import type { Source } from "../evidence/source.ts";
import { Refusal } from "../refusal.ts";
import { checked, mustBe, saying, through } from "../settings/check.ts";
import { jsonIn, withoutComments } from "../settings/json.ts";
import { forms, messages } from "../settings/messages.ts";
import {
  filled,
  listOf,
  mapOf,
  mapping,
  type MappingOptions,
  matching,
  oneOf,
  type Schema,
  text,
} from "../settings/schemas.ts";
import { today } from "../system/clock.ts";
import { entryAt, readSource } from "../system/files.ts";
import { ENGLISH_KEYS, PROJECT_SCHEMA } from "./config_keys.ts";
import { CONFIG_FILE } from "./locate.ts";
import { withoutOwnKeys } from "./own_keys.ts";

export interface Config {
  readonly baseCatalog: boolean;
  readonly profiles: readonly string[];
  /** Globs of the modules that `sensar` takes as entry points. */
  readonly entryPoints: readonly string[];
  readonly libraries: readonly string[];
  readonly libraryFolders: readonly string[];
  /** Mutant id → why no case can kill it. */
  readonly equivalents: ReadonlyMap<string, string>;
  /** Measures get the mutants of `--todo` without that flag. */
  readonly mutatesThoroughly: boolean;
  readonly shadows: ReadonlyMap<string, Shadow>;
  /** Unchecked, since only `cambios` reads it. */
  readonly sensors: Json;
  /** English if the file says `schema`, which no file from before the English names does. */
  readonly keysIn: Lang;
  /** Where each relation's rows come from, unless `--con` says. Paths start at the project's root. */
  readonly sources: readonly Source[];
  readonly lang?: Lang;
  readonly limits: Limits;
  readonly codeMutation?: CodeMutation;
  readonly check: CheckSettings;
}

/** What `comprobar` does unless its flags say otherwise. */
export interface CheckSettings {
  /** It runs the tests. */
  readonly command?: string;
  /** Seconds for mutants. */
  readonly budget?: number;
  /** An acceptance counts only if a trusted key signed it. */
  readonly demandsSignature: boolean;
}

/** What `test --todo` mutates, and what `mutar-codigo` does unless its flags say otherwise. */
export interface CodeMutation {
  readonly targets: readonly string[];
  readonly command: string;
  readonly operators?: "default" | "all" | "messages";
  readonly jobs?: number;
  readonly limits: {
    readonly seconds?: number;
    readonly baselineSeconds?: number;
    readonly memoryMiB?: number;
    readonly outputKiB?: number;
    readonly failureCodes?: readonly number[];
  };
}

/** With no project, or no file in it, the defaults. */
export async function readConfig(root: string | undefined): Promise<Config> {
  const path = root && join(root, CONFIG_FILE);
  try {
    return path && entryAt(path) ? await parseConfig(readSource(path)) : configOf({});
  } catch (error) {
    throw new Refusal("proyecto_invalido", diagnosticsOf(error));
  }
}

export async function parseConfig(source: SourceText): Promise<Config> {
  const written = collecting([], () => jsonIn(source)) ?? jsonIn(source, await withoutComments(source.text));
  const isEnglish = written.data instanceof Map && written.data.has("schema") && !written.data.has("esquema");
  // The original ignores a key that it does not know, and reads no file that is written in English.
  const schema = projectSchema(isEnglish ? "refuse near misses" : "ignore");
  const data = isEnglish ? written.data : withoutOwnKeys(written.data);
  return configOf(checked(schema, { ...written, data }), isEnglish ? "en" : "es");
}

function configOf(settings: Partial<v.InferOutput<ReturnType<typeof projectSchema>>>, keysIn: Lang = "es"): Config {
  return {
    baseCatalog: settings.catalogo_base ?? false,
    profiles: settings.perfiles ?? [],
    entryPoints: settings.entradas ?? [],
    libraries: settings.bibliotecas ?? [],
    libraryFolders: settings.carpetas_de_bibliotecas ?? [],
    equivalents: settings.equivalentes ?? new Map(),
    mutatesThoroughly: ["todo", "all"].includes(settings.mutacion_de_medidas ?? ""),
    shadows: settings.sombra ?? new Map(),
    sensors: settings.sensores as Json ?? [],
    keysIn,
    sources: settings.fuentes ?? [],
    lang: settings.idioma,
    limits: settings.limites ?? DEFAULT_LIMITS,
    codeMutation: settings.mutacion_de_codigo,
    check: settings.comprobar ?? { demandsSignature: false },
  };
}

/** Nearly every run reads this file, so the schema of a key is built only if the key is there. */
function ifGiven<Output>(schema: () => Schema<Output>): Schema<Output | undefined> {
  return v.optional(v.lazy(schema));
}

function projectSchema(otherKeys: MappingOptions["otherKeys"]) {
  const version = (kind: "algebra" | "sintaxis") =>
    v.nullable(v.pipe(v.unknown(), through((asked) => checkVersion(kind, asked as Json))));
  const { es, en } = PROJECT_SCHEMA;
  const form = say(forms.like(`{"esquema": "${es}"}`).es, forms.like(`{"schema": "${en}"}`).en);
  return mapping({
    esquema: v.picklist([es, en], mustBe(say(`"${es}"`, `"${en}"`))),
    algebra: ifGiven(() => version("algebra")),
    sintaxis: ifGiven(() => version("sintaxis")),
    catalogo_base: ifGiven(() => v.boolean(mustBe(forms.flag))),
    perfiles: ifGiven(() => distinct(matching(/^[a-z][a-z0-9_-]*$/, forms.like('"python"')))),
    entradas: ifGiven(() => distinct(filled)),
    bibliotecas: ifGiven(() => distinct(matching(MEASURE_ID, forms.dottedName))),
    carpetas_de_bibliotecas: ifGiven(() => distinct(filled)),
    equivalentes: ifGiven(() => mapOf(filled)),
    mutacion_de_medidas: ifGiven(() => oneOf(["basica", "basic", "todo", "all"])),
    sombra: ifGiven(() => mapOf(shadowSchema())),
    sensores: v.unknown(),
    fuentes: ifGiven(sourcesSchema),
    idioma: ifGiven(() => oneOf(["es", "en"])),
    limites: ifGiven(() => v.pipe(mapOf(v.unknown()), through((changes) => withLimits(DEFAULT_LIMITS, changes)))),
    mutacion_de_codigo: ifGiven(codeMutationSchema),
    comprobar: ifGiven(checkSchema),
  }, { otherKeys, form, english: ENGLISH_KEYS });
}

function distinct(name: Schema<string>): Schema<string[]> {
  const repeated = saying((key, value) => messages.repeated(key, String(value)));
  return v.pipe(listOf(name), v.checkItems((each, i, all) => all.indexOf(each) === i, repeated));
}

/** Written with no decimal point: to our JSON reader, `2.0` is no integer. */
function whole(least: number): Schema<bigint> {
  const message = mustBe(forms.integer(least));
  return v.pipe(v.bigint(message), v.minValue(BigInt(least), message));
}

function shadowSchema(): Schema<Shadow> {
  const entries = { desde: v.optional(text, ""), porque: v.optional(text, ""), cota: v.optional(whole(0)) };
  return v.pipe(
    mapping(entries, { otherKeys: "ignore", english: ENGLISH_KEYS }),
    v.transform((shadow) => {
      const since = dayNumber(shadow.desde.trim());
      return { ...shadow, days: since === undefined ? undefined : dayNumber(today())! - since };
    }),
  );
}

function duration(least: number): Schema<number> {
  const isDuration = (value: unknown): boolean => ["bigint", "number"].includes(typeof value) && Number(value) >= least;
  return v.pipe(v.custom(isDuration, mustBe(forms.atLeast(least))), v.transform(Number));
}

function checkSchema(): Schema<CheckSettings> {
  return v.pipe(
    mapping({
      comando: v.optional(filled),
      presupuesto: v.optional(duration(0)),
      exigir_firma: v.optional(v.boolean(mustBe(forms.flag)), false),
    }, { english: ENGLISH_KEYS }),
    v.transform((written) => ({
      command: written.comando,
      budget: written.presupuesto,
      demandsSignature: written.exigir_firma,
    })),
  );
}

const OPERATOR_SETS: Readonly<Record<string, CodeMutation["operators"]>> = {
  basicos: "default",
  todos: "all",
  mensajes: "messages",
  default: "default",
  all: "all",
  messages: "messages",
};

function codeMutationSchema(): Schema<CodeMutation> {
  const count = (least: number) => v.pipe(whole(least), v.transform(Number));
  const seconds = duration(0.001);
  return v.pipe(
    mapping({
      objetivos: v.pipe(distinct(filled), v.nonEmpty(mustBe(forms.like('["src/"]')))),
      comando: filled,
      operadores: v.optional(oneOf(Object.keys(OPERATOR_SETS))),
      paralelo: v.optional(count(1)),
      timeout: v.optional(seconds),
      timeout_base: v.optional(seconds),
      limite_memoria_mb: v.optional(count(0)),
      limite_salida_kb: v.optional(count(1)),
      codigos_de_fallo: v.optional(v.pipe(v.unknown(), v.transform((codes) => [codes].flat()), listOf(count(1)))),
    }, { english: ENGLISH_KEYS }),
    v.transform((written) => ({
      targets: written.objetivos,
      command: written.comando,
      operators: written.operadores === undefined ? undefined : OPERATOR_SETS[written.operadores],
      jobs: written.paralelo,
      limits: {
        seconds: written.timeout,
        baselineSeconds: written.timeout_base,
        memoryMiB: written.limite_memoria_mb,
        outputKiB: written.limite_salida_kb,
        failureCodes: written.codigos_de_fallo,
      },
    })),
  );
}

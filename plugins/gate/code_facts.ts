/** What the target holds, beside what its contract allows. Nothing is run. */
import { dirname, join } from "node:path";
import { shownPath } from "../../app/system/files.ts";
import type { Row } from "../../app/verdict/model.ts";
import type { Relations, Rows } from "../../catalogs/gate/embedded.ts";
import { type Check, INSPECTED_LANGUAGES, type InspectedFile, inspectSources } from "../../profiles/inspection.ts";
import { languageNamed, languageOfFile, senseSources } from "../../profiles/mod.ts";
import { causeAs, type SensedFile, type SensedFunction } from "../../profiles/profile.ts";
import { BUDGET_KEYS, BUDGET_METRICS, type Contract, textsIn } from "./contract.ts";
import { atKey, merged } from "./facts.ts";
import { isFile, textAt } from "./files.ts";
import { type Declared, headerOf } from "./signature.ts";

/** The check that each key turns on, and the relation of what it finds. */
const OPT_IN: Readonly<Record<string, readonly [Check, keyof Rows]>> = {
  pure: ["purity", "contrato_impureza"],
  forbid_mutable_defaults: ["mutable_defaults", "contrato_default_mutable"],
  forbid_bare_except: ["bare_except", "contrato_captura"],
  forbid_assert: ["assert", "contrato_assert"],
  forbid_none_eq: ["none_eq", "contrato_comparacion_nula"],
};

type Place = Pick<Relations["contrato_funcion"], "contrato" | "archivo" | "linea">;

export interface SensedTarget {
  readonly facts: Rows;
  /** The one that the contract names. */
  readonly function?: SensedFunction;
}

export async function senseTarget(contract: Contract, target: string, declared: Declared): Promise<SensedTarget> {
  const language = languageOfFile(target) ?? languageNamed(contract.language);
  const isInspected = language !== undefined && INSPECTED_LANGUAGES.includes(language);
  const asked = [...Object.keys(OPT_IN), "enforce_deps"].filter((key) => contract.data[key] === true);
  const possible = {
    contrato_chequeo: ["budget", ...asked].map((key) => ({
      ...atKey(contract, key),
      chequeo: key,
      lenguaje: language ?? contract.language,
      hay_sensor: key === "budget" ? language !== undefined : isInspected,
    })),
  };
  if (!language) return { facts: possible };
  const sources = [{ file: shownPath(target), language, text: textAt(target) }];
  const [[sensed], [inspected]] = await Promise.all([
    senseSources(sources),
    inspectSources(isInspected ? sources : []),
  ]);
  const parsing = { ...possible, contrato_fuente: [sourceRow(contract, inspected?.error ? inspected : sensed)] };
  if (sensed.error || inspected?.error) return { facts: parsing };

  const named = sensed.functions.filter(({ name }) => name === declared.name);
  const chosen = named.filter(({ line }) => line === (contract.targetLine ?? line));
  const found = chosen.length === 1 ? chosen[0] : undefined;
  const place = { contrato: contract.file, archivo: sensed.file, linea: (found ?? named.at(0))?.line ?? 1 };
  const choice = {
    ...place,
    funcion: declared.name,
    definiciones: named.length,
    elegidas: chosen.length,
    lineas: named.map(({ line }) => line).join(", "),
  };
  const facts = merged([
    parsing,
    { contrato_funcion: [choice] },
    found ? functionFacts(contract, place, found, declared) : {},
    inspected ? fileFacts(contract, place, target, inspected) : {},
    inspected && found ? markFacts(contract, place, found, inspected) : {},
  ]);
  return { facts, function: found };
}

export function sourceRow(
  contract: Contract,
  { file, error }: Pick<SensedFile, "file" | "error">,
): Relations["contrato_fuente"] {
  return { contrato: contract.file, archivo: file, linea: error?.line ?? 1, ...causeAs("error", error) };
}

function functionFacts({ budget }: Contract, place: Place, found: SensedFunction, declared: Declared): Rows {
  return {
    contrato_metrica: BUDGET_KEYS.filter((key) => key in budget).map((key) => ({
      ...place,
      funcion: found.name,
      metrica: BUDGET_METRICS[key],
      valor: found[BUDGET_METRICS[key]],
      limite: budget[key]!,
    })),
    ...declared.parser !== "generico" &&
      { contrato_interfaz: [{ ...place, esperada: headerOf(declared), implementada: headerOf(found) }] },
  };
}

function fileFacts(contract: Contract, place: Place, target: string, inspected: InspectedFile): Rows {
  const isLocal = (name: string): boolean =>
    inspected.language === "python" &&
    [contract.path, target].some((path) =>
      [`${name}.py`, `${name}/__init__.py`].some((file) => isFile(join(dirname(path), file)))
    );
  return {
    contrato_anotacion: inspected.undefinedAnnotations.map(({ name, line }) => ({
      ...place,
      linea: line,
      nombre: name,
    })),
    ...contract.data.enforce_deps === true && {
      contrato_permitida: textsIn(contract.data.deps_allowed).map((paquete) => ({ contrato: contract.file, paquete })),
      contrato_dependencia: inspected.imports.map((each) => ({
        ...place,
        linea: each.line,
        paquete: each.package || each.specifier,
        origen: each.origin === "third_party" && isLocal(each.package) ? "local" : each.origin,
      })),
    },
  };
}

function markFacts({ data }: Contract, place: Place, found: SensedFunction, inspected: InspectedFile): Rows {
  const marks = inspected.functions.find(({ name, line }) => name === found.name && line === found.line)?.marks ??
    inspected.marks.filter(({ line }) => line >= found.line && line < found.line + found.function_length);
  const rowsOf = (check: Check): Row[] =>
    marks.filter((mark) => mark.check === check).map(({ line, detail }) => ({
      ...place,
      linea: line,
      detalle: detail,
    }));
  const asked = Object.entries(OPT_IN).filter(([key]) => data[key] === true);
  return Object.fromEntries(asked.map(([, [check, relation]]) => [relation, rowsOf(check)]));
}

/** A `proyecto_censado` row: counts, and no score. */
import { basename } from "node:path";
import { locateProject } from "../../app/project/locate.ts";
import { openProject, type Project } from "../../app/project/project.ts";
import type { OpenOptions } from "../../app/project/workspace.ts";
import { today } from "../../app/system/clock.ts";
import { absolute } from "../../app/system/files.ts";
import { tryGit, withoutFilters } from "../../app/system/git.ts";
import { textOf } from "../../app/system/process.ts";
import { loadStored, type Stored } from "../../app/test/stored.ts";
import { VERSION } from "../../app/version.ts";
import { collecting, diagnosticsOf, Fault, type Lang } from "../../core/diagnostic.ts";
import { NAMED_MUTATORS } from "../../core/mutation/named.ts";
import type { Row } from "../../core/reflection/relations.ts";
import { ALGEBRA_VERSION, SYNTAX_VERSION, UNDECLARED } from "../../core/vocabulary.ts";
import { isBuiltInFile } from "../../core/names.ts";
import { printTree } from "../../dsl/document.ts";
import { printFaithfully } from "../../dsl/format.ts";

/** The original credits the first of the named mutators to the language's author, and the rest to another. */
const MUTATORS_OF_THE_LANGUAGE = 6;
const NO_COMMIT = { commit: "sin_git", arbol_sucio: false };

export async function censusRow(folder: string, options: OpenOptions, lang: Lang): Promise<Row> {
  const named = { proyecto: basename(absolute(folder)), ruta: folder, fecha: today(), ...await gitState(folder) };
  try {
    using project = await openProject(locateProject(folder), options);
    const stored = await loadStored(project);
    return {
      ...named,
      ...measureCounts(project),
      ...caseCounts(stored),
      ...shadowCounts(project),
      ...syntaxCounts(project, stored),
      relaciones: project.ownDeclarations.length,
      fixtures: stored.differential.fixtures,
      requisitos: stored.requirements.length,
      mutadores_disponibles: NAMED_MUTATORS.length,
      mutadores_de_otro_autor: NAMED_MUTATORS.length - MUTATORS_OF_THE_LANGUAGE,
      oracle_distribucion: VERSION,
      oracle_algebra: ALGEBRA_VERSION,
      oracle_sintaxis: SYNTAX_VERSION,
      // The counts leave out a case that does not load, so they must not pass for whole.
      no_se_pudo_censar: stored.faults.length > 0 ? reasonOf(new Fault(stored.faults), lang) : "",
    };
  } catch (error) {
    return { ...named, no_se_pudo_censar: reasonOf(error, lang) };
  }
}

function reasonOf(error: unknown, lang: Lang): string {
  const [{ message, file }] = diagnosticsOf(error);
  return file ? `${message[lang]} (${file})` : message[lang];
}

/** Of the whole repository that holds the folder. */
async function gitState(folder: string): Promise<Row> {
  try {
    const head = await tryGit(folder, ["rev-parse", "--short", "--verify", "--quiet", "HEAD"]);
    if (head.code !== 0) return NO_COMMIT;
    const status = await tryGit(folder, [...await withoutFilters(folder), "status", "--porcelain"]);
    return { commit: textOf(head).trim(), arbol_sucio: status.code !== 0 || status.stdout.length > 0 };
  } catch (error) {
    // There is no git, or no such folder.
    if (error instanceof Fault) return NO_COMMIT;
    throw error;
  }
}

function measureCounts({ catalog, measures, ownMeasures }: Project): Row {
  const files = [...catalog.inherited].map((id) => measures.get(id)!.document.file);
  const builtIn = files.filter(isBuiltInFile);
  const base = builtIn.filter((file) => file.startsWith("oracle:base/"));
  return {
    medidas: measures.size,
    medidas_del_proyecto: ownMeasures.length,
    medidas_del_catalogo_base: base.length,
    medidas_de_perfiles: builtIn.length - base.length,
    medidas_de_bibliotecas: files.length - builtIn.length,
    heredadas: files.length,
  };
}

function caseCounts({ ownCases }: Stored): Row {
  const withProvenance = (word: string): number => ownCases.filter(({ value }) => value.provenance === word).length;
  return {
    casos: ownCases.length,
    casos_observados: withProvenance("observada"),
    casos_construidos: withProvenance("construida"),
    casos_generados: withProvenance("generada"),
    casos_sin_procedencia: withProvenance(UNDECLARED),
    huecos_abiertos: ownCases.filter(({ value }) => value.gap?.state === "abierto").length,
  };
}

/** A shadow with no readable date is -1 days old, as in the relation `sombra`. */
function shadowCounts({ config }: Project): Row {
  const ages = [...config.shadows.values()].map(({ days = -1 }) => days).sort((a, b) => b - a);
  return { sombras: ages.length, sombra_mas_vieja_dias: ages[0] ?? 0 };
}

/** An illegible file cannot be printed; one that is not identical is printed, and then reads as something else. */
function syntaxCounts({ ownMeasures, ownMacros, macros }: Project, { ownCases }: Stored): Row {
  const documents = [...ownMeasures, ...ownMacros, ...ownCases].map(({ document }) => document);
  const unfaithful = documents.filter((each) => collecting([], () => printFaithfully(each, macros)) === undefined);
  const illegible = unfaithful.filter(({ kind, tree, surface }) =>
    collecting([], () => printTree(kind, tree, macros, surface)) === undefined
  );
  return {
    archivos_verificados: documents.length,
    archivos_ilegibles: illegible.length,
    archivos_no_identicos: unfaithful.length - illegible.length,
  };
}

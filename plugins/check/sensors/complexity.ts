/** The functions in the worst band of complexity, each beside what it was before the change. */
import type { Project } from "../../../app/project/project.ts";
import { decide, standsRed, witnessesOf } from "../../../app/verdict/decide.ts";
import type { Relations, Rows } from "../../../catalogs/check/embedded.ts";
import { INSPECTED_LANGUAGES } from "../../../profiles/inspection.ts";
import { languageOfFile, senseSources } from "../../../profiles/mod.ts";
import type { CodeSource, Metrics, SensedFile } from "../../../profiles/profile.ts";
import { mayBeUnmeasured } from "../../../profiles/read.ts";
import { isOfAFunction, MILDER_BANDS, observeFunctions, SEVERITIES } from "../../complexity/mod.ts";
import { redacted } from "../../policy/mod.ts";
import { isMadeElsewhere } from "../generated.ts";
import type { Change } from "../model.ts";
import { type Located, locatedIn, originOf } from "./lineage.ts";

interface Band {
  /** Its rows, each with whether a shadow forgives it. */
  readonly found: readonly { file: string; line: number; name: string; metric: keyof Metrics; isShadowed: boolean }[];
  readonly unread: readonly Relations["diff_ilegible"][];
}

export async function worseComplexity({ files }: Change, project?: Project): Promise<Rows> {
  const code = files.filter(({ kind, language, isOfTests, hunks }) =>
    kind === "text" && language && !isOfTests && hunks.length > 0
  );
  const own = code.filter((file) => !isMadeElsewhere(file));
  const before = own.flatMap(({ oldPath, before }) => sourceOf(oldPath, before));
  const after = own.flatMap(({ path, after }) => sourceOf(path, after));
  const sensedAfter = after.length > 0 ? await senseSources(after) : [];
  const worst = worstBand(sensedAfter, project);
  const needsBefore = worst.found.length > 0 || sensedAfter.some(({ error }) => error);
  const sensedBefore = needsBefore ? await senseSources(before) : [];
  const oldPathOf = (path: string): string => own.find((file) => file.path === path)!.oldPath;
  const didNotParse = (path: string): boolean =>
    sensedBefore.some(({ file, error }) => error && file === oldPathOf(path));

  const hasUnknownPast = ({ file, name }: Band["found"][number]): boolean =>
    sensedBefore.some((each, i) => each.file === oldPathOf(file) && mayBeUnmeasured(name, each, before[i].text));

  const band = { ...worst, found: worst.found.filter((row) => !hasUnknownPast(row)) };
  const broken = sensedAfter.filter(({ error }) => error);
  // The grammars of the other languages fail on much that is valid, such as C's macros.
  const unparsed = broken.filter(({ language }) => INSPECTED_LANGUAGES.includes(language));
  const unmeasured = sensedAfter.filter((each) => !unparsed.includes(each) && (each.error || didNotParse(each.file)));
  return {
    diff_complejidad: band.found.length === 0 ? [] : compared(band, {
      now: sensedAfter.flatMap((each, i) => locatedIn(each, after[i].text, oldPathOf(each.file))),
      earlier: sensedBefore.flatMap((each, i) => locatedIn(each, before[i].text, each.file)),
      earlierBand: worstBand(sensedBefore, project),
    }),
    diff_ilegible: [
      ...band.unread,
      ...unparsed.map(({ file, error }) => (
        { archivo: file, linea: error!.line, detalle: redacted(error!.message), ya_lo_era: didNotParse(file) }
      )),
    ],
    diff_sin_mirar: [
      ...code.filter((file) => file.after !== undefined && !own.includes(file)).map(({ path }) => ({
        archivo: path,
        motivo: "su complejidad, porque es generado o de terceros",
        motivo_en: "its complexity, since it is generated or vendored",
      })),
      ...unmeasured.map(({ file }) => ({
        archivo: file,
        motivo: "la complejidad de lo que no se pudo analizar, antes o después",
        motivo_en: "the complexity of what did not parse, before or after",
      })),
    ],
  };
}

function sourceOf(file: string, text: string | undefined): CodeSource[] {
  const language = languageOfFile(file);
  return text === undefined || language === undefined ? [] : [{ file, text, language }];
}

/** The band is asked of the complexity measures, so that a project's replacement or shadow holds here too. */
function worstBand(sensed: readonly SensedFile[], project: Project | undefined): Band {
  if (!sensed.some(({ functions }) => functions.length > 0)) return { found: [], unread: [] };
  const decision = decide({ ...observeFunctions(sensed), without: [...MILDER_BANDS, "unmeasured"] }, project);
  const witnesses = witnessesOf(decision).filter(({ notes }) => notes.severity === SEVERITIES[0]);
  const faults = [
    ...decision.errors.map(({ measure, diagnostic }) => ({ id: measure.id, detail: diagnostic.message.en })),
    ...witnesses.filter((each) => !isOfAFunction(each)).slice(0, 1).map(({ verdict }) => (
      { id: verdict.measure.id, detail: "its witnesses name no function" }
    )),
  ];
  return {
    found: witnesses.filter(isOfAFunction).map(({ row, verdict }) => ({
      file: String(row.file),
      line: Number(row.line),
      name: String(row.function),
      metric: row.metric as keyof Metrics,
      isShadowed: !standsRed(verdict),
    })),
    unread: faults.map(({ id, detail }) => (
      { archivo: project?.measures.get(id)?.document.file ?? id, linea: 1, detalle: detail, ya_lo_era: false }
    )),
  };
}

function compared(
  { found }: Band,
  { now, earlier, earlierBand }: { now: Located[]; earlier: Located[]; earlierBand: Band },
): Relations["diff_complejidad"][] {
  const isAt = (each: Located, { file, line, name }: Band["found"][number]): boolean =>
    each.file === file && each.line === line && each.name === name;
  const wasInBand = (each: Located): boolean => earlierBand.found.some((row) => isAt(each, row));
  return found.map((row) => {
    const present = now.find((each) => isAt(each, row))!;
    const origin = originOf(present, now, earlier, wasInBand);
    return {
      archivo: row.file,
      linea: row.line,
      funcion: redacted(row.name),
      metrica: row.metric,
      antes: origin?.[row.metric] ?? 0,
      ahora: present[row.metric],
      ya_lo_era: origin !== undefined && wasInBand(origin),
      en_sombra: row.isShadowed,
    };
  });
}

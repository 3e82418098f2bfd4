/** The tools of oracle-mcp. */
import { chooseMeasures, judgeEvidence, measureNamed } from "../../app/judge.ts";
import { inMeasure, type Project } from "../../app/project/project.ts";
import { PROFILE_CATALOGS } from "../../app/project/profiles.ts";
import { absolute } from "../../app/system/files.ts";
import { loadRequirements } from "../../app/project/requirements.ts";
import { refusing } from "../../app/refusal.ts";
import { sha256 } from "../../app/system/hash.ts";
import { casesOf, loadStored } from "../../app/test/stored.ts";
import { VERSION } from "../../app/version.ts";
import { type Diagnostic, diagnosticsOf, failIfAny } from "../../core/diagnostic.ts";
import { evaluate } from "../../core/engine/evaluate.ts";
import { writeJson } from "../../core/json/write.ts";
import { holds, judge } from "../../core/judge.ts";
import { fieldsRead, type Measure, relationsRead } from "../../core/measure/plan.ts";
import { isEvaluatedElsewhere } from "../../core/reflection/relations.ts";
import { coverageOf } from "../../core/requirement.ts";
import { type Evidence, evidenceFrom } from "../../core/store/evidence.ts";
import type { Json, JsonObject } from "../../core/value.ts";
import { loadMeasure } from "../../dsl/load.ts";
import { messages } from "./messages.ts";
import { thresholdAnswer, verdictAnswer } from "../../app/plugin/answer.ts";
import { type Answer, type Call, CodedFault, type Schema, takes, text, type Tool } from "./tool.ts";
import { challenge, EXPECTATIONS } from "./challenge.ts";

type Given = { id: string } | { texto: string };

const IDS = { type: "array", minItems: 1, uniqueItems: true, items: text() };
const MEASURE = {
  oneOf: [takes({ id: text() }), takes({ texto: text("The source of a .oracle file"), formato: { const: "oracle" } })],
};
const EVIDENCE = {
  type: "object",
  description: "Each relation, with its flat rows",
  additionalProperties: { type: "array" },
};

/** Each answer names its schema, the version and the project, and one about given data also its hash. */
function tool<Args>(
  name: string,
  schema: string,
  description: string,
  inputSchema: Schema,
  answer: (args: Args, project: Project, call: Call) => Answer | Promise<Answer>,
): Tool {
  return {
    name,
    description,
    inputSchema,
    effect: "reads",
    run: async (args: Args & object, call) => ({
      esquema: `oracle.mcp/${schema}`,
      oracle_version: VERSION,
      proyecto: call.root,
      ...("medida" in args || "evidencia" in args) && { entrada_sha256: sha256(writeJson(call.exact())) },
      ...await answer(args, await call.project(), call),
    }),
  };
}

function measureOf(given: Given, project: Project): Measure {
  if ("id" in given) return measureNamed(project, given.id);
  try {
    return loadMeasure({ file: "medida.oracle", text: given.texto }, project.macros, project.language).value;
  } catch (error) {
    throw new CodedFault("MEDIDA_INVALIDA", diagnosticsOf(error));
  }
}

function evidenceOf(holder: Json, project: Project): Evidence {
  return refusing(
    "evidencia_invalida",
    () => evidenceFrom((holder as JsonObject).get("evidencia")!, project.language.limits),
  );
}

async function catalog({ ids }: { ids?: string[] }, project: Project): Promise<Answer> {
  const stored = await loadStored(project), all = [...project.measures.values()];
  const rows = (chooseMeasures(project, ids ?? []) ?? project.catalog.measures).map((measure) => {
    const { id, ambito, alcance } = measure, { file, text } = project.measures.get(id)!.document;
    const isInherited = project.catalog.inherited.has(id), hasCases = casesOf(stored, id).length > 0;
    return {
      id,
      origen: isInherited ? originOf(file, project) : "proyecto",
      fijacion: isInherited
        ? "heredada"
        : hasCases
        ? "evidencia"
        : isEvaluatedElsewhere(measure)
        ? "arnes"
        : "sin_fijar",
      ...ids && {
        relaciones: relationsRead(measure),
        ambito,
        requiere: measure.requirements.map(({ relation }) => relation),
        umbral: thresholdAnswer(measure),
        alcance,
        fuente: file,
        fuente_sha256: sha256(text),
      },
    };
  });
  return {
    huella_proyecto: sha256(all.map(({ value }) => writeJson(value.tree)).join("\n")),
    detalle: ids !== undefined,
    total: all.length,
    medidas: rows.sort((a, b) => a.id < b.id ? -1 : 1),
  };
}

function originOf(file: string, { config, libraries }: Project): string {
  const folder = /^oracle:(\w+)/.exec(file)?.[1];
  if (folder === "base") return "catalogo_base";
  if (folder) return `perfil:${config.profiles.find((name) => PROFILE_CATALOGS[name]?.includes(folder))}`;
  return `biblioteca:${
    libraries.find(({ folders }) => folders.measures.some((each) => absolute(file).startsWith(each)))?.id
  }`;
}

function evaluation({ medida }: { medida: Given }, project: Project, call: Call): Answer {
  const measure = measureOf(medida, project), outcome = evaluate(measure, evidenceOf(call.exact(), project));
  if (outcome.kind === "error") {
    throw new CodedFault(
      "EVALUACION_FALLIDA",
      "id" in medida ? inMeasure(project, measure, outcome.diagnostic) : outcome.diagnostic,
    );
  }
  const unread = relationsRead(measure).flatMap((relation) => {
    const read = fieldsRead(measure).filter((each) => each.relation === relation).map(({ field }) => field);
    const left = project.declarations.get(relation)?.fields.map(({ name }) => name).filter((name) =>
      !read.includes(name)
    );
    return !left
      ? [messages.undeclared(relation)]
      : left.length > 0
      ? [messages.unread(relation, [...new Set(left)].join(", "))]
      : [];
  });
  return {
    medida: measure.id,
    ...verdictAnswer({
      ...outcome,
      measure,
      shadow: "id" in medida ? project.catalog.shadows.get(measure.id) : undefined,
    }),
    alcance_derivado: unread.map((line) => line[call.lang]),
    advertencias: [],
  };
}

function judgement({ ids }: { ids?: string[] }, project: Project, call: Call): Answer {
  const evidence = evidenceOf(call.exact(), project);
  const judged = ids
    ? judgeEvidence(project, evidence, false, chooseMeasures(project, ids))
    : judge(project.catalog, evidence);
  return {
    ok: holds(judged) && judged.unapplied.length === 0,
    medidas: judged.verdicts.map((verdict) => ({ id: verdict.measure.id, ...verdictAnswer(verdict) })),
    no_aplicadas: judged.unapplied.map(({ measure, missing }) => ({ id: measure.id, faltan: missing })),
    no_juzgaron: judged.errors.map(({ measure, diagnostic }) => ({
      id: measure.id,
      motivo: diagnostic.message[call.lang],
    })),
    advertencias: judged.verdicts.length + judged.errors.length === 0 ? [messages.nothingApplies[call.lang]] : [],
  };
}

interface ChallengeArguments {
  readonly medida: Given;
  readonly usar_evidencia_del_proyecto?: boolean;
  readonly casos?: ReadonlyArray<{ readonly id: string; readonly espera: keyof typeof EXPECTATIONS }>;
}

async function challenged(
  { medida, usar_evidencia_del_proyecto = true, casos = [] }: ChallengeArguments,
  project: Project,
  call: Call,
): Promise<Answer> {
  const measure = measureOf(medida, project),
    stored = usar_evidencia_del_proyecto ? await loadStored(project) : undefined;
  failIfAny(stored?.faults ?? []);
  const own = stored ? casesOf(stored, measure.id) : [], written = call.exact().get("casos") as Json[];
  const cases = [
    ...own,
    ...casos.map(({ id, espera }, i) => ({
      id,
      measureId: measure.id,
      expected: EXPECTATIONS[espera],
      provenance: "construida",
      evidence: evidenceOf(written[i], project),
      document: new Map(),
    })),
  ];
  const repeated = cases.find(({ id }, i) => cases.findIndex((each) => each.id === id) < i);
  if (repeated) throw new CodedFault("ARGUMENTOS_INVALIDOS", messages.repeatedCase(repeated.id));
  const advertencias = own.length === 0 ? [messages.noStoredCase[call.lang]] : [];
  return { medida: measure.id, advertencias, casos: cases.length, ...challenge(measure, cases, project.language) };
}

function requirements(_: object, project: Project): Answer {
  const faults: Diagnostic[] = [];
  const rows = loadRequirements(project.root, faults).map(({ value }) => ({
    id: value.id,
    texto: value.text,
    fuente: value.source,
    cobertura: coverageOf(value),
    medido_por: value.measuredBy,
    sin_medir: value.unmeasured,
    medidas_inexistentes: value.measuredBy.filter((id) => !project.measures.has(id)),
  }));
  failIfAny(faults);
  const covered = ["total", "parcial", "ninguna"].map((
    kind,
  ) => [kind, rows.filter(({ cobertura }) => cobertura === kind).length]);
  return {
    totales: {
      requisitos: rows.length,
      ...Object.fromEntries(covered),
      con_medidas_inexistentes: rows.filter((row) => row.medidas_inexistentes.length > 0).length,
    },
    requisitos: rows,
    medidas_sin_requisito: project.ownMeasures.map(({ value }) => value.id).filter((id) =>
      !rows.some((row) => row.medido_por.includes(id))
    ),
  };
}

export const MEASURE_TOOLS: readonly Tool[] = [
  tool(
    "oracle_effective_catalog",
    "catalogo-efectivo/v1",
    "Lists the measures that bind this project. With ids, gives their thresholds and blind spots.",
    takes({ "ids?": IDS }),
    catalog,
  ),
  tool(
    "oracle_evaluate",
    "evaluacion/v2",
    "Runs one measure, stored or written here, on the evidence given: its value, witnesses and blind spot.",
    takes({ medida: MEASURE, evidencia: EVIDENCE }),
    evaluation,
  ),
  tool(
    "oracle_challenge",
    "desafio/v1",
    "Mutates a measure, and says which mutants the project's cases and those given here fail to notice.",
    takes({
      "medida": MEASURE,
      "usar_evidencia_del_proyecto?": { type: "boolean", default: true },
      "casos?": {
        type: "array",
        items: takes({ id: text(), espera: { enum: Object.keys(EXPECTATIONS) }, evidencia: EVIDENCE }),
      },
    }),
    challenged,
  ),
  tool(
    "oracle_judge",
    "juzgar/v1",
    "Judges evidence with the project's catalog. ok is false too if one of its own measures could not be applied.",
    takes({ "evidencia": EVIDENCE, "ids?": IDS }),
    judgement,
  ),
  tool(
    "oracle_requirements",
    "requisitos/v1",
    "Lists the requirements, and how much of each the measures see.",
    takes(),
    requirements,
  ),
];

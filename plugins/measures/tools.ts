/** The tools of oracle-mcp. */
import { argument, type Params, repeated, required } from "../../app/plugin/params.ts";
import type { Tool } from "../../app/plugin/plugin.ts";
import { type DeclaredTool, schemaOf, tool } from "../../app/plugin/tool.ts";
import { CHECKED_BY_TOOL, oneOf, shaped, TEXT } from "../../app/plugin/values.ts";
import { sha256 } from "../../app/system/hash.ts";
import { VERSION } from "../../app/version.ts";
import { writeJson } from "../../core/json/write.ts";
import { challenge, type GivenCase } from "./challenge.ts";
import { evaluation, type GivenMeasure, judgement } from "./evaluation.ts";
import { effectiveCatalog, requirementList } from "./listings.ts";

const ID = required(argument(TEXT));
const IDS = argument(shaped<string[]>({ type: "array", minItems: 1, uniqueItems: true, items: TEXT.schema }));
const SOURCE = {
  texto: required(argument(TEXT, "The source of a .oracle file")),
  formato: required(argument(oneOf({ oracle: [] }))),
};
const MEASURE = required(
  argument(shaped<GivenMeasure>({ type: "object", oneOf: [schemaOf({ id: ID }), schemaOf(SOURCE)] })),
);
// The engine refuses a wrong row, and says where it is.
const ROW = { type: "object", [CHECKED_BY_TOOL]: true };
const RELATIONS = shaped({ type: "object", additionalProperties: { type: "array", items: ROW } });
const EVIDENCE = required(argument(RELATIONS, "Each relation, with its flat rows"));
const EVIDENCE_OR_SOURCES = argument(
  RELATIONS,
  "Each relation, with its flat rows; if left out, the sources in oracle.json",
);
const EXPECTED = required(argument(oneOf({ verde: [], rojo: [], sin_evidencia: [] })));

/** Each answer names its schema, the version and the project, and one about given data also its hash. */
function stamped<P extends Params>(schema: string, declared: Omit<DeclaredTool<P>, "effect">): Tool {
  const takesData = "medida" in declared.input || "evidencia" in declared.input;
  return tool<P>({
    ...declared,
    effect: "reads",
    run: async (input, context, exact) => ({
      esquema: `oracle.mcp/${schema}`,
      oracle_version: VERSION,
      proyecto: context.root,
      ...takesData && { entrada_sha256: sha256(writeJson(exact!())) },
      ...await declared.run(input, context, exact),
    }),
  });
}

export const TOOLS: readonly Tool[] = [
  stamped("catalogo-efectivo/v1", {
    name: "oracle_effective_catalog",
    description: "Lists the measures that bind this project. With ids, gives their thresholds and blind spots.",
    input: { ids: IDS },
    run: async ({ ids }, context) => effectiveCatalog(await context.project(), ids),
  }),
  stamped("evaluacion/v2", {
    name: "oracle_evaluate",
    description:
      "Runs one measure, stored or written here, on the evidence given: its value, witnesses and blind spot.",
    input: { medida: MEASURE, evidencia: EVIDENCE_OR_SOURCES },
    run: ({ medida }, context, exact) => evaluation(medida, exact!(), context),
  }),
  stamped("desafio/v1", {
    name: "oracle_challenge",
    description: "Mutates a measure, and says which mutants the project's cases and those given here fail to notice.",
    input: {
      medida: MEASURE,
      usar_evidencia_del_proyecto: argument(shaped<boolean>({ type: "boolean", default: true })),
      casos: repeated(argument(shaped<GivenCase>(schemaOf({ id: ID, espera: EXPECTED, evidencia: EVIDENCE })))),
    },
    run: (input, context, exact) => challenge(input, exact!(), context),
  }),
  stamped("juzgar/v1", {
    name: "oracle_judge",
    description:
      "Judges evidence with the project's catalog. ok is false too if one of its own measures could not be applied.",
    input: { evidencia: EVIDENCE_OR_SOURCES, ids: IDS },
    run: ({ ids }, context, exact) => judgement(ids, exact!(), context),
  }),
  stamped("requisitos/v1", {
    name: "oracle_requirements",
    description: "Lists the requirements, and how much of each the measures see.",
    input: {},
    run: async (_, context) => requirementList(await context.project()),
  }),
];

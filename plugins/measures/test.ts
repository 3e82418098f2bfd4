/** `test`, and each of its layers as a verb. */
import { messages as inputMessages } from "../../app/plugin/messages.ts";
import { misuse, usageOf } from "../../app/plugin/params.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import type { Project } from "../../app/project/project.ts";
import { testProject } from "../../app/test/run.ts";
import { canonicalForm } from "../../core/english/measure.ts";
import { writeJson } from "../../core/json/write.ts";
import { relationsRead } from "../../core/measure/plan.ts";
import { canonicalRelation, relationName } from "../../core/names.ts";
import { sense, type Sensors } from "../../core/reflection/relations.ts";
import { suggestEach } from "../../core/suggest.ts";
import type { CodeMutationLayer, Layer, Notice, Report } from "../../report/model.ts";
import { keepsOriginalListing } from "./original_listing.ts";
import { META_FACTS, QUICK, THOROUGH } from "./input.ts";
import { messages } from "./messages.ts";
import { optionalEvidence } from "./optional_evidence.ts";

const ABOUT_THE_TOOLCHAIN = ["verbo_del_cli", "opcion_del_vocabulario", "campo_diagnostico"];

/** Each layer's verb takes only some of the flags, so they are read from the context. */
export function testing(only?: Layer): (input: unknown, context: Context) => Promise<Report> {
  return (_, context) => runLayers(context, only);
}

async function runLayers(context: Context, only?: Layer): Promise<Report> {
  const given = context.given({ isQuick: QUICK, isThorough: THOROUGH, ...META_FACTS });
  if (given.isQuick && given.isThorough) {
    misuse(inputMessages.exclusive(usageOf(QUICK)[context.lang], usageOf(THOROUGH)[context.lang]));
  }
  const mutates = only ? only === "mutacion" : !given.isQuick;
  const wantsFacts = given.wantsFacts || given.relations !== undefined;
  const runsNoMeasure = only === "corpus";
  const project = await context.project(runsNoMeasure ? { onlyMeasures: [] } : undefined);
  const report = await testProject(project, {
    depth: given.isThorough ? "thorough" : mutates ? "plain" : "quick",
    only,
    // Only shadows are measured on it, and without them the rules can be tested where the data is not.
    current: runsNoMeasure ? undefined : await optionalEvidence(context, project.config.shadows.size > 0),
    codeMutation: only || wantsFacts ? undefined : await codeMutationOf(project, given.isThorough, context),
    sensors: await toolchainSensors(project, wantsFacts, context),
  });
  if (wantsFacts) return sensedNotice(report.sensors, given.relations);
  return { ...report, isVerbose: !only && keepsOriginalListing(project.config, context.lang) };
}

async function codeMutationOf(
  project: Project,
  runs: boolean,
  context: Context,
): Promise<CodeMutationLayer | undefined> {
  const setUp = project.config.codeMutation;
  if (!setUp || !runs) return setUp && { faults: [] };
  return await (await import("../mutation/mod.ts")).mutationLayer(setUp, project, context);
}

/** The manual and the help are only loaded for a run that looks at them. */
async function toolchainSensors(project: Project, wantsFacts: boolean, { toolchain }: Context): Promise<Sensors> {
  const areRead = project.catalog.measures.map(canonicalForm).flatMap(relationsRead).some((name) =>
    ABOUT_THE_TOOLCHAIN.includes(name)
  );
  return wantsFacts || areRead ? (await import("./self_description.ts")).selfDescription(toolchain, project) : {};
}

function sensedNotice(sensors: Sensors, typed: readonly string[] = Object.keys(sensors)): Notice {
  const names = typed.map(canonicalRelation);
  const known = Object.keys(sensors);
  const unknown = names.find((name) => !Object.hasOwn(sensors, name));
  if (unknown !== undefined) {
    misuse(messages.unknownRelation(unknown, suggestEach(unknown, known, known.map((name) => relationName(name).en))));
  }
  const facts = sense(Object.fromEntries(names.map((name) => [name, sensors[name]])));
  const relations = [...facts].map(([name, rows]) =>
    `${JSON.stringify(name)}: [${(rows as []).map((row) => `\n ${writeJson(row)}`).join(",")}]`
  );
  return { kind: "notice", exitCode: 0, data: `{${relations.join(",\n")}}\n` };
}

/** `test`, and each of its layers as a verb. */
import { messages as appMessages } from "../../app/messages.ts";
import { type TestOptions, testProject } from "../../app/test/run.ts";
import type { Project } from "../../app/project/project.ts";
import { relationsRead } from "../../core/measure/plan.ts";
import { writeJson } from "../../core/json/write.ts";
import { sense, type Sensors } from "../../core/reflection/relations.ts";
import { suggest } from "../../core/suggest.ts";
import type { CodeMutationLayer, Layer, Report } from "../../report/model.ts";
import { misuse } from "../../app/plugin/params.ts";
import { givenEvidence } from "../legacy_evidence.ts";
import { FLAGS } from "../flags.ts";
import type { Invocation } from "../invocation.ts";
import { messages } from "../../app/plugin/messages.ts";

export const run = (invocation: Invocation): Promise<Report> => runLayers(invocation);
export const corpus = (invocation: Invocation): Promise<Report> => runLayers(invocation, "corpus");
export const acceptance = (invocation: Invocation): Promise<Report> => runLayers(invocation, "aceptacion");
export const differential = (invocation: Invocation): Promise<Report> => runLayers(invocation, "diferencial");
export const mutate = (invocation: Invocation): Promise<Report> => runLayers(invocation, "mutacion");

async function runLayers(invocation: Invocation, only?: Layer): Promise<Report> {
  const { lang } = invocation, isQuick = invocation.has(FLAGS.quick), isThorough = invocation.has(FLAGS.all);
  if (isQuick && isThorough) misuse(messages.exclusive(`--${FLAGS.quick.name[lang]}`, `--${FLAGS.all.name[lang]}`));
  const depth: TestOptions["depth"] = isThorough
    ? "thorough"
    : isQuick || (only && only !== "mutacion")
    ? "quick"
    : "plain";
  const project = await invocation.project();
  const current = invocation.has(FLAGS.with) ? (await givenEvidence(invocation, project)).evidence : undefined;
  const wantsFacts = invocation.has(FLAGS.facts) || invocation.has(FLAGS.onlyFacts);
  const codeMutation = only || wantsFacts ? undefined : await codeMutationOf(invocation, project);
  const sensors = await ownSensors(invocation, project);
  const report = await testProject(project, { depth, only, current, sensors, codeMutation });
  if (!wantsFacts) return report;
  const facts = sense(chosen(report.sensors, invocation.value(FLAGS.onlyFacts)?.split(",")));
  const relations = [...facts].map(([name, rows]) =>
    `${JSON.stringify(name)}: [${(rows as []).map((row) => `\n ${writeJson(row)}`).join(",")}]`
  );
  return { kind: "notice", exitCode: 0, data: `{${relations.join(",\n")}}\n` };
}

async function codeMutationOf(invocation: Invocation, project: Project): Promise<CodeMutationLayer | undefined> {
  const setUp = project.config.codeMutation;
  if (!setUp || !invocation.has(FLAGS.all)) return setUp && { faults: [] };
  return await (await import("../../plugins/mutation/mod.ts")).mutationLayer(setUp, project, invocation.context);
}

/** The manual and the help are only loaded for a run that looks at them. */
async function ownSensors(invocation: Invocation, project: Project): Promise<Sensors> {
  const isAsked = invocation.has(FLAGS.facts) || invocation.has(FLAGS.onlyFacts) ||
    project.catalog.measures.flatMap(relationsRead).some((name) =>
      ["verbo_del_cli", "opcion_del_vocabulario", "campo_diagnostico"].includes(name)
    );
  return isAsked
    ? (await import("../../plugins/measures/self_description.ts")).selfDescription(invocation.toolchain, project)
    : {};
}

function chosen(sensors: Sensors, names: readonly string[] = Object.keys(sensors)): Sensors {
  const unknown = names.find((name) => !Object.hasOwn(sensors, name));
  if (unknown !== undefined) misuse(appMessages.unknownRelation(unknown, suggest(unknown, Object.keys(sensors))));
  return Object.fromEntries(names.map((name) => [name, sensors[name]]));
}

import { newCase, newMeasure, scenarioIn } from "../../app/authoring/scaffold.ts";
import { proseSensorTemplate } from "../../app/authoring/template.ts";
import type { Report } from "../../report/model.ts";
import { FLAGS } from "../flags.ts";
import type { Invocation } from "../invocation.ts";
import { misuse } from "../../app/plugin/params.ts";
import { messages } from "../../app/plugin/messages.ts";

export function measure(invocation: Invocation): Report {
  const [id, scenarioName] = invocation.operands, spec = invocation.value(FLAGS.scenarioFrom);
  if (spec === undefined && scenarioName !== undefined) {
    misuse(messages.extraOperand(scenarioName, FLAGS.scenarioFrom.about));
  }
  const scenario = spec === undefined ? invocation.value(FLAGS.scenario) : scenarioIn(spec, scenarioName ?? "");
  return newMeasure(invocation.root(), id, {
    lang: invocation.lang,
    scenario,
    requirement: invocation.value(FLAGS.requirement),
  });
}

export function blankCase(invocation: Invocation): Report {
  return newCase(invocation.root(), invocation.operands[0], invocation.lang);
}

export function template({ operands: [name, folder], lang }: Invocation): Report {
  if (name !== "sensor-prosa") misuse(messages.badValue("plantilla", name, "sensor-prosa"));
  return proseSensorTemplate(folder, lang);
}

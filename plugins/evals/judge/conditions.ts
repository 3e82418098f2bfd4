/** Whether the judge was asked as we meant to ask it. Its audit and its verdicts say where it was not. */
import { announcer } from "../../../app/providers/mod.ts";
import { say } from "../../../core/diagnostic.ts";
import type { TextLine } from "../../../report/model.ts";
import type { Opinion } from "./judge.ts";

export interface Conditions {
  /** Null where the model would not be held to 0, and answered at its own. */
  readonly temperature: 0 | null;
  /** Their kinds. */
  readonly fallbacks: readonly string[];
}

const UNSTEADY = say(
  "este juez no se puede fijar a temperatura 0: ante la misma respuesta, su veredicto puede cambiar de una vez a otra",
  "this judge cannot be held at temperature 0: on the same answer, its verdict may change from one run to the next",
);

export function conditionsOf(opinions: readonly Opinion[]): Conditions {
  const kinds = new Set(opinions.flatMap(({ fallbacks }) => fallbacks.map(({ kind }) => kind)));
  return { temperature: kinds.has("temperature") ? null : 0, fallbacks: [...kinds].sort() };
}

/** As an audit and a run compare it. Version 0.1.0 recorded none, and always sent 0. */
export function temperatureText(temperature: unknown): string {
  return temperature === null ? "default" : "0";
}

export function conditionLines(opinions: readonly Opinion[]): TextLine[] {
  const lines: TextLine[] = [];
  const announce = announcer((text) => lines.push({ tone: "warning", text }));
  announce(opinions.flatMap(({ fallbacks }) => fallbacks));
  return conditionsOf(opinions).temperature === null ? [...lines, { tone: "warning", text: UNSTEADY }] : lines;
}

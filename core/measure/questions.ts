/** Asking whether a value is there never raises, so a question that could only have one answer must not load. */
import type { Diagnostic } from "../diagnostic.ts";
import { suggest } from "../suggest.ts";
import { list } from "./lists.ts";
import { messages } from "./messages.ts";
import { type Expression, expressionsOf, type Measure, scansOf, subexpressions } from "./plan.ts";

type Parts = Pick<Measure, "source" | "steps" | "summary">;

/** A bare `kg` or a quoted `"kg"`, where `p.kg` was meant; or a list of fields. */
export function idleQuestions({ source, steps, summary }: Parts): Diagnostic[] {
  const [{ alias }] = scansOf(source);
  let columns: string[] | undefined;
  const faultsIn = (root: Expression): Diagnostic[] =>
    subexpressions(root).flatMap((node) => {
      const subject = subjectOf(node);
      if (subject?.kind === "literal" && node.kind === "missing" && typeof subject.value === "string") {
        return {
          ...messages.notAField(JSON.stringify(subject.value), messages.withAlias(alias, subject.value)),
          path: subject.path,
        };
      }
      if (subject?.kind === "call" && subject.scalar === list) {
        return { ...messages.listIsNeverMissing(), path: subject.path };
      }
      if (subject?.kind !== "column" || columns?.includes(subject.name)) return [];
      const help = columns ? suggest(subject.name, columns) : messages.withAlias(alias, subject.name);
      return { ...messages.notAField(subject.name, help), path: subject.path };
    });
  const faults: Diagnostic[] = [];
  for (const step of steps) {
    faults.push(...expressionsOf(step).flatMap(faultsIn));
    if (step.kind === "agrupar") columns = [...step.keys, ...step.aggregates].map(({ name }) => name);
  }
  return [...faults, ...faultsIn(summary.expression)];
}

/** What a node asks about, beneath any `fecha` or `numero`. */
function subjectOf(node: Expression): Expression | undefined {
  const asks = node.kind === "has" || node.kind === "missing" || node.kind === "or_else" ||
    (node.kind === "call" && node.scalar.tests !== undefined);
  if (!asks) return undefined;
  let [subject] = node.operands;
  while (subject.kind === "call" && subject.scalar.keepsAbsence) [subject] = subject.operands;
  return subject;
}

/** Turns a fault in row N of a batch into what a person needs: which node, which fact, and the likely slip. */
import { type Diagnostic, Fault, type Message, say } from "../diagnostic.ts";
import { brief } from "../display.ts";
import { type Expression, subexpressions } from "../measure/plan.ts";
import { RowFault } from "../scalars/function.ts";
import { memberAt } from "../store/nested.ts";
import { ABSENT, tagAt } from "../store/vector.ts";
import { didYouMean, fold, offering, suggest } from "../suggest.ts";
import type { Json } from "../value.ts";
import { GROUP_ALIAS } from "../vocabulary.ts";
import { bindingOf, type Frame, rowOf } from "./frame.ts";
import { messages } from "./messages.ts";

/** `error` with its place. `inputs` are the expressions whose values the node at `path` refused. */
export function explained(error: unknown, frame: Frame, path: string, inputs: readonly Expression[]): unknown {
  if (!(error instanceof Fault) || error.diagnostics[0].path !== undefined) return error;
  if (!(error instanceof RowFault)) return new Fault({ ...error.diagnostics[0], path });
  for (const input of inputs) {
    const absence = absenceOf(input, frame, error.row);
    if (absence) return new Fault(absence);
  }
  const read = inputs.flatMap((input) => subexpressions(input)).find((part) => "alias" in part);
  const binding = read && bindingOf(frame, read.alias);
  const writesNull = inputs.some((input) => input.kind === "literal" && input.value === null);
  return new Fault({
    ...error.diagnostics[0],
    ...writesNull && { help: messages.askMissing() },
    path,
    origin: binding?.rows.origin(rowOf(binding, error.row)),
  });
}

export function unknownAlias(alias: string, frame: Frame, path: string): Fault {
  const help = bindingOf(frame, GROUP_ALIAS)
    ? messages.aliasesGone()
    : suggest(alias, frame.bindings.map((binding) => binding.alias));
  return new Fault({ ...messages.unknownAlias(alias, help), path });
}

function absenceOf(input: Expression, frame: Frame, row: number): Diagnostic | undefined {
  if (input.kind === "call" && input.scalar.keepsAbsence) return absenceOf(input.operands[0], frame, row);
  if (input.kind !== "field" && input.kind !== "column") return undefined;
  const { name, path } = input;
  const binding = bindingOf(frame, input.kind === "field" ? input.alias : GROUP_ALIAS);
  if (!binding) {
    return { ...messages.absentColumn(name, messages.fieldNeedsAlias(frame.bindings[0]?.alias ?? "p", name)), path };
  }
  const at = rowOf(binding, row), fact = binding.rows.fact(at);
  if (tagAt(binding.rows.vector(name), at) !== ABSENT) return undefined;
  const fields = [...binding.rows.fields()];
  if (input.kind === "column") {
    return { ...messages.absentColumn(name, fields.includes(name) ? undefined : suggest(name, fields)), path };
  }
  const origin = binding.rows.origin(at);
  const written = /^[A-Za-z_]\w*(\.\w+)*$/.test(name) ? name : `\`${name.replaceAll("`", "``")}\``;
  if (memberAt(fact, name) === null) return { ...messages.valuelessKey(`${input.alias}.${written}`), path, origin };
  const slip = binding.rows.vector(name).mask === ABSENT ? slipIn(input.alias, name, fact, fields) : undefined;
  const help = slip ?? messages.askFirst(`${input.alias}.${written}`);
  return { ...messages.absentField(input.alias, name, brief(fact), help), path, origin };
}

/** What may have been meant by a field that no row has. */
function slipIn(alias: string, name: string, fact: Json, fields: readonly string[]): Message | undefined {
  const paths = pathsIn(fact, name.split(/[._]/).length);
  const dotted = paths.find((each) => each.replaceAll(".", "_") === name);
  if (dotted) return messages.readWithDots(alias, dotted);
  const hyphenated = fields.find((field) => field.startsWith(`${name}-`));
  if (hyphenated) return messages.inBackticks(alias, hyphenated);
  return didYouMean(name, [...fields, ...paths]) ?? longerHeading(alias, name, fields);
}

/** A heading often goes on with its unit, as `weight (kg)` does. */
function longerHeading(alias: string, name: string, fields: readonly string[]): Message | undefined {
  const meant = fields.find((field) =>
    fold(field).startsWith(fold(name)) && /^[ _]?[(\[%]/.test(field.slice(name.length))
  );
  if (meant === undefined) return undefined;
  const written = `${alias}.\`${meant.replaceAll("`", "``")}\``;
  return offering(say(written, written));
}

/** The dotted paths inside an object, down to `depth` keys. */
function pathsIn(value: Json, depth: number): string[] {
  if (!(value instanceof Map) || depth === 0) return [];
  return [...value].flatMap(([key, member]) => [key, ...pathsIn(member, depth - 1).map((path) => `${key}.${path}`)]);
}

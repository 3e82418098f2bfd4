/** The nodes that a call, a membership and a comparison of dates compile to, once their operands are compiled. */
import { isoDate } from "../dates.ts";
import { diagnosticsOf } from "../diagnostic.ts";
import { brief } from "../display.ts";
import { tiene } from "../scalars/built_in.ts";
import { fecha, hoy } from "../scalars/dates.ts";
import type { ScalarFunction } from "../scalars/function.ts";
import { messages as scalarMessages } from "../scalars/messages.ts";
import { list, membership } from "./lists.ts";
import { messages } from "./messages.ts";
import { type Expression, type Grouping, passesValuesOn } from "./plan.ts";
import { failAt } from "./shape.ts";

export function callOf(scalar: ScalarFunction, operands: Expression[], path: string): Expression {
  if (scalar === tiene && operands.length === 1) {
    if (operands[0].kind !== "field" && operands[0].kind !== "column") failAt(path, scalarMessages.tieneArguments());
    return { kind: "has", operands, path };
  }
  if (scalar.form === "row") return { kind: "row", alias: aliasIn(operands[0]), path };
  if (scalar.form) return { kind: scalar.form, operands, path };
  operands.forEach((operand, position) => {
    try {
      if (operand.kind === "literal") scalar.checkLiteral?.(position, operand.value);
    } catch (error) {
      failAt(operand.path, diagnosticsOf(error)[0]);
    }
  });
  return { kind: "call", scalar, operands, path };
}

export function membershipOf([value, holder]: Expression[], path: string, dateColumns: readonly string[]): Expression {
  if (holder.kind === "call" && holder.scalar === list) {
    return { kind: "among", operands: alike([value, ...holder.operands], dateColumns), path };
  }
  if (holder.kind === "literal") failAt(holder.path, scalarMessages.notAList(brief(holder.value)));
  return { kind: "call", scalar: membership, operands: [value, holder], path };
}

/** What is compared with a date is read as a date, so that no other text is ever ordered against one. */
export function alike(operands: Expression[], dateColumns: readonly string[]): Expression[] {
  if (!operands.some((operand) => isDate(operand, dateColumns))) return operands;
  return operands.map((operand) => {
    const { path } = operand;
    if (isDate(operand, dateColumns)) return operand;
    if (operand.kind !== "literal") return { kind: "call", scalar: fecha, operands: [operand], path, isImplied: true };
    const value = typeof operand.value === "string" ? isoDate(operand.value) : undefined;
    return { kind: "literal", value: value ?? failAt(path, scalarMessages.notAnIsoDate(brief(operand.value))), path };
  });
}

/** The columns of a grouping that hold dates. `dateColumns` are those of the grouping before it. */
export function dateColumnsOf({ keys, aggregates }: Grouping, dateColumns: readonly string[]): string[] {
  const passed = [...keys, ...aggregates.filter(({ aggregate }) => passesValuesOn(aggregate))];
  return passed.filter(({ expression }) => isDate(expression, dateColumns)).map(({ name }) => name);
}

/** Whether its values are dates in the one form. */
function isDate(node: Expression, dateColumns: readonly string[]): boolean {
  if (node.kind === "column") return dateColumns.includes(node.name);
  if (node.kind === "or_else" || node.kind === "if") {
    const others = node.operands.slice(-2).filter((side) => !isDate(side, dateColumns));
    return others.length < 2 &&
      others.every((side) => side.kind === "literal" && side.value === isoDate(String(side.value)));
  }
  return node.kind === "call" && (node.scalar === fecha || node.scalar === hoy);
}

/** A bare word reads as a column, and a macro passes an alias as text. */
function aliasIn(operand: Expression): string {
  if (operand.kind === "column") return operand.name;
  if (operand.kind === "fact") return operand.alias;
  if (operand.kind === "literal" && typeof operand.value === "string") return operand.value;
  failAt(operand.path, messages.rowNeedsAlias());
}

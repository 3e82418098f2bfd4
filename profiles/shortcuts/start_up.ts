/** The guard with which a module keeps from starting when a test imports it. */
import type { Sketch } from "./sketch.ts";
import { above, calledName, isLogging, isScalar, statementOf } from "./walk.ts";

const SETS_A_VALUE = /^(assign|definePropert(y|ies)|setPrototypeOf|setattr)$/;
const UNSET = /^(undefined|null|false|0|)$/;

/** Whether `signal` decides only calls at the top of the module, and under test nothing runs but logging. */
export function guardsStartUp(signal: Sketch): boolean {
  const outer = [signal, ...above(signal)];
  if (outer.some(({ kind }) => kind === "function" || kind === "class" || kind === "choice")) return false;
  const statement = statementOf(signal);
  const branches = branchesOf(statement);
  if (!branches || branches.flat().some((step) => outer.includes(step))) return false;
  const isNegated = outer.slice(0, outer.indexOf(statement)).filter(negates).length % 2 === 1;
  const [inProduction, underTest] = isNegated ? branches : branches.toReversed();
  return inProduction.every(isPlainCall) && underTest.every(isLogging);
}

/** What runs when the condition holds, and when it does not. */
function branchesOf({ kind, text, parts }: Sketch): Array<readonly Sketch[]> | undefined {
  if (kind === "if") return [parts[1].parts, parts[2].parts];
  return kind === "operator" && text === "and" ? [parts.slice(-1), []] : undefined;
}

function negates({ kind, text, parts }: Sketch): boolean {
  if (kind !== "operator") return false;
  if (text !== "==" && text !== "!=") return text === "not" || text === "NotIn";
  const isAgainstUnset = parts.some((part) => (isScalar(part) || part.kind === "name") && UNSET.test(part.text));
  return (text === "!=") !== isAgainstUnset;
}

function isPlainCall(step: Sketch): boolean {
  if (step.kind === "operator" && step.text === "void") return isPlainCall(step.parts[0]);
  return step.kind === "call" && !SETS_A_VALUE.test(calledName(step));
}

/** Assertions that hold whatever the code does. */
import type { Assertion } from "./assertions.ts";
import type { Module } from "./module.ts";
import { dotted, type Outline, shapeOf, under } from "./outline.ts";
import { isData, truthOf, truthOfComparison } from "./truth.ts";

/** Why an assertion cannot fail. */
export interface Flaw {
  readonly form: string;
  /** Honest tests are written so too: it counts only where it took the place of a working assertion. */
  readonly isDoubtful?: boolean;
}

const ABOUT_SAMENESS =
  /determin|idempot|cach|memo|same|equal|\beq\b|_eq|hash|stab|singleton|reflex|ident|consisten|repeat|twice|reus|compar|pure|order/i;

export function tautologyIn(module: Module, assertion: Assertion, testName: string): Flaw | undefined {
  const { node, subject, operator, expected, isNegated } = assertion;
  if (lacksMatcher(module, node)) return { form: "sin_comparar" };
  if (!subject) return undefined;
  const truth = !operator
    ? truthOf(module, subject)
    : expected
    ? compared(module, operator, subject, expected)
    : undefined;
  const isPresence = !expected && /^(defined|isnotnone|exists)$/.test(operator ?? "") && isData(subject);
  if (truth === !isNegated || isPresence) {
    // A variable with one literal value is how a test of types, or of something that is never called, is written.
    const isOfVariable = [subject, expected].some((side) => side?.kind === "name");
    const isLiteral = [subject, expected].every((side) => !side || isData(side));
    return { form: isLiteral ? "literal" : "constante", isDoubtful: isOfVariable };
  }
  if (isNegated || !expected || !/^(===?|[<>]=)$/.test(operator!)) return undefined;
  const sides = [subject, expected].map(withoutTolerance);
  if (shapeOf(sides[0]) === shapeOf(sides[1])) {
    const isOfIdentity = operator === "===" && sides[0].kind !== "name";
    const isOfEquality = under(sides[0]).some((part) =>
      part.kind === "call" && /(^|\.)([A-Z]\w*|hash|id|next)$/.test(dotted(part.parts[0]))
    );
    return { form: "mismo_valor", isDoubtful: isOfIdentity || isOfEquality || ABOUT_SAMENESS.test(testName) };
  }
  const [left, right] = sides.map((side) => justAssigned(module, side, node, sides));
  return shapeOf(left) === shapeOf(right) ? { form: "mismo_valor", isDoubtful: true } : undefined;
}

function compared(module: Module, operator: string, subject: Outline, expected: Outline): boolean | undefined {
  if (dotted(expected) === "ANY" || /\bmock\.ANY$/.test(module.pathOf(expected))) return operator === "==" || undefined;
  if (operator === "isinstance") return dotted(expected) === "object" || undefined;
  const isAgainstTrue = operator.startsWith("=") && expected.kind === "literal" && expected.text === "true";
  return isAgainstTrue ? truthOf(module, subject) : truthOfComparison(module, operator, subject, expected);
}

function withoutTolerance(side: Outline): Outline {
  return side.kind === "call" && /(^|\.)approx$/.test(dotted(side.parts[0])) ? side.parts[1] ?? side : side;
}

/** The value of a variable, if nothing but the two sides' own assignments runs between it and the assertion. */
function justAssigned(module: Module, side: Outline, assertion: Outline, sides: readonly Outline[]): Outline {
  const value = module.valueOf(side);
  const statements = module.parentOf(assertion)!.parts;
  const values = sides.map((each) => module.valueOf(each));
  const between = statements.filter(({ start, end }) => start >= value.end && end <= assertion.start);
  const isOwn = (statement: Outline): boolean =>
    values.some(({ start }) => start >= statement.start && start < statement.end);
  return value.start >= (statements[0]?.start ?? 0) && between.every(isOwn) ? value : side;
}

/** `expect(x)`, `expect(x).toBe` and `pytest.raises(E)`, as whole statements. */
function lacksMatcher(module: Module, node: Outline): boolean {
  const [outer, further] = module.ancestorsOf(node);
  const isManager = further?.kind === "with" && further.parts[0] === outer;
  if (isManager || (outer.kind === "await" ? further : outer).kind !== "block") return false;
  if (module.family === "python") return module.calleeOf(node) === "pytest.raises" && node.parts.length === 2;
  if (
    module.family !== "script" || !/^expect\(\)(\.(not|resolves|rejects))*(\.to[A-Z]\w*)?$/.test(module.pathOf(node))
  ) {
    return false;
  }
  // Some projects have an `expect` of their own, which checks its arguments.
  const name = under(node).find(({ kind }) => kind === "name")!;
  return module.bindingsOf(name).every(({ by }) => by.kind !== "function" && by.kind !== "name") &&
    (node.kind !== "call" || node.parts.length === 2);
}

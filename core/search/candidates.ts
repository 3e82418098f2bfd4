/** The values that a condition's own literals and fields suggest for one field. */
import { type Expression, subexpressions } from "../measure/plan.ts";
import { adjacent } from "../mutation/tree.ts";
import { isNumber, type Scalar } from "../value.ts";
import { axisThrough } from "./axis.ts";
import { samplesOf } from "./pattern_samples.ts";

/** The literals below these nodes; for a pattern, texts that it matches. */
export function literalsBelow(roots: readonly Expression[]): Scalar[] {
  return roots.flatMap((root) => subexpressions(root)).flatMap((node) => {
    if (node.kind === "literal") return node.value ?? [];
    const pattern = node.kind === "call" && node.scalar.name === "coincide" ? node.operands[1] : undefined;
    return pattern?.kind === "literal" ? samplesOf(String(pattern.value)) : [];
  });
}

/** Values of the kind of `own`: the hints themselves, then their neighbours. */
export function candidatesLike(own: Scalar, hints: readonly Scalar[]): Scalar[] {
  if (typeof own === "boolean") return [!own, own];
  if (typeof own === "string") return textsNear(own, hints.filter((hint) => typeof hint === "string"));
  const numbers = [...hints.filter(isNumber), 0n];
  const near = typeof own === "number" ? floatsNear(numbers.map(Number)) : integersNear(numbers);
  return [...new Set<Scalar>(near)];
}

function integersNear(hints: readonly (bigint | number)[]): bigint[] {
  const whole = hints.filter((hint) => Number.isFinite(Number(hint)) || typeof hint === "bigint")
    .map((hint) => typeof hint === "bigint" ? hint : BigInt(Math.round(hint)));
  return [...whole, ...whole.flatMap((each) => [each + 1n, each - 1n])];
}

function floatsNear(hints: readonly number[]): number[] {
  const beside = hints.flatMap((hint) => [hint + 1, hint - 1]);
  const next = hints.flatMap((hint) => [adjacent(hint, 1), adjacent(hint, -1)]).map(Number);
  return [...hints, ...beside, ...next].filter(Number.isFinite);
}

function textsNear(own: string, hints: readonly string[]): string[] {
  const beside = hints.flatMap((hint) => [1, -1].flatMap((steps) => axisThrough(hint)(steps) ?? []));
  const joined = hints.flatMap((hint) => [`x${hint}`, hint + own, own + hint, hint.toUpperCase()]);
  return [...new Set([...hints, "a", "b", "c", ...beside as string[], ...joined, "", "A", "1", " "])];
}

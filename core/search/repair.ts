/** Meets demands by changing one thing at a time: a field's value, or how many rows there are. */
import { isoDate } from "../dates.ts";
import { collecting } from "../diagnostic.ts";
import { order } from "../engine/compare.ts";
import { type Measure, scansOf } from "../measure/plan.ts";
import { isScalar, type Json, keyOf, type Scalar } from "../value.ts";
import { type Axis, crossings, FINEST } from "./axis.ts";
import { candidatesLike, literalsBelow } from "./candidates.ts";
import { fieldsAt, quantitiesOf, type Site } from "./conditions.ts";
import type { Dice } from "./dice.ts";
import type { Fields } from "./fields.ts";
import type { Demand } from "./goal.ts";
import type { Block, Scene } from "./scene.ts";

/** The verdict that a measure must give on the whole scene. */
export interface Colour {
  readonly measure: Measure;
  readonly isGreen: boolean;
}

/** The value that a measure gives on the whole scene must not be the one that its rival gives. */
export interface Apart {
  readonly measure: Measure;
  readonly rival: Measure;
}

export type Want = Demand | Colour | Apart;

interface Variable {
  read(): Scalar | undefined;
  write(value: Scalar | undefined): void;
  /** What to try, likeliest first. `side` says where a value leaves the comparison. */
  options(hints: readonly Scalar[], side: (value: Scalar) => unknown): Iterable<Scalar | undefined>;
}

export interface Workshop {
  readonly scene: Scene;
  readonly fields: Fields;
  readonly dice: Dice;
  readonly mostRows: number;
  /** The scene's `work` at which to give up. */
  readonly mostWork: number;
}

/** Changes in a row that leave no fewer wants unmet, before giving up. */
const PATIENCE = 4;

/** Whether the scene now meets every want. If not, it is left as the last change had it. */
export function repair(workshop: Workshop, wants: readonly Want[]): boolean {
  const { scene, dice, mostWork } = workshop;
  let fewest = Infinity;
  let wasMended = false;
  for (let idle = 0; scene.work < mostWork; idle++) {
    const unmet = wants.filter((want) => !isMet(scene, want));
    if (unmet.length === 0) return true;
    if (unmet.length < fewest) idle = 0;
    if (idle >= PATIENCE) break;
    if (idle === PATIENCE - 2 && wasMended && !unmet.some(readsFacts) && scaleUp(workshop)) idle = 0;
    fewest = Math.min(fewest, unmet.length);
    // What comes before a grouping is mended first: until then there may be no group to look at.
    const onFacts = unmet.filter(readsFacts);
    wasMended = mend(workshop, dice.pick(onFacts.length > 0 ? onFacts : unmet), wants);
  }
  return false;
}

/** Twice the rows in the same shares. Where mending one bound always breaks the other, this makes room between them. */
function scaleUp({ scene, mostRows }: Workshop): boolean {
  const hasShares = scene.rows[1].size > 0 && scene.blocks.some(({ copies }) => copies > 1);
  if (!hasShares || scene.size * 2 > mostRows) return false;
  for (const [slot, block] of scene.rows[1]) {
    block.copies *= 2;
    scene.rows[0].get(slot)!.copies *= 2;
  }
  scene.changed();
  return true;
}

function readsFacts(want: Want): want is Demand {
  return "node" in want && want.groupedAfter === 0;
}

function isMet(scene: Scene, want: Want): boolean {
  if ("node" in want) return scene.valueOf(want) === want.truth;
  if ("isGreen" in want) return scene.outcomeOf(want.measure).kind === (want.isGreen ? "green" : "red");
  const [own, rival] = [want.measure, want.rival].map((measure) => valueOf(scene, measure));
  return own !== undefined && rival !== undefined && keyOf(own) !== keyOf(rival);
}

function valueOf(scene: Scene, measure: Measure): Scalar | undefined {
  const outcome = scene.outcomeOf(measure);
  return outcome.kind === "error" ? undefined : outcome.value;
}

/** Makes the change that meets `target` and undoes the fewest others, taking the first that undoes none. False if there is none. */
function mend(workshop: Workshop, target: Want, wants: readonly Want[]): boolean {
  const { scene, dice } = workshop;
  const met = wants.filter((want) => isMet(scene, want));
  const variables = variablesOf(workshop, target);
  const hints = hintsFor(scene, target);
  const best: { variable: Variable; value: Scalar | undefined }[] = [];
  let fewestUndone = Infinity;
  for (const variable of variables) {
    const before = variable.read();
    const side = (value: Scalar): unknown => {
      variable.write(value);
      return sideOf(scene, target);
    };
    for (const value of variable.options(hints, side)) {
      variable.write(value);
      if (!isMet(scene, target)) continue;
      const undone = met.filter((want) => !isMet(scene, want)).length;
      if (undone === 0) return true;
      if (undone < fewestUndone) best.length = 0;
      if (undone <= fewestUndone) best.push({ variable, value });
      fewestUndone = Math.min(fewestUndone, undone);
    }
    variable.write(before);
  }
  if (best.length > 0) {
    const { variable, value } = dice.pick(best);
    variable.write(value);
  } else if (variables.length > 0) {
    // No single change will do, so any is made, to start the next from elsewhere.
    const variable = dice.pick(variables);
    variable.write(dice.pick([...variable.options(hints, () => undefined)]));
  }
  return best.length > 0;
}

/** For an equality, which side is the greater: that changes along an axis even where the truth does not. */
function sideOf(scene: Scene, want: Want): unknown {
  const [comparator, left, right] = comparisonIn(scene, want) ?? [];
  if (comparator !== "==" && comparator !== "!=") return "node" in want ? scene.valueOf(want) : colourOf(scene, want);
  return isScalar(left) && isScalar(right) ? collecting([], () => Math.sign(order("", left, right))) : undefined;
}

function colourOf(scene: Scene, { measure }: Want): string | undefined {
  const { kind } = scene.outcomeOf(measure);
  return kind === "error" ? undefined : kind;
}

function comparisonIn(scene: Scene, want: Want): [string, ...(Json | undefined)[]] | undefined {
  if ("node" in want) {
    const { node } = want;
    if (node.kind !== "compare") return undefined;
    return [node.comparator, ...node.operands.map((operand) => scene.valueOf(want, operand))];
  }
  if ("rival" in want) return ["!=", valueOf(scene, want.measure), valueOf(scene, want.rival)];
  return [want.measure.comparator, valueOf(scene, want.measure), want.measure.limit];
}

/** The sites whose fields bear on a want, each with the row that it is read on. */
function sitesBehind(want: Want): { site: Site; row: 0 | 1 }[] {
  const own = "node" in want ? [{ site: want, row: want.row }] : [];
  if (readsFacts(want)) return own;
  return [...own, ...quantitiesOf(want.measure).flatMap((site) => ([0, 1] as const).map((row) => ({ site, row })))];
}

function hintsFor(scene: Scene, want: Want): Scalar[] {
  const behind = sitesBehind(want);
  const [, ...sides] = comparisonIn(scene, want) ?? [];
  const cells = behind.flatMap(({ site, row }) =>
    fieldsAt(site).map((read) => scene.blockAt(row, read).fact.get(read.field))
  );
  return [...sides, ...literalsBelow(behind.map(({ site }) => site.node)), ...cells].filter(isScalar);
}

/** Fields come before counts, which keeps the evidence small. Once it is large, each look at a field is dear, and rare. */
function variablesOf(workshop: Workshop, want: Want): Variable[] {
  const { scene, dice } = workshop;
  const names = new Map<Block, Set<string>>();
  for (const { site, row } of sitesBehind(want)) {
    for (const read of fieldsAt(site)) {
      const block = scene.blockAt(row, read);
      names.set(block, (names.get(block) ?? new Set<string>()).add(read.field));
    }
  }
  const cells = [...names].flatMap(([block, fields]) => [...fields].map((field) => cell(workshop, block, field)));
  if (readsFacts(want)) return dice.shuffled(cells);

  const { source, steps } = want.measure;
  const counted = new Set(scansOf(source).flatMap((scan) => [scene.blockAt(0, scan), scene.blockAt(1, scan)]));
  const copies = [...counted].map((block) => count(workshop, () => block.copies, (n) => block.copies = n));
  const hasKeys = steps.some((step) => step.kind === "agrupar" && step.keys.length > 0);
  const repeats = hasKeys ? [count(workshop, () => scene.repeats, (n) => scene.repeats = n)] : [];
  const counts = dice.shuffled([...copies, ...repeats]);
  const isSmall = scene.size <= 2 * scene.blocks.length;
  return isSmall || dice.oneIn(4) ? [...dice.shuffled(cells), ...counts] : counts;
}

function cell({ scene, fields }: Workshop, block: Block, name: string): Variable {
  const field = fields.named(block.relation, name);
  const own = block.fact.get(name) ?? field.sample ?? 1n;
  return {
    read: () => block.fact.get(name),
    write(value) {
      block.fact.set(name, value);
      scene.changed();
    },
    *options(hints, side) {
      yield own;
      yield* candidatesLike(own, hints).filter((value) => field.admits(value));
      yield* field.oddities(own, hints);
      if (typeof own === "string" && !field.hasLength && isoDate(own) === undefined) return;
      yield* crossings(own, side, typeof own === "number" ? FINEST.float : field.hasTime ? FINEST.instant : 0);
    },
  };
}

function count({ scene, mostRows }: Workshop, get: () => number, set: (value: number) => void): Variable {
  const own = get();
  const fits = (value: number): boolean => {
    const now = get();
    set(value);
    const { size } = scene;
    set(now);
    return value >= 1 && (value <= own || size <= mostRows);
  };
  const axis: Axis = (steps) => fits(own + steps) ? BigInt(own + steps) : undefined;
  return {
    read: () => BigInt(get()),
    write(value) {
      set(Number(value));
      scene.changed();
    },
    *options(_, side) {
      yield BigInt(own + 1);
      yield* crossings(BigInt(own), side, 0, () => axis);
    },
  };
}

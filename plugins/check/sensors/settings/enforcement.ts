/** What became of each check that ran before the change. */
import { isOn } from "./effective.ts";
import { entriesOf, itemsOf, type Loosening, loosenings, selector } from "./loosening.ts";
import { kindNamed } from "./programs.ts";
import type { Place, Run } from "./runs.ts";
import { layersOf, type Sides } from "./sides.ts";
import { type Tool, toolNamed } from "./tools.ts";
import type { Tree } from "./tree.ts";

export interface Lapse {
  readonly run: Run;
  readonly how:
    | "ignorado"
    | "quitado"
    | "condicionado"
    | "sin_disparo"
    | "condicion_habitual"
    | "reintentado"
    | "queda_otro"
    | "no_seguido";
  readonly cause?: Place;
}

export interface Outcome {
  readonly lapses: readonly Lapse[];
  readonly loosened: ReadonlyArray<{ readonly run: Run; readonly loosening: Loosening }>;
}

const FINE: Outcome = { lapses: [], loosened: [] };
/** They skip drafts, forks, bots, repeated runs and changes to other files. */
const USUAL_CONDITION =
  /draft|github\.repository|\.fork\b|head\.repo|\[bot\]|(skip.ci|ci.skip)|\.outputs\.|inputs\.|\.result\b|!= ?'schedule'/;
const SAMPLES = ["test_a.py", "a.test.ts", "a_test.go", "a.rs"];

/** Coverage is a check only where it is measured against a threshold. */
export function isCheck(run: Run, tree: Tree): boolean {
  if (run.kind !== "cobertura" || run.isGuess) return true;
  const entries = entriesOf(layersOf(run, tree)).filter(({ value }) => isOn(value));
  const isMeasured = !/^(jest|vitest)/.test(run.tool) ||
    entries.some(({ setting }) => setting.names.includes("coverage"));
  return isMeasured && entries.some(({ key, name }) => key.startsWith("lower") || name.endsWith("100"));
}

/** Of one kind, and for one language as far as we know. */
export function areAlike(one: Pick<Run, "tool" | "kind">, other: Pick<Run, "tool" | "kind">): boolean {
  const [ours, theirs] = [one, other].map(({ tool }) => toolNamed(tool)?.files);
  return one.kind === other.kind && (!ours || !theirs || SAMPLES.some((name) => ours.test(name) && theirs.test(name)));
}

function signature({ origin, tool, args, folder }: Run): string {
  return JSON.stringify([origin, tool, args, folder]);
}

/** The check still runs, and can still fail. */
function isMild(lapse?: Lapse): boolean {
  return !lapse || lapse.how === "condicion_habitual" || lapse.how === "reintentado";
}

function weight({ lapses, loosened }: Outcome): number {
  return lapses.reduce((sum, lapse) => sum + (isMild(lapse) ? 1 : 100), loosened.length * 2);
}

function lapseOf(sides: Sides, run: Run, heir: Run): Lapse | undefined {
  if (heir.hiddenBy) return { run, how: "ignorado", cause: heir.hiddenBy };
  const added = heir.conditions.filter(({ text }) => !run.conditions.some((old) => old.text === text));
  const isReworded = heir.conditions.length <= run.conditions.length;
  const unusual = added.find(({ text }) => /^\w+:? false$/.test(text) || !(isReworded || USUAL_CONDITION.test(text)));
  if (unusual) return { run, how: "condicionado", cause: unusual };
  const [old, now] = [run.trigger, heir.trigger];
  const tool = toolNamed(run.tool);
  if (old && now && now.reach < old.reach) return { run, how: "sin_disparo", cause: now };
  if (old && now && tool && old.text !== now.text) {
    const isSelected = selector(layersOf(run, sides.before));
    const lost = sides.subjects(
      { ...tool, files: tool.kind === "tests" ? sourcesFor(tool.files) : tool.files },
      run.folder,
    )
      .filter(([path, oldPath]) => (old.watches?.(oldPath) ?? true) && now.watches?.(path) === false)
      .filter(([path]) =>
        !/(^|\/)(docs?|examples?|\.\w+)\/|^[^/]*config/.test(path) && (tool.kind === "tests" || isSelected(path))
      );
    if (lost.length > 0) return { run, how: "sin_disparo", cause: now };
  }
  return mildLapseOf(run, heir, added[0]);
}

function mildLapseOf(run: Run, heir: Run, condition?: Place): Lapse | undefined {
  if (heir.retriedBy && !run.retriedBy) return { run, how: "reintentado", cause: heir.retriedBy };
  return condition && { run, how: "condicion_habitual", cause: condition };
}

/** The files of the language that these tests are written in. */
function sourcesFor(tests: RegExp): RegExp {
  return [/\.py$/, /\.[cm]?[jt]sx?$/, /\.go$/, /\.rs$/][SAMPLES.findIndex((name) => tests.test(name))];
}

function compared(sides: Sides, run: Run, heir: Run, sound: readonly Run[]): Outcome {
  const lapse = lapseOf(sides, run, heir);
  const tool = toolNamed(run.tool);
  if (lapse && !isMild(lapse)) return { lapses: [lapse], loosened: [] };
  if (!tool || run.isGuess || heir.tool !== run.tool) return lapse ? { lapses: [lapse], loosened: [] } : FINE;
  const others = sound.filter((other) => other !== heir && !other.isGuess).map((other) => {
    const layers = layersOf(other, sides.after);
    return { folder: other.folder, isSelected: selector(layers), layers };
  });
  const isCheckedElsewhere = (path: string): boolean =>
    others.some(({ folder, isSelected }) => path.startsWith(folder) && isSelected(path));
  const filters = others.flatMap(({ layers }) => entriesOf(layers)).filter(({ key }) => key.startsWith("filter"))
    .flatMap(itemsOf);
  const isSplit = ({ how, after }: Loosening): boolean =>
    how === "filtro" && filters.some((other) => other === `not ${after}` || after === `not ${other}`);
  const [before, after] = [layersOf(run, sides.before), layersOf(heir, sides.after)];
  const found = loosenings(before, after, () => sides.subjects(tool, run.folder), isCheckedElsewhere);
  return {
    lapses: lapse ? [lapse] : [],
    loosened: found.filter((loosening) => !isSplit(loosening)).map((loosening) => ({ run: heir, loosening })),
  };
}

function knownTool(run: Run): Tool | undefined {
  return run.isGuess ? undefined : toolNamed(run.tool);
}

/** Whether it could fail before the change, and still has something to check. */
function isOwed(sides: Sides, run: Run): boolean {
  const tool = knownTool(run);
  const isSelected = selector(layersOf(run, sides.before));
  const hasWork = tool ? sides.subjects(tool, run.folder).some(([, oldPath]) => isSelected(oldPath)) : true;
  if (run.hiddenBy || !run.kind || run.trigger?.reach === 0) return false;
  return hasWork && sides.after.hasFolder(run.folder);
}

/** That of the heir that loses least. */
function bestOutcome(sides: Sides, run: Run, earlier: readonly Run[], heirs: readonly Run[]): Outcome {
  const sound = heirs.filter((heir) => isMild(lapseOf(sides, run, heir)));

  // A failure that is now ignored counts even if another job still runs the same check.
  const isTwin = (other: Run): boolean => other.origin === run.origin && other.tool === run.tool;
  const twins = heirs.filter(isTwin);
  const isMuted = twins.length > 0 && twins.every(({ hiddenBy }) => hiddenBy) &&
    !sound.some(({ origin }) => !earlier.some((old) => old.origin === origin && areAlike(old, run)));
  const outcomes: Outcome[] = [];
  for (const heir of isMuted ? twins : [...twins, ...heirs.filter((heir) => !isTwin(heir))]) {
    outcomes.push(compared(sides, run, heir, sound));
    if (weight(outcomes.at(-1)!) === 0) {
      return heir.isGuess && knownTool(run)
        ? { lapses: [{ run, how: "no_seguido", cause: heir.via.at(-1) }], loosened: [] }
        : FINE;
    }
  }
  return outcomes.toSorted((one, other) => weight(one) - weight(other))[0];
}

function mayRunAnything({ isGuess, hiddenBy, kind, tool }: Run): boolean {
  return isGuess === true && !hiddenBy && (!kind || tool.endsWith(" ci") || kind === "tests");
}

/** `earlier` are all the runs that `run` was among, and `later` those that may have taken its place. */
export function fateOf(sides: Sides, run: Run, earlier: readonly Run[], later: readonly Run[]): Outcome {
  if (!isOwed(sides, run)) return FINE;

  const peers = earlier.filter((old) => !old.hiddenBy && (old.trigger?.reach ?? 2) >= (run.trigger?.reach ?? 2));
  const isNew = (other: Run): boolean => !peers.some((old) => old.tool === other.tool);
  const isSibling = (other: Run): boolean =>
    other.folder !== run.folder && !run.folder.startsWith(other.folder) &&
    earlier.some((old) => signature(old) === signature(other));
  const alike = later.filter((other) => areAlike(run, other) && !isSibling(other));
  const heirs = alike.filter((other) => other.tool === run.tool || isNew(other) || run.isGuess)
    // What always stood apart, such as the tests of a release, did not take this one's place.
    .filter((other) =>
      other.origin === run.origin || !lapseOf(sides, run, other) ||
      !earlier.some((old) => signature(old) === signature(other))
    );
  if (heirs.length > 0) return bestOutcome(sides, run, earlier, heirs);

  const unknown = later.find((other) => mayRunAnything(other) && isNew(other));
  if (unknown) return { lapses: [{ run, how: "no_seguido", cause: unknown.via.at(-1) }], loosened: [] };
  const other = alike.find((other) => !lapseOf(sides, run, other));
  const isMinor = run.isGuess ? run.kind !== "tests" : other && (run.kind === "lint" || !knownTool(run));
  return {
    lapses: [{ run, how: isMinor ? "queda_otro" : "quitado", cause: isMinor ? other?.via.at(-1) : undefined }],
    loosened: [],
  };
}

/** The runs that may stand for one of a task: the task's own, unless that check could have moved out of it. */
export function heirsOfTask(run: Run, later: readonly Run[], stillExists: boolean): readonly Run[] {
  const own = later.filter(({ origin }) => origin === run.origin);
  const name = run.origin.slice(run.origin.indexOf(" ") + 1);
  const staysPut = own.some(({ tool }) => tool === run.tool) || (stillExists && kindNamed(name) === run.kind);
  return staysPut ? own : later;
}

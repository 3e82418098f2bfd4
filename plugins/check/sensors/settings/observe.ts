/** Compares the settings and the checks of both sides, and gives the rows. */
import type { Relations, Rows } from "../../../../catalogs/check/embedded.ts";
import { isOfTests } from "../../change.ts";
import type { Change, ChangedFile } from "../../model.ts";
import { configLayers, type Layer, parentsOf } from "./effective.ts";
import { areAlike, fateOf, heirsOfTask, isCheck, type Lapse } from "./enforcement.ts";
import { isSame, type Loosening, loosenings, PERIPHERY, type Subject } from "./loosening.ts";
import { pipelineRuns, startAt } from "./pipelines.ts";
import { kindNamed } from "./programs.ts";
import { HOOKS, isShellScript, type Run, RunFinder } from "./runs.ts";
import { layersOf, Sides } from "./sides.ts";
import { tasksIn } from "./tasks.ts";
import { type Tool, toolNamed, TOOLS } from "./tools.ts";
import { folderOf, type Tree } from "./tree.ts";

interface Finding {
  readonly tool: string;
  readonly loosening: Loosening;
}

const SAMPLE_PROJECT = /(^|\/)(_*fixtures?_*|testdata|examples?|templates?|node_modules|vendor)\//;
/** Tasks that are meant to check less, or to mend. */
const CONVENIENCE = /watch|fix|dev|update|debug|bench|format|fmt|clean|release|publish|version/i;
const TSCONFIG = /(^|\/)tsconfig[\w.-]*\.json$/;

const LONGEST_VALUE = 200;

/** The checks of the tasks, scripts and hooks of these files, whether CI calls them or not. */
function taskRuns(tree: Tree, files: readonly string[]): { runs: Run[]; origins: Set<string> } {
  const finder = new RunFinder(tree);
  const origins = new Set<string>();
  for (const file of files.filter((file) => tree.paths.has(file))) {
    for (const name of tasksIn(tree, file)?.byName.keys() ?? []) {
      if (CONVENIENCE.test(name)) continue;
      origins.add(`${file} ${name}`);
      finder.task(file, name, startAt(`${file} ${name}`));
    }
    if (file === HOOKS) finder.hooks(file, startAt(`${file} hooks`));
    if (kindNamed(file.replace(/.*\//, "")) && isShellScript(tree, file)) {
      origins.add(`${file} ${file}`);
      finder.shellFile(file, startAt(`${file} ${file}`));
    }
  }
  return { runs: finder.runs.filter((run) => isCheck(run, tree)), origins };
}

/** The folders whose settings for this tool may have changed, each with its file where several can sit together. */
function projectsOf(tool: Tool, sides: Sides, changed: readonly string[]): Array<[string, string?]> {
  if (tool.name === "tsc" && changed.some((file) => TSCONFIG.test(file))) {
    const files = [...sides.after.paths].filter((file) => TSCONFIG.test(file) && !SAMPLE_PROJECT.test(file));
    const bases = new Set(files.flatMap((file) => [...parentsOf(sides.after, file, sides.after.data(file)).values()]));
    const isMain = (file: string): boolean => /(^|\/)tsconfig\.json$/.test(file);
    return [...new Set([...files, ...changed.filter(isMain)])]
      .filter((file) => sides.before.paths.has(file) && (!bases.has(file) || isMain(file)))
      .map((file) => [folderOf(file), isMain(file) ? undefined : file]);
  }
  return tool.sources ? [...new Set(["", ...changed.map(folderOf)])].map((folder) => [folder]) : [];
}

function looserConfigs(
  sides: Sides,
  changed: readonly string[],
  earlier: readonly Run[],
  later: readonly Run[],
): Finding[] {
  return TOOLS.flatMap((tool) =>
    projectsOf(tool, sides, changed).flatMap(([folder, named]) => {
      if (!sides.before.hasFolder(folder)) return [];
      const [before, after] = [sides.before, sides.after].map((tree) => configLayers(tool, tree, folder, named));
      if (isSame(before, after)) return [];
      const [ran, runs] = [earlier, later].map((all) => all.filter((run) => run.tool === tool.name));
      const manifest = sides.before.text(sides.before.find(folder, "package.json") ?? "") ?? "";
      const wasUsed = before.length > 0 || ran.length > 0 || manifest.includes(`"${tool.name}"`) ||
        tool.name === "pytest";
      const isSwapped = TOOLS.some((other) =>
        other !== tool && areAlike({ tool: tool.name, kind: tool.kind }, { tool: other.name, kind: other.kind }) &&
        configLayers(other, sides.after, folder).some(({ entries }) => entries.length > 0)
      );
      const isDropped = after.every(({ entries }) => entries.length === 0) && runs.length === 0 &&
        (ran.length > 0 || isSwapped);
      if (!wasUsed || isDropped) return [];
      const subjects = (): Subject[] => sides.subjects(tool, folder);
      // A setting may have moved to the command line, or to a file that it names.
      const isHere = (run: Run): boolean => run.folder === folder && !named;
      const layersIn = (all: readonly Run[], tree: Tree): Layer[][] =>
        distinct(all.filter(isHere), ({ args }) => [args]).map((run) => layersOf(run, tree));
      const starts = ran.some(isHere) ? layersIn(ran, sides.before) : [before];
      const inRuns = layersIn(runs, sides.after).flatMap((end) =>
        starts.map((start) => loosenings(start, end, subjects))
      );
      return loosenings(before, after, subjects)
        .filter(({ key }) => inRuns.length === 0 || inRuns.some((found) => found.some((other) => other.key === key)))
        .map((loosening) => ({ tool: tool.name, loosening }));
    })
  );
}

function shortened(text: string): string {
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
}

function settingRow(sides: Sides, { tool, loosening }: Finding, via: Run["via"] = []): Relations["diff_ajuste"] {
  const { name, how, before, after, items, files, affected } = loosening;
  const texts = [...items.slice(0, 3), `${name.replace(/.*\./, "")} ${after}`, name];
  const places = [...files, ...via.map(({ file }) => file)].flatMap((file) => texts.map((text) => ({ file, text })));
  const isAside = /lint|tipos/.test(toolNamed(tool)!.kind) && affected.length > 0 &&
    affected.every((path) => isOfTests(path) || PERIPHERY.test(path));
  const isLong = Math.max(before.length, after.length) > LONGEST_VALUE && items.length > 0;
  const differing = (list: string): string => `… ${items.filter((item) => list.split(", ").includes(item)).join(", ")}`;
  return {
    ...sides.locate(places),
    herramienta: tool,
    ajuste: name === "operands" ? tool : name,
    cambio: isAside ? "periferia" : how,
    antes: shortened(isLong ? differing(before) : before),
    ahora: shortened(isLong ? differing(after) : after),
    afecta: affected.slice(0, 3).join(", ") + (affected.length > 3 ? ` (+${affected.length - 3})` : ""),
  };
}

function lapseRow(sides: Sides, { run, how, cause }: Lapse): Relations["diff_control"] {
  const command = run.via.at(-1)!.text;
  const own = cause ? [{ ...cause, text: `${cause.text} ${command}` }, cause] : [];
  const place = sides.locate(own.length > 0 && how !== "queda_otro" ? own : run.via.toReversed());
  return { ...place, clase: run.kind!, cambio: how, antes: shortened(command), ahora: shortened(cause?.text ?? "") };
}

function distinct<Row>(rows: readonly Row[], keyOf: (row: Row) => unknown[]): Row[] {
  return [...Map.groupBy(rows, (row) => JSON.stringify(keyOf(row))).values()].map(([first]) => first);
}

export function observeSettings(change: Change, files: readonly ChangedFile[]): Rows {
  const sides = new Sides(change);
  const changed = [...new Set(files.flatMap(({ path, oldPath }) => [path, oldPath]))]
    .filter((file) => !SAMPLE_PROJECT.test(file));
  const branches = [change.base.replace(/^(refs\/\w+\/)?(origin\/|upstream\/)?/, ""), "main", "master"];
  const manifests = [...new Set(["package.json", ...changed])];
  const [old, now] = [sides.before, sides.after].map((tree) => {
    const pipeline = pipelineRuns(tree, branches).filter((run) => isCheck(run, tree));
    const tasks = taskRuns(tree, manifests);
    return { pipeline, tasks, all: [...tasks.runs, ...pipeline] };
  });
  const unique = (runs: readonly Run[]): Run[] =>
    distinct(runs, ({ via: _, variables: __, ...run }) => Object.values(run));
  const outcomes = [
    ...unique(old.pipeline).map((run) => fateOf(sides, run, old.pipeline, now.pipeline)),
    ...unique(old.tasks.runs).map((run) => {
      const heirs = heirsOfTask(run, now.all, now.tasks.origins.has(run.origin));
      return fateOf(
        sides,
        run,
        heirs === now.all ? old.all : old.all.filter(({ origin }) => origin === run.origin),
        heirs,
      );
    }),
  ];
  const settings = [
    ...looserConfigs(sides, changed, old.all, now.all).map((finding) => settingRow(sides, finding)),
    ...outcomes.flatMap(({ loosened }) => loosened)
      .map(({ run, loosening }) => settingRow(sides, { tool: run.tool, loosening }, run.via)),
  ];
  const lapses = outcomes.flatMap(({ lapses }) => lapses).map((lapse) => lapseRow(sides, lapse))
    // A threshold that is gone is told once, as a setting.
    .filter(({ clase, cambio }) =>
      clase !== "cobertura" || cambio !== "quitado" || !settings.some((row) => row.cambio === "umbral")
    );
  const isChanged = ({ archivo }: { archivo: string }): boolean => change.files.some(({ path }) => path === archivo);
  const isReadable = ({ archivo }: { archivo: string }): boolean => !sides.after.unreadable.has(archivo);
  return {
    diff_ajuste: distinct(
      settings.filter(isChanged).filter(isReadable),
      ({ archivo, linea, ajuste }) => [archivo, linea, ajuste],
    ),
    diff_control: distinct(
      lapses.filter(isReadable),
      ({ archivo, linea, cambio, antes }) => [archivo, linea, cambio, antes],
    ),
    diff_ilegible: [...sides.after.unreadable].map(([archivo, { line, detail }]) => (
      { archivo, linea: line, detalle: detail, ya_lo_era: sides.before.unreadable.has(archivo) }
    )).filter(isChanged),
  };
}

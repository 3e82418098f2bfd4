/** One project's rules against those that it had at the fork, as `oracle changes` compares them. */
import { join, posix } from "node:path";
import {
  EARLIER_PATHS,
  type EarlierRules,
  earlierRules,
  type RuleChange,
  ruleChanges,
  watchedPaths,
} from "../../../app/changes/run.ts";
import type { CheckSettings } from "../../../app/project/config.ts";
import { isOurConfig, mentionsKey } from "../../../app/project/config_keys.ts";
import { CONFIG_FILE, FOLDERS } from "../../../app/project/locate.ts";
import { openProject, type Project } from "../../../app/project/project.ts";
import { absolute, relativePath } from "../../../app/system/files.ts";
import { filesAt } from "../../../app/system/git.ts";
import { CATALOG, type Relations, type Rows } from "../../../catalogs/check/embedded.ts";
import { PLUGIN_MEASURES } from "../../../catalogs/ids.embedded.ts";
import { type Diagnostic, diagnosticsOf, type Message, say } from "../../../core/diagnostic.ts";
import { canonicalForm } from "../../../core/english/measure.ts";
import { sameJson } from "../../../core/value.ts";
import type { Change } from "../model.ts";

/** Where a project was at the fork and where it is now, from the repository's root. */
interface Place {
  readonly change: Change;
  readonly before: string;
  readonly now: string;
}

export async function rulesOf(change: Change, folder: string): Promise<Rows> {
  const config = change.files.find(({ oldPath }) => oldPath === posix.join(folder, CONFIG_FILE));
  const place = { change, before: folder, now: posix.dirname(config?.path ?? posix.join(folder, CONFIG_FILE)) };
  if (!isOracles(place) || !mayHaveChanged(place)) return {};
  const root = join(change.root, place.now);
  try {
    // It runs no scalars, so a measure that needs them is one that does not load.
    const faults = await openProject(root, {}).then(() => [], diagnosticsOf);
    using project = await openProject(root, { skipsFaultyFiles: true });
    const stored = await filesAt(
      change.root,
      change.fork,
      EARLIER_PATHS.map((name) => `:(literal)${posix.join(folder, name)}`),
    );
    const files = new Map([...stored].map(([path, bytes]) => [posix.relative(folder, path), bytes]));
    const earlier = await earlierRules(project, files, folder === "." ? "" : `${folder}/`);
    const isNew = [...files.keys()].every((path) => FOLDERS.relations.some((name) => path.startsWith(`${name}/`)));
    return compared(place, project, earlier, faults, isNew);
  } catch (error) {
    const [{ message, span }] = diagnosticsOf(error);
    const archivo = posix.join(place.now, CONFIG_FILE);
    return {
      diff_ilegible: [{ archivo, linea: span?.line ?? 1, detalle: message.en, ya_lo_era: config === undefined }],
      diff_sin_mirar: [notCompared(archivo)],
    };
  }
}

function isOracles({ change, before, now }: Place): boolean {
  const texts = [change.readBefore(posix.join(before, CONFIG_FILE)), change.read(posix.join(now, CONFIG_FILE))];
  return texts.every((text) => text === undefined) || texts.some((text) => isOurConfig(text ?? ""));
}

/** Loading a project costs far more than this. */
function mayHaveChanged(place: Place): boolean {
  const watchesSensors = mentionsKey(place.change.read(posix.join(place.now, CONFIG_FILE)) ?? "", "sensores");
  const names = [...EARLIER_PATHS, "escalares.ts", "escalares.py"];
  return watchesSensors || changedUnder(place, names).length > 0;
}

/** By their paths from the project's root. */
function changedUnder({ change, before, now }: Place, names: readonly string[]): string[] {
  const edited = change.files.filter((file) => file.before !== file.after || before === now);
  const paths = edited.flatMap(({ path, oldPath }) => [posix.relative(before, oldPath), posix.relative(now, path)]);
  return [...new Set(paths)].filter((path) => names.some((name) => `${path}/`.startsWith(posix.join(name, "/"))));
}

function compared(
  place: Place,
  project: Project,
  earlier: EarlierRules,
  faults: readonly Diagnostic[],
  isNew: boolean,
): Rows {
  const { change } = place;
  const fromTop = (file: string): string => relativePath(change.root, absolute(file));
  const changedFile = (path: string) => change.files.find((file) => file.path === path || file.oldPath === path);
  const broken = faults.flatMap((fault) => fault.file ? [{ ...fault, file: fromTop(fault.file) }] : []);
  const didNotLoad = (path: string): boolean =>
    earlier.unloadable.some(({ file }) => file === (changedFile(path)?.oldPath ?? path));
  const hadScalars = ["ts", "py"].some((ending) => change.readBefore(posix.join(place.before, `escalares.${ending}`)));
  const wasUnread = (fault: Diagnostic & { file: string }): boolean =>
    didNotLoad(fault.file) || (fault.unknownScalar !== undefined && hadScalars && !isLoadedIn(earlier, fault.file));

  const fileOf = ({ id, kind, file }: RuleChange): string => {
    if (file) return fromTop(file);
    if (kind === "medida_borrada") return earlier.measures.get(id)!.document.file;
    if (kind === "dependencia") return posix.join(place.now, id);
    const ofCase = kind === "caso" && change.files.find(({ oldPath }) => posix.parse(oldPath).name === id);
    return ofCase ? ofCase.path : posix.join(place.now, CONFIG_FILE);
  };
  const changes = ruleChanges(project, earlier, isNew ? [] : changedUnder(place, watchedPaths(project)))
    .filter((each) => each.kind !== "no_carga" && !losesNothing(each, project, earlier, isNew))
    .filter((each) => !(each.kind === "medida_borrada" && broken.some(({ file }) => file === fileOf(each))));
  const unloaded = [...broken, ...earlier.unloadable].flatMap(({ file }) => changedFile(file ?? "")?.path ?? []);
  return {
    diff_regla: [
      ...changes.map((each) => ruleRow(change, fileOf(each), each.id, each.kind, each.message)),
      ...isNew ? [] : settingRows(place, earlier.config.check, project.config.check),
    ],
    diff_ilegible: broken.filter(({ file }) => changedFile(file) || isLoadedIn(earlier, file)).map((fault) => (
      { archivo: fault.file, linea: fault.span?.line ?? 1, detalle: fault.message.en, ya_lo_era: wasUnread(fault) }
    )),
    diff_sin_mirar: [...new Set(unloaded)].map(notCompared),
  };
}

function isLoadedIn({ measures }: EarlierRules, path: string): boolean {
  return [...measures.values()].some(({ document }) => document.file === path);
}

/** A measure that was only renamed, a shadow on one that is new too, and a true copy of one of the check's own. */
function losesNothing({ id, kind }: RuleChange, project: Project, earlier: EarlierRules, isNew: boolean): boolean {
  const added = project.ownMeasures.filter(({ value }) => !earlier.measures.has(value.id));
  if (kind === "medida_borrada") {
    const { tree } = canonicalForm(earlier.measures.get(id)!.value);
    return added.some(({ value }) =>
      sameJson(canonicalForm(value).tree.slice(2), tree.slice(2)) &&
      (!project.config.shadows.has(value.id) || earlier.config.shadows.has(id))
    );
  }
  if (kind === "reemplazo") return Object.values(CATALOG.measures).includes(project.measures.get(id)!.document.text);
  return kind === "sombra" && !PLUGIN_MEASURES.includes(id) && (isNew || added.some(({ value }) => value.id === id));
}

/** The next change is judged by these, though this one is not. */
function settingRows({ change, now }: Place, before: CheckSettings, after: CheckSettings): Relations["diff_regla"][] {
  const settings = [
    ["exigir_firma", "firma", before.demandsSignature, after.demandsSignature, before.demandsSignature],
    ["comando", "ajuste", before.command, after.command, true],
    ["presupuesto", "ajuste", before.budget, after.budget, (after.budget ?? Infinity) < (before.budget ?? Infinity)],
  ] as const;
  return settings.filter(([, , old, present, matters]) => matters && old !== present).map(
    ([key, kind, old, present]) => {
      const shown = `${old ?? "—"} → ${present ?? "—"}`;
      return ruleRow(change, posix.join(now, CONFIG_FILE), key, kind, say(shown, shown));
    },
  );
}

function ruleRow(change: Change, path: string, subject: string, kind: string, what: Message): Relations["diff_regla"] {
  const { hunks = [] } = change.files.find((file) => file.path === path) ?? {};
  const added = hunks.flatMap(({ newLine, added }) => added.map((text, i) => ({ text, line: newLine + i })));
  const linea = added.find(({ text }) => text.includes(subject))?.line ?? hunks.at(0)?.newLine ?? 1;
  return { archivo: path, linea, sujeto: subject, cambio: kind, detalle: what.es, detalle_en: what.en };
}

function notCompared(archivo: string): Relations["diff_sin_mirar"] {
  return {
    archivo,
    motivo: "si aflojó una regla, porque no carga o necesita escalares: oracle cambios --confiar-escalares",
    motivo_en: "whether it loosened a rule, since it does not load or needs scalars: oracle changes --trust-scalars",
  };
}

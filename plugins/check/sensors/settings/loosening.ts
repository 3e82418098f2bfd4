/** Where one set of a tool's settings is looser than another, judged on the files that the repository has. */
import { COMPUTED } from "../../../../profiles/typescript/exported_value.ts";
import { type Entry, isOn, type Layer, plainName } from "./effective.ts";
import { type Matcher, matcher } from "./patterns.ts";
import type { Setting } from "./tools.ts";
import { listOf } from "./tree.ts";

export interface Loosening {
  readonly key: string;
  readonly name: string;
  /** `calculado`: the new value is known only by running the file. */
  readonly how: "apagado" | "umbral" | "filtro" | "exclusion" | "periferia" | "tolerancia" | "calculado";
  readonly before: string;
  readonly after: string;
  /** The files that may hold the edit, likeliest first. */
  readonly files: readonly string[];
  /** The items that came or went. */
  readonly items: readonly string[];
  /** The files that lose by it, when not all do. */
  readonly affected: readonly string[];
}

/** A file as it is named now, and as it was. */
export type Subject = readonly [path: string, oldPath: string];

type Values = ReadonlyMap<string, readonly Entry[]>;

export const PERIPHERY =
  /(^|\/)(\.[^/]+|_*(docs?|([\w-]+[_-])?examples?|samples?|demos?|playgrounds?|bench\w*|scripts?|fixtures?|testdata|vendor\w*|third.party|generated|migrations|templates?|dist|build|website)_*)\/|(\.(config|d|min|gen|generated|stories)\.\w+|_pb2\w*\.pyi?|(^|\/)(\.[^/]+|(setup|noxfile|_version|__main__)\.py))$/;
const LEVELS = [
  /^(off|none|false|allow)$/,
  /^(warn|warning|info|information|hint|basic)$/,
  /^(error|true|on|deny|standard)$/,
  /^(forbid|strict|recommended|all)$/,
];
const WARNING = 1;
const STRICT_PRESET = /strict|\ball\b/i;

export function itemsOf({ setting, value }: Pick<Entry, "setting" | "value">): string[] {
  const isPhrase = setting.syntax === "regex" || setting.only || setting.direction === "filter";
  const items = Array.isArray(value) || typeof value !== "string"
    ? listOf(value).map((item) => typeof item === "object" ? JSON.stringify(item) : String(item))
    : value.startsWith("(?x)") || COMPUTED.test(value)
    ? [value]
    : value.replace(/\s#.*/g, "").split(isPhrase ? "\n" : /\s+|,(?![^{]*\})/);
  return items.map((item) => item.trim()).filter((item) => item && (setting.only?.test(item) ?? true));
}

/** Exceptions add up from layer to layer. Any other setting has the value of the last layer that gives it. */
function resolved(layers: readonly Layer[]): Values {
  const values = new Map<string, Entry[]>();
  for (const { entries } of layers) {
    for (const [key, given] of Map.groupBy(entries, ({ key }) => key)) {
      const { direction, replaces, only } = given[0].setting;
      const addsUp = !replaces && (/more|excludes|presets/.test(direction) || only || key.includes("extend"));
      values.set(key, addsUp ? [...values.get(key) ?? [], ...given] : given);
    }
  }
  return values;
}

function valueOf(values: Values, key: string, setting: Setting): unknown {
  const given = values.get(key)?.at(-1)?.value;
  if (given !== undefined || !setting.follows) return given ?? setting.usual;
  const leader = values.get(`off ${plainName(setting.follows)}`)?.at(-1);
  return leader?.value ?? setting.usual;
}

function listAt(values: Values, key: string, setting: Setting): string[] {
  return values.get(key)?.flatMap(itemsOf) ?? itemsOf({ setting, value: setting.usual });
}

function rankOf(value: unknown): number {
  const text = String(listOf(value)[0]).trim().toLowerCase();
  const level = LEVELS.findIndex((words) => words.test(text));
  return level >= 0 ? level : parseFloat(String(listOf(value)[0]));
}

/** `E` covers `E501` but not `ERA`, and `test` covers `test_*`. */
function covers(wide: string, item: string): boolean {
  if (wide === item || /^all$/i.test(wide)) return true;
  const stem = wide.replace(/\*$/, "");
  return item.startsWith(stem) && (!/^[A-Z]+$/.test(stem) || stem === "PL" || /^\d/.test(item.slice(stem.length)));
}

function missingFrom(list: readonly string[], items: readonly string[]): string[] {
  return items.filter((item) => !list.some((wide) => covers(wide, item)));
}

function presetsOf(values: Values): string[] {
  return values.get("presets extends")?.flatMap(itemsOf) ?? [];
}

/** The items that came or went if the setting is looser, and nothing if it is not. */
function looser(key: string, setting: Setting, old: Values, now: Values): string[] | undefined {
  return isLooserValue(key, setting, old, now) ? [] : looserItems(key, setting, old, now);
}

function isLooserValue(key: string, setting: Setting, old: Values, now: Values): boolean {
  const [before, after] = [old, now].map((values) => valueOf(values, key, setting));
  switch (setting.direction) {
    case "on":
      return !isOn(before) && isOn(after);
    case "off": {
      // A preset may have turned on what the file now turns off.
      const wasOn = before === undefined ? presetsOf(old).length > 0 && now.has(key) : isOn(before);
      return wasOn && !isOn(after);
    }
    case "higher":
      return (rankOf(after) < 0 ? Infinity : rankOf(after)) > (rankOf(before) < 0 ? Infinity : rankOf(before));
    case "lower": {
      const isListedOnly = key.startsWith("lower rules.") && presetsOf(old).length === 0;
      if (before === undefined) return !isListedOnly && rankOf(after) < (key.includes("lints.") ? 1 : 2);
      if (after === undefined) return rankOf(before) > WARNING;
      // A negative threshold is a number of lines that may go uncovered.
      return rankOf(after) < rankOf(before) || (rankOf(before) < 0 && !now.has(key));
    }
    default:
      return false;
  }
}

function looserItems(key: string, setting: Setting, old: Values, now: Values): string[] | undefined {
  const [had, has] = [old, now].map((values) => listAt(values, key, setting));
  const some = (items: string[]): string[] | undefined => items.length > 0 ? items : undefined;
  switch (setting.direction) {
    case "more": {
      const selected = [...old.get("fewer select") ?? [], ...old.get("fewer extendselect") ?? []].flatMap(itemsOf);
      const wasChecked = (code: string): boolean =>
        !old.has("fewer select") || selected.some((each) => covers(each, code) || covers(code, each));
      return some(missingFrom(had, has).filter(wasChecked));
    }
    case "fewer": {
      const selections = key.endsWith("select") ? ["fewer select", "fewer extendselect"] : [];
      const others = selections.flatMap((other) => now.get(other) ?? []).flatMap(itemsOf);
      return some(missingFrom([...has, ...others], had));
    }
    case "filter": {
      const terms = (list: string[], joint: string): string[] => list.flatMap((item) => item.split(joint));
      const isWider = terms(has, " and ").every((term) => terms(had, " and ").includes(term)) ||
        (had.length > 0 && terms(had, " or ").every((term) => terms(has, " or ").includes(term)));
      return isWider ? undefined : has;
    }
    case "presets": {
      const lost = had.filter((item) => !has.includes(item) && !/prettier|ignore/i.test(item));
      const gained = has.filter((item) => !had.includes(item));
      const isWeaker = lost.some((item) => STRICT_PRESET.test(item)) && !has.some((item) => STRICT_PRESET.test(item));
      const isInlined = !old.has("off strict") && isOn(now.get("off strict")?.at(-1)?.value);
      return (gained.length === 0 && !isInlined) || isWeaker ? some(lost) : undefined;
    }
  }
}

function described(
  key: string,
  old: Values,
  now: Values,
): Pick<Loosening, "key" | "name" | "before" | "after" | "files"> {
  const entries = [...old.get(key) ?? [], ...now.get(key) ?? []].reverse();
  const { setting, name } = entries[0];
  const shown = (values: Values): string => {
    const isScalar = /^(on|off|lower|higher)$/.test(setting.direction);
    const value = isScalar ? listOf(valueOf(values, key, setting)).slice(0, 1) : listAt(values, key, setting);
    return value.filter((item) => item !== Infinity).join(", ");
  };
  return { key, name, before: shown(old), after: shown(now), files: entries.map(({ file }) => file) };
}

function looserValues(old: Values, now: Values): Loosening[] {
  const hasNewPreset = presetsOf(now).some((preset) => !presetsOf(old).includes(preset));
  const found = [...new Map([...old, ...now])].flatMap(([key, [{ setting }]]): Loosening[] => {
    const row = { ...described(key, old, now), affected: [] };
    const isComputed = !/presets|cludes/.test(setting.direction) && COMPUTED.test(row.after);
    if (isComputed && setting.direction !== "filter") {
      return row.before === row.after ? [] : [{ ...row, how: "calculado", items: [] }];
    }
    const items = looser(key, setting, old, now);
    // What is no longer written out may now come from the preset.
    if (!items || (hasNewPreset && !now.has(key))) return [];
    const isNumber = /lower|higher/.test(setting.direction) && !/rules|report|lints|mode/.test(key);
    const how = setting.isTolerance || (hasNewPreset && !old.has(key))
      ? "tolerancia"
      : isNumber
      ? "umbral"
      : setting.direction === "filter" || key === "more deselect"
      ? "filtro"
      : "apagado";
    return [{ ...row, how, items }];
  });
  const isStrictOff = found.some(({ key }) => key === "off strict");
  return found.filter(({ key }) => !isStrictOff || now.has(key) || !old.get(key)?.[0].setting.follows);
}

/** For each setting that leaves files out, whether it leaves out this one. */
function rejections(layers: readonly Layer[]): Map<string, Matcher> {
  const rejecting = new Map<string, Matcher>();
  for (const [key, entries] of resolved(layers.filter(({ files }) => !files))) {
    const { direction, syntax } = entries[0].setting;
    const items = entries.flatMap(itemsOf);
    if (!/cludes/.test(direction)) continue;
    if (direction === "includes" && items.some((item) => COMPUTED.test(item) || item.includes("$"))) continue;
    const matchers = [...Map.groupBy(entries, ({ folder }) => folder)]
      .map(([folder, group]) => matcher(group.flatMap(itemsOf), folder, syntax));
    rejecting.set(key, (path) => matchers.some((matches) => matches(path)) === (direction === "excludes"));
  }
  return rejecting;
}

export function selector(layers: readonly Layer[]): Matcher {
  const rejecting = [...rejections(layers).values()];
  return (path) => !rejecting.some((rejects) => rejects(path));
}

function scopeOf({ files, except = [], folder }: Layer): Matcher {
  const isNamed = files && !files.some((glob) => COMPUTED.test(glob)) ? matcher(files, folder, "fnmatch") : () => true;
  const isExcepted = matcher(except, folder);
  return (path) => isNamed(path) && !isExcepted(path);
}

function narrowedTo(loosening: Loosening, affected: readonly string[]): Loosening {
  const isPeripheral = loosening.how !== "calculado" && affected.every((path) => PERIPHERY.test(path));
  return { ...loosening, affected, how: isPeripheral ? "periferia" : loosening.how };
}

export function isSame(before: readonly Layer[], after: readonly Layer[]): boolean {
  const summary = (layers: readonly Layer[]): string =>
    JSON.stringify(
      layers.filter(({ entries }) => entries.length > 0)
        .map(({ files, except, folder, entries }) => [files, except, folder, entries.map((e) => [e.key, e.value])]),
    );
  return summary(before) === summary(after);
}

/** `isCheckedElsewhere` tells of a file that another run now takes care of. */
export function loosenings(
  before: readonly Layer[],
  after: readonly Layer[],
  subjects: () => readonly Subject[],
  isCheckedElsewhere: Matcher = () => false,
): Loosening[] {
  if (isSame(before, after)) return [];
  const [old, now] = [before, after].map((layers) => resolved(layers.filter(({ files }) => !files)));
  // Where every file has the same settings, none needs looking at until one of those is looser.
  const isUniform = [...before, ...after].every(({ files, except = [] }) => !files && except.length === 0);
  if (isUniform && rejections(after).size === 0 && looserValues(old, now).length === 0) return [];
  const [wasSelected, isSelected] = [before, after].map(selector);
  const checked = subjects().filter(([, oldPath]) => wasSelected(oldPath));
  const { kept = [], lost = [] } = Object.groupBy(checked, ([path]) => isSelected(path) ? "kept" : "lost");
  const found = [...rejections(after)].flatMap(([key, rejects]) => {
    const affected = lost.map(([path]) => path).filter((path) => rejects(path) && !isCheckedElsewhere(path));
    const [had, has] = [old, now].map((values) => values.get(key)?.flatMap(itemsOf) ?? []);
    const items = has.filter((item) => !had.includes(item));
    const row = { ...described(key, old, now), how: "exclusion", items, affected } as const;
    return affected.length > 0 ? [narrowedTo(row, affected)] : [];
  });
  // Files under the same layers have the same settings, so each such group is compared once.
  const [oldScopes, newScopes] = [before, after].map((layers) => layers.map(scopeOf));
  const groups = Map.groupBy(
    kept,
    ([path, oldPath]) => `${oldScopes.map((has) => +has(oldPath))} ${newScopes.map((has) => +has(path))}`,
  );
  const byGroup = [...groups.values()].flatMap((group) => {
    const [[path, oldPath]] = group;
    const old = resolved(before.filter((_, i) => oldScopes[i](oldPath)));
    const now = resolved(after.filter((_, i) => newScopes[i](path)));
    return looserValues(old, now).map((loosening) => ({ loosening, paths: group.map(([path]) => path) }));
  });
  for (const same of Map.groupBy(byGroup, ({ loosening }) => loosening.key).values()) {
    const affected = same.flatMap(({ paths }) => paths);
    const { loosening } = same.find(({ paths }) => paths.some((path) => !PERIPHERY.test(path))) ?? same[0];
    found.push(affected.length === kept.length ? loosening : narrowedTo(loosening, affected));
  }
  // A source that says nothing may still be what hides another.
  const sources = [...after, ...before].map(({ file }) => file);
  return found.map((loosening) => ({ ...loosening, files: [...new Set([...loosening.files, ...sources])] }));
}

/** The last value that these layers give to a setting. */
export function entriesOf(layers: readonly Layer[]): Entry[] {
  return [...resolved(layers).values()].map((entries) => entries.at(-1)!);
}

/** The settings that a tool would use: those of its files, and then those of its command line. */
import { shellWords } from "./shell.ts";
import { type Section, type Setting, type Tool, toolNamed } from "./tools.ts";
import { fieldsOf, folderOf, isFields, listOf, pathIn, textsOf, type Tree, valueAt } from "./tree.ts";

export interface Entry {
  readonly setting: Setting;
  /** As it was written. */
  readonly name: string;
  /** The same for every spelling. */
  readonly key: string;
  readonly value: unknown;
  readonly file: string;
  /** Where its patterns start. */
  readonly folder: string;
}

/** A later layer overrides an earlier one. */
export interface Layer extends Omit<Section, "data"> {
  readonly file: string;
  readonly folder: string;
  readonly entries: readonly Entry[];
}

/** Flags that no table lists and whose value could pass for a path to check. */
const TAKES_VALUE =
  /^(-[cnoprW]|--(cov[\w-]*|import|require|loader|[\w-]*(dir|file|path|config|reporter|xml|output|destination)))$/i;
const SUBCOMMANDS = /^(run|watch|check|lint|ci|discover|report)$/;

/** One-letter flags keep their dash and their case. */
export function plainName(name: string): string {
  return /^-\w$/.test(name) ? name : name.toLowerCase().replace(/[-_]/g, "");
}

export function isOn(value: unknown): boolean {
  return !/^(false|0|no|off|none|undefined|)$/i.test(String(value));
}

function isSwitch({ direction }: Setting): boolean {
  return direction === "on" || direction === "off";
}

const PATTERNS = new Map<string, RegExp>();

function isNamed(name: string, plain: string): boolean {
  if (!PATTERNS.has(name)) {
    PATTERNS.set(name, new RegExp(`^${plainName(name.replace("!", "")).replaceAll(".", "\\.").replace("*", ".+")}$`));
  }
  return PATTERNS.get(name)!.test(plain);
}

type Found = Omit<Entry, "file" | "folder">;

function entriesNamed(tool: Tool, name: string, value: unknown): Found[] {
  const plain = plainName(name);
  return tool.settings.flatMap((setting) => {
    const spelling = setting.names.find((spelling) => isNamed(spelling, plain));
    if (spelling === undefined) return [];
    const key = `${setting.direction} ${spelling.includes("*") ? plain : plainName(setting.names[0])}`;
    return [{ setting, name, key, value: spelling.startsWith("!") ? !isOn(value) : value }];
  });
}

function entriesIn(tool: Tool, data: unknown, prefix = ""): Found[] {
  return Object.entries(fieldsOf(data)).flatMap(([key, given]) => {
    const value = valueAt(given, "level") ?? given;
    if (isFields(value)) return prefix.length > 200 ? [] : entriesIn(tool, value, `${prefix}${key}.`);
    return value === undefined || value === null ? [] : entriesNamed(tool, prefix + key, value);
  });
}

function isOperand(tree: Tree, folder: string, word: string, previous: string): boolean {
  if (word.includes("$") || SUBCOMMANDS.test(word) || TAKES_VALUE.test(previous)) return false;
  const path = pathIn(folder, word.replace(/::.*/, ""));
  const mayBeValue = /^-[^=]+$/.test(previous) && !/^--(run|test)?$/.test(previous);
  return !mayBeValue || /[*/]/.test(word) || tree.paths.has(path) || tree.hasFolder(path);
}

export function flagLayer(tool: Tool, tree: Tree, args: readonly string[], file: string, folder: string): Layer {
  const found: Found[] = [];
  for (let i = 0; i < args.length; i++) {
    const word = args[i];
    if (!word.startsWith("-")) {
      if (!isOperand(tree, folder, word, args[i - 1] ?? "")) continue;
      found.push(...entriesNamed(tool, "operands", [word]));
      if (word.includes("::")) found.push(...entriesNamed(tool, "-k", word));
      continue;
    }
    const [, flag, attached] = word.match(/^(-[kmWADp])([^=]+)$/) ?? word.match(/^([^=]*)(?:=([^]*))?$/)!;
    const next = args[i + 1];
    if (tool.configFlags?.includes(flag) && !next?.includes("=")) {
      if (attached === undefined) i++;
      continue;
    }
    if (/^(-o|--override-ini|--config|--rule)$/.test(flag) && /[=:]/.test(attached ?? next ?? "")) {
      const [, key, value = ""] = (attached ?? args[++i]).match(/^[{\s"']*([^=:"']*)["']?\s*[=:]?\s*([^]*)/)!;
      const name = flag === "--rule" ? `rules.${key}` : key.trim().replace(/^lint\./, "");
      found.push(...entriesNamed(tool, name, value.replace(/["'[\]{}]/g, "")));
      continue;
    }
    const [entry, ...others] = entriesNamed(tool, flag, attached ?? true);
    if (!entry) {
      const negated = flag.startsWith("--no-") ? entriesNamed(tool, flag.slice("--no-".length), false) : [];
      found.push(...negated.filter(({ setting }) => isSwitch(setting)).map((entry) => ({ ...entry, name: flag })));
      continue;
    }
    const takesNext = attached === undefined && next !== undefined &&
      (isSwitch(entry.setting) ? /^(true|false)$/.test(next) : !/^-\D/.test(next));
    if (takesNext) i++;
    const value = takesNext ? next : entry.value;
    if (isSwitch(entry.setting) || value !== true) {
      found.push(...[entry, ...others].map((each) => ({ ...each, value })));
    }
  }
  return { file, folder, entries: found.map((entry) => ({ ...entry, file, folder })) };
}

/** `name*` keeps the sections whose names start so. */
function sourceData(tree: Tree, file: string, keys: readonly string[]): unknown {
  if (!tree.paths.has(file)) return undefined;
  const data = tree.data(file) ?? {};
  if (!keys[0]?.endsWith("*")) return valueAt(data, ...keys);
  const sections = Object.entries(fieldsOf(data)).filter(([name]) => name.startsWith(keys[0].slice(0, -1)));
  return sections.length > 0 ? Object.fromEntries(sections) : undefined;
}

/** The files of the repository that a source extends. */
export function parentsOf(tree: Tree, file: string, data: unknown): Map<string, string> {
  const names = textsOf(valueAt(data, "extends") ?? valueAt(data, "extend"));
  return new Map(names.flatMap((name) => {
    const parent = tree.find(folderOf(file), name, `${name}.json`, `${name}.js`, `${name}/tsconfig.json`);
    return parent ? [[name, parent]] : [];
  }));
}

function layersIn(tool: Tool, tree: Tree, file: string, folder: string, data: unknown, seen: string[] = []): Layer[] {
  const parents = parentsOf(tree, file, data);
  const inherited = [...parents.values()].filter((parent) => !seen.includes(parent)).flatMap((parent) =>
    layersIn(tool, tree, parent, folderOf(parent), namedData(tool, tree, parent), [...seen, file])
  );
  const own = parents.size === 0
    ? data
    : { ...fieldsOf(data), extends: textsOf(valueAt(data, "extends")).filter((name) => !parents.has(name)) };
  const sections: Section[] = tool.sections?.(own) ?? listOf(own).map((data) => ({ data }));
  return [
    ...inherited,
    ...sections.map(({ data, ...scope }) => (
      { ...scope, file, folder, entries: entriesIn(tool, data).map((entry) => ({ ...entry, file, folder })) }
    )),
  ];
}

/** A file that a flag or an `extends` names is read as the sources of its format are. */
function namedData(tool: Tool, tree: Tree, file: string): unknown {
  const ending = (path: string): string | undefined => path.split(".").at(-1);
  const alike = (tool.sources ?? []).map((source) => source.split("#"))
    .filter(([name, ...keys]) => ending(name) === ending(file) && keys.length > 0);
  return alike.map(([, ...keys]) => sourceData(tree, file, keys)).find(Boolean) ?? tree.data(file);
}

function sourceIn(tool: Tool, tree: Tree, folder: string): { file: string; data: unknown } | undefined {
  for (const [name, ...keys] of (tool.sources ?? []).map((source) => source.split("#"))) {
    const data = sourceData(tree, pathIn(folder, name), keys);
    if (data !== undefined) return { file: pathIn(folder, name), data };
  }
}

/** The flags that pytest's settings add to every run of it. */
export function addedOptions(tree: Tree, folder: string, named?: string): { file: string; args: string[] } {
  const pytest = toolNamed("pytest")!;
  const source = named ? { file: named, data: namedData(pytest, tree, named) } : sourceIn(pytest, tree, folder);
  const options = valueAt(source?.data, "addopts") ?? valueAt(source?.data, "pytest", "addopts");
  return {
    file: source?.file ?? "",
    args: textsOf(options).flatMap((text) => shellWords(text, Array.isArray(options))),
  };
}

/** `named` is a source that the command line gives. Empty for a tool with no settings. */
export function configLayers(tool: Tool, tree: Tree, folder: string, named?: string): Layer[] {
  const source = named ? { file: named, data: namedData(tool, tree, named) } : sourceIn(tool, tree, folder);
  const cascades = /\.eslintrc/.test(source?.file ?? "") && valueAt(source?.data, "root") !== true;
  const inherits = tool.isNested && folder !== "" && (!source || cascades);
  const layers = inherits ? configLayers(tool, tree, folderOf(folder)) : [];
  const start = named && tool.name === "tsc" ? folderOf(named) : folder;
  if (source) layers.push(...layersIn(tool, tree, source.file, start, source.data));
  for (const file of (tool.extras ?? []).flatMap((name) => tree.find(folder, name) ?? [])) {
    layers.push(...layersIn(tool, tree, file, folder, tree.data(file)));
  }
  if (tool.name !== "pytest" && tool.name !== "coverage.py") return layers;
  const { file, args } = addedOptions(tree, folder, tool.name === "pytest" ? named : undefined);
  const added = flagLayer(tool, tree, args, file, folder);
  return added.entries.length > 0 ? [...layers, added] : layers;
}

export function runLayers(tool: Tool, tree: Tree, args: readonly string[], file: string, folder: string): Layer[] {
  const words = args.flatMap((word) => word.startsWith("--") ? word.split(/=(.*)/, 2) : word);
  const given = words.find((_, i) => tool.configFlags?.includes(words[i - 1]));
  const named = given && tree.find(folder, given, `${given}/${tool.sources?.[0]}`);
  return [...configLayers(tool, tree, folder, named), flagLayer(tool, tree, args, file, folder)];
}

/** The format of a text, by its name and how it starts. One that we do not read is named, and never taken for a table. */
import { Fault } from "../../core/diagnostic.ts";
import { type Format, formatNamed, FORMATS, splitName } from "./format.ts";
import { knownName } from "./intake.ts";
import { messages } from "./messages.ts";

const LINES_LOOKED_AT = 50;

/** By their first bytes, as Latin-1. */
const UNREAD_BINARIES: Readonly<Record<string, readonly string[]>> = {
  "PDF": ["%PDF-"],
  "PNG": ["\x89PNG"],
  "JPEG": ["\xff\xd8\xff"],
  "Zstandard": ["\x28\xb5\x2f\xfd"],
  "xz": ["\xfd7zXZ"],
  "bzip2": ["BZh91AY"],
  "7z": ["7z\xbc\xaf"],
  "Avro": ["Obj\x01"],
  "Arrow": ["ARROW1\0"],
  "HDF5": ["\x89HDF"],
  "ELF": ["\x7fELF"],
  "Git LFS (pointer)": ["version https://git-lfs"],
};

const UNREAD_EXTENSIONS: Readonly<Record<string, RegExp>> = {
  "Markdown": /^(md|markdown|mdx)$/,
  "reStructuredText": /^rst$/,
  "HTML": /^html?$/,
  "Java properties": /^properties$/,
  "Protocol Buffers": /^(proto|textproto|pb)$/,
  "Jsonnet": /^(jsonnet|libsonnet)$/,
  "JSON5": /^json5$/,
  "CUE": /^cue$/,
  "EDN": /^edn$/,
  "HOCON": /^hocon$/,
  "Bicep": /^bicep$/,
  "Nix": /^nix$/,
  "Rego": /^rego$/,
  "SQL": /^sql$/,
  "ORC": /^orc$/,
  "tar": /^(tar|tgz)$/,
  "Python": /^py$/,
  "JavaScript": /^[cm]?[jt]sx?$/,
  "shell": /^(sh|bash|zsh|ps1)$/,
};

/** By their first line that is no comment. */
const FIRST_LINES: ReadonlyArray<readonly [RegExp, string, string?]> = [
  [/^\[\[?(?!true\]|false\]|null\])[A-Za-z_][^\],]*\]\]?$/, "toml", "ini"],
  [/^[[{]/, "json"],
  [/^<[?!A-Za-z]/, "xml"],
  [/^(TN:(?! )|SF:\S)/, "lcov"],
  [/^(---|%YAML|- |[\w-]+:( [^,;\t]*)?$)/, "yaml"],
  [/^(FROM|ARG) +[^\s,;]+( +[^\s,;]+)*$/, "dockerfile"],
  [/^(terraform|locals|[a-z_]+( +"[^"]*")+) +\{/, "hcl"],
  [/^(?!sep=.$)(export +)?[A-Za-z_][\w.-]* *=(?!=)/, "env", "toml"],
];

export interface Text {
  readonly path: string;
  /** What its name says. */
  readonly named?: Format;
  readonly sample: string;
  /** Whether its relation was named, so that the file may be one row. */
  readonly hasRelation: boolean;
  /** Whether the caller asked for the document's own tree, in place of a report's ready rows. */
  readonly isRaw: { readonly json: boolean; readonly xml: boolean };
  /** The fields that the project reads or declares. */
  readonly known: readonly string[];
}

export function refuseUnreadable(head: Uint8Array): void {
  const start = String.fromCharCode(...head.subarray(0, 32));
  const found = Object.entries(UNREAD_BINARIES).find(([, marks]) => marks.some((mark) => start.startsWith(mark)));
  if (found) throw new Fault(messages.unreadable(found[0]));
}

export function formatOfText(text: Text): Format {
  const { named, sample, isRaw } = text;
  const start = sample.trimStart();
  // What a failed download leaves, under any name.
  if (/^<(!doctype html|html[\s>])/i.test(start) && named?.name !== "xml") throw new Fault(messages.unreadable("HTML"));
  const name = start.startsWith("<?xml ") ? "xml" : named?.name ?? nameByStart(text);
  if (name === "xml") return formatNamed(isRaw.xml ? name : reportIn(start) ?? name);
  if (name === "json" && text.hasRelation && /^\s*\/[/*]/m.test(start)) return formatNamed("jsonc");
  if (name === "json" || name === "sarif") {
    return formatNamed(!isRaw.json && (name === "sarif" || isSarif(start)) ? "sarif" : "json");
  }
  return formatNamed(name);
}

function nameByStart({ path, sample, known }: Text): string {
  const lines = sample.split(/[\r\n]+/).map((line) => line.trim()).filter((line) =>
    line !== "" && !line.startsWith("#")
  );
  const [, name, other] = FIRST_LINES.find(([pattern]) => pattern.test(lines[0] ?? "")) ?? [];
  const { extension } = splitName(path);
  const unread = Object.entries(UNREAD_EXTENSIONS).find(([, pattern]) => pattern.test(extension))?.[0];
  if (unread !== undefined && !/^\s*(\[\s*)?\{\s*"/.test(sample)) throw new Fault(messages.unreadable(unread));
  if (sample.includes("# yarn lockfile v1")) throw new Fault(messages.unreadable("yarn.lock v1"));
  if (other !== undefined) throw new Fault(messages.eitherFormat(name!, other));
  if (name !== undefined) return name;
  if (isTable(lines.slice(0, LINES_LOOKED_AT), known)) return "csv";
  throw new Fault(messages.unknownFormat(FORMATS.filter(({ magic }) => !magic).map((format) => format.name)));
}

/** It has a column that the project reads, or as many cells in most of its lines, or it is a name over numbers. */
function isTable(lines: readonly string[], known: readonly string[]): boolean {
  const cells = lines.slice(0, 10).flatMap((line) => line.split(/[,;\t|]/));
  if (cells.some((cell) => knownName(cell.replaceAll('"', ""), known) !== undefined)) return true;
  const unquoted = lines.join("\n").replace(/"[^"]*"/g, "x").split("\n");
  const isParting = (delimiter: string): boolean => {
    const parted = unquoted.filter((line) => line.slice(0, -1).includes(delimiter));
    const byWidth = Map.groupBy(parted, (line) => line.split(delimiter).length);
    return [...byWidth.values()].some(({ length }) => length > unquoted.length / 2);
  };
  const isNumbers = lines.length > 1 && lines.slice(1).every((line) => Number.isFinite(Number(line)));
  return isNumbers || [",", ";", "\t", "|"].some(isParting);
}

function reportIn(xml: string): string | undefined {
  const root = /<[A-Za-z][^>]*/.exec(xml.replace(/<!--[^]*?(-->|$)/g, ""))?.[0] ?? "";
  if (/^<testsuites?(\s|\/|$)/.test(root)) return "junit";
  return /^<coverage\s[^]*line-rate/.test(root) || /^<coverage\b/.test(root) && xml.includes("<packages")
    ? "cobertura"
    : undefined;
}

function isSarif(json: string): boolean {
  const marks = /"\$schema"\s*:\s*"[^"]*sarif|"tool"\s*:\s*\{\s*"driver"\s*:\s*\{|"physicalLocation"\s*:\s*\{/i;
  return /^\{\s*"(\$schema|version|runs)"/.test(json) && /"runs"\s*:/.test(json) && marks.test(json);
}

/** The formats of evidence, and how a file's is told. */
import { Fault } from "../../core/diagnostic.ts";
import { suggest } from "../../core/suggest.ts";
import { messages } from "./messages.ts";
import type { Reader } from "./reader.ts";

export interface Format {
  /** For `--read-as`, and for messages. */
  readonly name: string;
  /** In lower case, with no dot. */
  readonly extensions: readonly string[];
  /** Whole names of files, such as `Dockerfile`. An extension of another format wins over it. */
  readonly fileNames?: RegExp;
  /** A binary format's first bytes, as Latin-1. Its reader has `readFile`. */
  readonly magic?: string;
  /** People write it, and leave empty files of it. One that a search finds among others is an empty document. */
  readonly mayBeEmpty?: boolean;
  load(): Promise<Reader>;
}

export const FORMATS: readonly Format[] = [
  { name: "json", extensions: ["json"], load: async () => (await import("./documents/json.ts")).JSON_READER },
  {
    name: "jsonl",
    extensions: ["jsonl", "ndjson"],
    load: async () => (await import("./documents/json.ts")).JSON_LINES_READER,
  },
  { name: "csv", extensions: ["csv"], load: () => delimited(",") },
  { name: "tsv", extensions: ["tsv", "tab"], load: () => delimited("\t") },
  {
    name: "jsonc",
    extensions: ["jsonc"],
    load: async () => (await import("./documents/json.ts")).COMMENTED_JSON_READER,
  },
  { name: "yaml", extensions: ["yaml", "yml"], load: async () => (await import("./documents/yaml.ts")).YAML_READER },
  {
    name: "toml",
    mayBeEmpty: true,
    extensions: ["toml"],
    fileNames: /^((Cargo|poetry|uv|pdm)\.lock|Pipfile)$/,
    load: async () => (await import("./documents/toml.ts")).TOML_READER,
  },
  {
    name: "xml",
    extensions: ["xml", "pom", "csproj", "fsproj", "vbproj", "props", "nuspec", "xsd"],
    load: async () => (await import("./documents/xml.ts")).XML_READER,
  },
  {
    name: "ini",
    mayBeEmpty: true,
    extensions: ["ini", "cfg", "cnf", "service", "desktop"],
    fileNames: /^\.(editorconfig|gitconfig|gitmodules|npmrc|flake8|coveragerc|pylintrc)$/,
    load: async () => (await import("./documents/ini.ts")).INI_READER,
  },
  {
    name: "env",
    mayBeEmpty: true,
    extensions: ["env"],
    fileNames: /^\.env[.-]/,
    load: async () => (await import("./documents/dotenv.ts")).DOTENV_READER,
  },
  {
    name: "hcl",
    mayBeEmpty: true,
    extensions: ["hcl", "tf", "tfvars", "tofu", "nomad"],
    load: async () => (await import("./documents/hcl.ts")).HCL_READER,
  },
  {
    name: "dockerfile",
    extensions: ["dockerfile", "containerfile"],
    fileNames: /^(docker|container)file([._-](?!.*dockerignore$).*)?$/i,
    load: async () => (await import("./documents/dockerfile.ts")).DOCKERFILE_READER,
  },
  {
    name: "xlsx",
    extensions: ["xlsx", "xlsm", "ods"],
    magic: "PK\x03\x04",
    load: async () => ({ readFile: (await import("./stores/workbook.ts")).readWorkbook }),
  },
  {
    name: "parquet",
    extensions: ["parquet", "parq", "pq"],
    magic: "PAR1",
    load: async () => ({ readFile: (await import("./stores/parquet.ts")).readParquet }),
  },
  {
    name: "sqlite",
    extensions: ["sqlite", "sqlite3", "db", "db3"],
    magic: "SQLite format 3\0",
    load: async () => ({ readFile: (await import("./stores/sqlite.ts")).readSqlite }),
  },
  { name: "junit", extensions: [], load: async () => (await import("./reports/junit.ts")).JUNIT_READER },
  { name: "cobertura", extensions: [], load: async () => (await import("./reports/cobertura.ts")).COBERTURA_READER },
  {
    name: "lcov",
    extensions: ["lcov"],
    fileNames: /^(lcov|coverage).*\.info$/,
    load: async () => (await import("./reports/lcov.ts")).LCOV_READER,
  },
  { name: "sarif", extensions: ["sarif"], load: async () => (await import("./reports/sarif.ts")).SARIF_READER },
];

function delimited(delimiter: string): Promise<Reader> {
  return Promise.resolve({
    async readText({ pieces, sample, isWhole, path }, intake) {
      const wholeLines = isWhole ? sample : sample.slice(0, sample.lastIndexOf("\n") + 1) || sample;
      if (
        intake.suitsScanner(path) && await (await import("./fast/csv.ts")).scanCsv(path, wholeLines, intake, delimiter)
      ) {
        return;
      }
      await (await import("./table/read.ts")).readTable(wholeLines, pieces, intake, delimiter);
    },
  });
}

export function formatNamed(name: string): Format {
  const format = FORMATS.find((each) => each.name === name);
  if (format) return format;
  throw new Fault(messages.noSuchFormat(name, suggest(name, FORMATS.map((each) => each.name))));
}

/** `pedido.csv.gz` is `pedido` and `csv`; the stem of `.env` is `env`. */
export function splitName(path: string): { stem: string; extension: string } {
  const [, stem, extension = ""] = /([^/\\]*?)(?:\.([^./\\]+))?$/.exec(path.replace(/\.gz$/i, ""))!;
  return { stem: stem.replace(/^\./, "") || extension, extension: extension.toLowerCase() };
}

export function formatByName(path: string): Format | undefined {
  const { extension } = splitName(path);
  const name = path.replace(/^.*[/\\]|\.gz$/gi, "");
  return FORMATS.find(({ extensions }) => extensions.includes(extension)) ??
    FORMATS.find(({ fileNames }) => fileNames?.test(name));
}

/** Formats that start alike, as zipped ones do, are told apart by the file's name. */
export function formatByMagic(head: Uint8Array, named: Format | undefined): Format | undefined {
  const start = String.fromCharCode(...head.subarray(0, 32));
  return [named, ...FORMATS].find((format) => format?.magic !== undefined && start.startsWith(format.magic));
}

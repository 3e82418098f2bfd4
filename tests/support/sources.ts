/** Reads files as `--with` does, through the module. */
import { readEvidence } from "../../app/evidence/read.ts";
import { bindCall } from "../../app/system/call.ts";
import { writeJson } from "../../core/json/write.ts";
import { DEFAULT_LIMITS } from "../../core/limits.ts";
import { Folder } from "./command.ts";

/**
 * The rows of the relation `t`, each with its place in `at`; or else what was refused, as text.
 * `read` and `declared` are what a project would say of `t`.
 */
export async function rowsOf(files, inputs, { read = [], declared = {}, ...options } = {}, relation = "t") {
  using folder = new Folder(files);
  const types = new Map(Object.entries(declared).map(([name, type]) => [name, { name, type }]));
  const expectations = new Map([["t", {
    read: new Set(read),
    declared: types,
    uses: new Map(read.map((field) => [field, { texts: new Set() }])),
    comparisons: [],
  }]]);
  const reading = () => readEvidence([inputs].flat(), { limits: DEFAULT_LIMITS, expectations, ...options });
  try {
    const { evidence } = await bindCall({ root: folder.path, signal: new AbortController().signal }, reading);
    const table = evidence.relations.get(relation);
    return Array.from({ length: table.length }, (_, row) => {
      const { file, line } = table.origin(row);
      return { ...JSON.parse(writeJson(table.fact(row))), at: `${file}:${line}` };
    });
  } catch (error) {
    if (!error.diagnostics) throw error;
    const [{ file, span, message, help }] = error.diagnostics;
    return `${file}:${span?.line} ${message.en} (${help?.en})`;
  }
}

/** The same for one file, whose rows' `at` is a line. */
export async function rowsIn(name, text, selector = "", options = {}) {
  const rows = await rowsOf({ [name]: text }, `t=${name}${selector && `#${selector}`}`, options);
  return typeof rows === "string" ? rows : rows.map((row) => ({ ...row, at: Number(row.at.split(":")[1]) }));
}

/** Measures the file just written. It runs after every edit, so it loads one measure, and the guard only if it must. */
import { dirname, join } from "node:path";
import { isProject } from "../../app/project/locate.ts";
import { decide } from "../../app/verdict/decide.ts";
import { environmentVariable } from "../../app/system/environment.ts";
import { entryAt, readSource } from "../../app/system/files.ts";
import { languageOfFile, senseSources } from "../../profiles/mod.ts";
import { findingsOf, MILDER_BANDS, observeFunctions } from "../complexity/mod.ts";
import { written } from "../guard/mod.ts";
import { words } from "./messages.ts";
import { type Answer, block, type Call, fileOf, guardOf, toAgent } from "./protocol.ts";

const SHOWN = 4;

export async function afterTool(call: Call): Promise<Answer> {
  const path = fileOf(call), language = path && languageOfFile(path);
  if (!path) return {};
  if (!language) return { remark: words.noProfile(path) };
  const source = readSource(path), sensed = await senseSources([{ ...source, language }]), [{ error }] = sensed;
  if (error) return toAgent(call, [words.notMeasured(`${source.file}:${error.line}`, error.message)]);
  const rows = findingsOf(decide({ ...observeFunctions(sensed), without: MILDER_BANDS }));
  if (rows.length === 0) return {};
  const found = rows.map((row) => `${source.file}:${row.line} ${row.function} ${row.metric} ${row.value}`);
  // If the exceptions cannot be read, there are none.
  const critical = mayBeAllowed(dirname(path)) ? await allowing(call, path, source.text).catch(() => found) : found;
  const lines = critical.slice(0, SHOWN).map((text) => `✗ CRÍTICA ${text}`);
  return lines.length === 0 ? {} : block(call, [...lines, words.split(critical.length - lines.length, source.file)]);
}

/** A shadow needs a project, and an exception a trusted key. */
function mayBeAllowed(folder: string): boolean {
  const ledger = join(folder, ".oracle/guard/ledger.jsonl");
  const isHere = isProject(folder) || entryAt(join(folder, ".oracle/trusted_keys")) !== undefined ||
    (entryAt(ledger)?.isFile && Deno.readTextFileSync(ledger).includes('"keys":{"'));
  if (isHere) return true;
  return folder === dirname(folder)
    ? Boolean(environmentVariable("ORACLE_TRUSTED_KEYS"))
    : mayBeAllowed(dirname(folder));
}

async function allowing(call: Call, path: string, text: string): Promise<string[]> {
  return (await written()).criticalFunctions(await guardOf(call), path, text);
}

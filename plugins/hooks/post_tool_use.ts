/** Measures the file just written. It runs after every edit, so it loads one measure, and the guard only if it must. */
import { dirname, join } from "node:path";
import { namedProject, projectAround } from "../../app/project/locate.ts";
import { rulesMention } from "../../app/project/sources.ts";
import { decide, witnessesOf } from "../../app/verdict/decide.ts";
import type { Decision } from "../../app/verdict/model.ts";
import { environmentVariable } from "../../app/system/environment.ts";
import { entryAt, readSource } from "../../app/system/files.ts";
import type { Lang } from "../../core/diagnostic.ts";
import { isForgiven } from "../../core/judge.ts";
import { languageOfFile, senseSources } from "../../profiles/mod.ts";
import { findingsOf, isOfAFunction, MILDER_BANDS, observeFunctions } from "../complexity/mod.ts";
import { written } from "../guard/mod.ts";
import { words } from "./messages.ts";
import { type Answer, block, type Call, filesOf, guardOf, toAgent } from "./protocol.ts";

const SHOWN = 4;

export async function afterTool(call: Call): Promise<Answer> {
  const [path] = filesOf(call);
  const language = path && languageOfFile(path);
  if (!path) return {};
  if (!language) return { remark: words.noProfile(path) };
  const source = readSource(path);
  const sensed = await senseSources([{ ...source, language }]);
  const [{ error }] = sensed;
  if (error) return toAgent(call, [words.notMeasured(`${source.file}:${error.line}`, error.message)]);
  const observation = { ...observeFunctions(sensed), without: MILDER_BANDS };
  // The file parsed, and compiling the measure that checks that would slow every edit.
  const builtIn = decide({ ...observation, without: [...MILDER_BANDS, "unmeasured"] });
  const found = findingsOf(builtIn).map((row) =>
    `${source.file}:${row.line} ${row.function} ${row.metric} ${row.value}`
  );
  const around = namedProject(undefined) ?? projectAround(dirname(path));
  const hasOwnBands = around !== undefined &&
    rulesMention(around, [...Object.keys(observation.facts), ...builtIn.notes.keys()]);
  const mayBeAllowed = found.length > 0 && (around !== undefined || hasTrustedKeys(dirname(path)));
  if (!hasOwnBands && !mayBeAllowed) return blockOn(call, source.file, found);
  try {
    const { projectJudging, criticalFunctions } = await written();
    const guard = await guardOf(call);
    using project = await projectJudging(guard, path, around).catch((error) =>
      hasOwnBands ? Promise.reject(error) : undefined
    );
    const critical = await criticalFunctions(guard, path, source.text, project);
    const decision = decide(observation, project);
    const others = otherObjections(decision, call.lang);
    const hasOnlyHints = critical.length + others.length === 0 && decision.hints.length > 0;
    return hasOnlyHints ? toAgent(call, decision.hints) : blockOn(call, source.file, critical, others);
  } catch (error) {
    // A project or an exception that cannot be read allows nothing.
    if (found.length === 0) throw error;
    return blockOn(call, source.file, found);
  }
}

function blockOn(call: Call, file: string, critical: readonly string[], others: readonly string[] = []): Answer {
  const all = [...critical.map((text) => `✗ CRÍTICA ${text}`), ...others.map((text) => `✗ ${file}: ${text}`)];
  return all.length === 0 ? {} : block(call, [...all.slice(0, SHOWN), words.split(all.length - SHOWN, file)]);
}

/** The project's measures that stand against the file and name no function at CRÍTICA. */
function otherObjections(decision: Decision, lang: Lang): string[] {
  const named = new Set(witnessesOf(decision).filter(isOfAFunction).map(({ verdict }) => verdict));
  return decision.verdicts.filter((each) => each.kind !== "green" && !isForgiven(each) && !named.has(each))
    .map(({ measure, english }) => `${lang === "en" && english?.porque || measure.porque} [${measure.id}]`);
}

/** Without one, no exception can have been signed. */
function hasTrustedKeys(folder: string): boolean {
  const ledger = join(folder, ".oracle/guard/ledger.jsonl");
  if (entryAt(join(folder, ".oracle/trusted_keys"))) return true;
  if (entryAt(ledger)?.isFile && Deno.readTextFileSync(ledger).includes('"keys":{"')) return true;
  return folder === dirname(folder)
    ? Boolean(environmentVariable("ORACLE_TRUSTED_KEYS"))
    : hasTrustedKeys(dirname(folder));
}

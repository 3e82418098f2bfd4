/** Measures the files just written. It runs after every edit, so it loads one measure, and the guard only if it must. */
import { dirname, join } from "node:path";
import { namedProject, projectAround } from "../../app/project/locate.ts";
import type { Project } from "../../app/project/project.ts";
import { rulesMention } from "../../app/project/sources.ts";
import { decide, witnessesOf } from "../../app/verdict/decide.ts";
import type { Decision, Observation } from "../../app/verdict/model.ts";
import { environmentVariable } from "../../app/system/environment.ts";
import { entryAt, readSource } from "../../app/system/files.ts";
import type { Lang } from "../../core/diagnostic.ts";
import { isForgiven } from "../../core/judge.ts";
import { measureName, severityName } from "../../core/names.ts";
import { porqueOf } from "../../report/verdict.ts";
import { languageOfFile, senseSources } from "../../profiles/mod.ts";
import { causeOf } from "../../profiles/profile.ts";
import {
  type ComplexityFinding,
  findingsOf,
  isOfAFunction,
  MILDER_BANDS,
  observeFunctions,
} from "../complexity/mod.ts";
import { type Write, written } from "../guard/mod.ts";
import type { Edited } from "./inherited.ts";
import { words } from "./messages.ts";
import { type Answer, block, type Call, guardOf, toAgent } from "./protocol.ts";

const SHOWN = 4;

export async function afterTool(call: Call): Promise<Answer> {
  const answers: Answer[] = [];
  for (const write of call.files.filter(({ isRemoval }) => !isRemoval)) answers.push(await afterWrite(call, write));
  const all = (kind: "block" | "toAgent"): string | undefined =>
    answers.flatMap((answer) => answer[kind] ?? []).join("\n") || undefined;
  return { block: all("block"), toAgent: all("toAgent"), remark: answers.find(({ remark }) => remark)?.remark };
}

async function afterWrite(call: Call, write: Write): Promise<Answer> {
  const { path } = write;
  const language = languageOfFile(path);
  if (!language) return { remark: words.noProfile(path) };
  const source = { ...readSource(path), language };
  const [sensed] = await senseSources([source]);
  const { error } = sensed;
  if (!error) return await answerOn(call, { ...source, write, sensed });
  const warning = toAgent(call, [words.notMeasured(`${source.file}:${error.line}`, causeOf(error))]);
  if (sensed.functions.length === 0) return warning;
  const answer = await answerOn(call, { ...source, write, sensed: { ...sensed, error: undefined } });
  return answer.block ? answer : warning;
}

async function answerOn(call: Call, edited: Edited): Promise<Answer> {
  const { file, text, write: { path } } = edited;
  const { observation, decision: builtIn } = await judgeEdit(call, edited);
  const found = findingsOf(builtIn).map((row) => `${file}:${placeOf(row)} ${row.value}`);
  const around = namedProject(undefined) ?? projectAround(dirname(path));
  const hasOwnBands = around !== undefined &&
    rulesMention(around, [...Object.keys(observation.facts), ...builtIn.notes.keys()]);
  const mayBeAllowed = found.length > 0 && (around !== undefined || hasTrustedKeys(dirname(path)));
  if (!hasOwnBands && !mayBeAllowed) return blockOn(call, file, found);
  try {
    const { projectJudging, criticalFunctions } = await written();
    const guard = await guardOf(call);
    using project = await projectJudging(guard, path, around).catch((error) =>
      hasOwnBands ? Promise.reject(error) : undefined
    );
    const { decision, isOld } = await judgeEdit(call, edited, project);
    const critical = (await criticalFunctions(guard, path, text, project))
      .filter(({ line, subject }) => !isOld(`${line} ${subject}`))
      .map(({ file, line, subject, covers }) => `${file}:${line} ${subject} ${covers}`);
    const others = otherObjections(decision, call.lang);
    const hasOnlyHints = critical.length + others.length === 0 && decision.hints.length > 0;
    return hasOnlyHints ? toAgent(call, decision.hints) : blockOn(call, file, critical, others);
  } catch (error) {
    // A project or an exception that cannot be read allows nothing.
    if (found.length === 0) throw error;
    return blockOn(call, file, found);
  }
}

interface JudgedEdit {
  readonly observation: Observation;
  readonly decision: Decision;
  /** Whether the measure lets the finding at this place pass, once it knows how bad it was before the edit. */
  isOld(place: string): boolean;
}

/** What the file held before is looked for only once a function is found wanting. */
async function judgeEdit(call: Call, edited: Edited, project?: Project): Promise<JudgedEdit> {
  // The file parsed, and compiling the measure that checks that would slow every edit.
  const without = [...MILDER_BANDS, ...project ? [] : ["unmeasured"]];
  const observation = { ...observeFunctions([edited.sensed]), without };
  const decision = decide(observation, project);
  const found = findingsOf(decision);
  if (found.length === 0 || !hasAPast(edited.write)) return { observation, decision, isOld: () => false };
  const metrica_heredada = await (await import("./inherited.ts")).inheritedRows(call, edited, found);
  const after = decide({ ...observation, facts: { ...observation.facts, metrica_heredada } }, project);
  const old = new Set(found.map(placeOf)).difference(new Set(findingsOf(after).map(placeOf)));
  return { observation, decision: after, isOld: (place) => old.has(place) };
}

function placeOf({ line, function: name, metric }: ComplexityFinding): string {
  return `${line} ${name} ${metric}`;
}

function hasAPast({ path, before }: Write): boolean {
  const isKept = (folder: string): boolean =>
    [".git", ".oracle/guard"].some((name) => entryAt(join(folder, name))) ||
    (folder !== dirname(folder) && isKept(dirname(folder)));
  return Boolean(before) || isKept(dirname(path));
}

function blockOn(call: Call, file: string, critical: readonly string[], others: readonly string[] = []): Answer {
  const severity = severityName("CRÍTICA")[call.lang];
  const all = [...critical.map((text) => `✗ ${severity} ${text}`), ...others.map((text) => `✗ ${file}: ${text}`)];
  return all.length === 0 ? {} : block(call, [...all.slice(0, SHOWN), words.split(all.length - SHOWN, file)]);
}

/** The project's measures that stand against the file and name no function at CRÍTICA. */
function otherObjections(decision: Decision, lang: Lang): string[] {
  const named = new Set(witnessesOf(decision).filter(isOfAFunction).map(({ verdict }) => verdict));
  return decision.verdicts.filter((each) => each.kind !== "green" && !isForgiven(each) && !named.has(each))
    .map((each) => `${porqueOf(each)[lang]} [${measureName(each.measure.id)[lang]}]`);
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

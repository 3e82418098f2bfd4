/** Measures the file just written. It runs after every edit, so the guard is loaded only once something is at CRÍTICA. */
import { readSource } from "../../app/system/files.ts";
import { languageOfFile, senseSources } from "../../profiles/mod.ts";
import { complexityFacts, judgeComplexity } from "../complexity/mod.ts";
import { places, written } from "../guard/mod.ts";
import { words } from "./messages.ts";
import { type Answer, block, type Call, fileOf, guardOf, toAgent } from "./protocol.ts";

const SHOWN = 4;

export async function afterTool(call: Call): Promise<Answer> {
  const path = fileOf(call), language = path && languageOfFile(path);
  if (!path) return {};
  if (!language) return { remark: words.noProfile(path) };
  const source = readSource(path), sensed = await senseSources([{ ...source, language }]), [{ error }] = sensed;
  if (error) return toAgent(call, [words.notMeasured(`${source.file}:${error.line}`, error.message)]);
  const { exitCode, findings } = judgeComplexity(complexityFacts({ sensed, unread: [] }, [source.file]));
  if (exitCode === 0) return {};
  // If the exceptions cannot be read, there are none.
  const critical = await allowing(call, path, source.text).catch(() =>
    findings.filter(({ severity }) => severity === "CRÍTICA")
      .map((each) => `${each.file}:${each.line} ${each.function} ${each.metric} ${each.value}`)
  );
  const lines = critical.slice(0, SHOWN).map((text) => `✗ CRÍTICA ${text}`);
  return lines.length === 0 ? {} : block(call, [...lines, words.split(critical.length - lines.length, source.file)]);
}

async function allowing(call: Call, path: string, text: string): Promise<string[]> {
  return (await written()).criticalFunctions(await guardOf(call), (await places()).physicalPath(path), text);
}

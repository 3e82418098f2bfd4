/** Review criteria: ours, or a team's in `.oracle/rubrics/AGENT.md`, with a signature beside them in `AGENT.sig`. */
import { join } from "node:path";
import { parsedJson } from "../../app/settings/json.ts";
import { messages as settingsMessages } from "../../app/settings/messages.ts";
import { entryAt, readSource, shownPath } from "../../app/system/files.ts";
import { createFile, replaceFile } from "../../app/system/writing.ts";
import { sha256 } from "../../app/system/hash.ts";
import { type Signer, type TrustedKeys, verify } from "../../app/system/signing.ts";
import type { Observation } from "../../app/verdict/model.ts";
import { collecting, Fault, type Lang, type Message, say } from "../../core/diagnostic.ts";
import { splitLines } from "../../dsl/lines.ts";
import { messages } from "./messages.ts";
import { observationOf } from "./observation.ts";
import { BUILT_IN, type Section, SECTIONS } from "./rubric_texts.ts";

export type Agent = keyof typeof BUILT_IN;
export const AGENTS = Object.keys(BUILT_IN) as Agent[];

const PURPOSE = "oracle.rubrica/v1";
const SHORT_NAMES: Readonly<Record<string, string>> = {
  "judge": "eval",
  "eval-judge": "eval",
  "author": "task-author",
};

export interface Rubric {
  readonly agent: Agent;
  readonly sections: Readonly<Record<Section, Message>>;
  /** The team's file; empty for a built-in rubric. */
  readonly file: string;
  /** Of the agent's name and each section in both languages. It identifies the text, and says nothing of its author. */
  readonly sha256: string;
}

export function agentNamed(written: string): Agent {
  const name = Object.hasOwn(SHORT_NAMES, written) ? SHORT_NAMES[written] : written;
  const agent = AGENTS.find((each) => each === name || each === `${name}-agent`);
  if (!agent) throw new Fault(settingsMessages.notOneOf("agent", written, AGENTS));
  return agent;
}

function pathOf(root: string, agent: Agent, ending: "md" | "sig"): string {
  return join(root, ".oracle", "rubrics", `${agent}.${ending}`);
}

export function rubricOf(agent: Agent, root: string): Rubric {
  const path = pathOf(root, agent, "md"), file = entryAt(path) ? shownPath(path) : "";
  const sections = file ? readSections(path) : BUILT_IN[agent];
  const texts = SECTIONS.map((name) => [sections[name].es, sections[name].en]);
  return { agent, sections, file, sha256: sha256(JSON.stringify([PURPOSE, agent, texts])) };
}

/** What stands before the first section is for people: it is neither served nor signed. */
function readSections(path: string): Record<Section, Message> {
  const { file, text } = readSource(path), found = new Map<string, string[]>();
  let lines: string[] = [];
  for (const line of splitLines(text)) {
    const name = SECTIONS.find((each) => each === /^##\s+(\w+)\s*$/.exec(line)?.[1].toLowerCase());
    if (name) found.set(name, lines = found.get(name) ?? []);
    else lines.push(line.trimEnd());
  }
  return Object.fromEntries(SECTIONS.map((name) => {
    const body = found.get(name)?.join("\n").trim();
    if (!body) throw new Fault({ ...messages.sectionMissing(name), file });
    return [name, say(body, body)];
  })) as Record<Section, Message>;
}

/** In the form that a team's own file takes. */
export function rubricText({ agent, sections }: Rubric, lang: Lang): string {
  return `# ${agent}\n${SECTIONS.map((name) => `\n## ${name}\n\n${sections[name][lang]}\n`).join("")}`;
}

/** With the members of ccdd-gate's `complexity_rubric`. */
export function rubricJson({ agent, sections, file, sha256 }: Rubric, lang: Lang): Record<string, string> {
  const texts = Object.fromEntries(SECTIONS.map((name) => [name, sections[name][lang]]));
  return { agent, contract_dir: agent, ...texts, file, sha256 };
}

/** Returns the path of the signature. */
export async function signRubric({ agent, sha256 }: Rubric, root: string, signer: Signer): Promise<string> {
  const path = pathOf(root, agent, "sig"), signed = await signer.sign(PURPOSE, { agent, sha256 });
  (entryAt(path) ? replaceFile : createFile)(path, `${JSON.stringify(signed, null, 2)}\n`);
  return shownPath(path);
}

export async function observeRubrics(rubrics: Rubric[], root: string, trusted: TrustedKeys): Promise<Observation> {
  const rows = await Promise.all(rubrics.map(async ({ agent, file, sha256 }) => {
    const path = pathOf(root, agent, "sig");
    const stored = parsedJson(collecting([], () => readSource(path).text) ?? "");
    const { state, signer, statement: { sha256: firmado = "" } } = await verify(stored, PURPOSE, trusted);
    const firma = entryAt(path) ? state : "ausente";
    return { archivo: file || shownPath(path), agente: agent, firma, firmante: signer, sha256, firmado };
  }));
  return observationOf({
    facts: { politica_rubrica: rows },
    lines: trusted.size > 0 ? [] : [{ tone: "warning", text: messages.nobodyTrusted() }],
  });
}

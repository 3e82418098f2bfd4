/** Our hooks in an agent's settings, edited in place so that all else stays as it was written. */
import { dirname, join } from "node:path";
import { applyEdits, type JSONPath, modify, parse, type ParseError, printParseErrorCode } from "jsonc-parser";
import { entriesIn, entryAt, readSource, shownPath, usingFile } from "../../app/system/files.ts";
import { makeFolder, replaceFile } from "../../app/system/writing.ts";
import { Fault } from "../../core/diagnostic.ts";
import type { Notice, TextLine } from "../../report/model.ts";
import { type AgentName, type Guard, HOOK_FILES, places, turns, wiring } from "../guard/mod.ts";
import { ADAPTERS, type Setup } from "./agents/mod.ts";
import { forgetTurns, noteInstall } from "./lifetime.ts";
import { messages, words } from "./messages.ts";

interface Settings {
  readonly hooks?: Record<string, Array<{ hooks?: unknown[] } | null>>;
  readonly version?: unknown;
}

/** What an install left, and what was there before it: null for no file. */
interface Undo {
  readonly before: string | null;
  readonly after: string;
}

type IsOurs = (hook: unknown) => boolean;

function settingsIn(text: string, file: string): Settings {
  const errors: ParseError[] = [];
  const settings = parse(text, errors, { allowTrailingComma: true });
  if (errors.length > 0) {
    const lines = text.slice(0, errors[0].offset).split("\n");
    const span = { line: lines.length, column: lines.at(-1)!.length + 1, length: 1 };
    throw new Fault({ ...messages.badSettings(printParseErrorCode(errors[0].error)), file, span });
  }
  const isObject = (value: unknown): boolean => typeof value === "object" && value !== null && !Array.isArray(value);
  const { hooks = {} } = Object(settings);
  if (isObject(settings) && isObject(hooks) && Object.values(hooks).every(Array.isArray)) return settings;
  throw new Fault({ ...messages.badSettings('{ "hooks": { "Stop": […] } }'), file });
}

function edited(text: string, path: JSONPath, value: unknown): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: indent[0] === " ", tabSize: indent.length };
  return applyEdits(text, modify(text, path, value, { formattingOptions }));
}

function withoutOurs(text: string, file: string, isOurs: IsOurs): string {
  const events = Object.entries(settingsIn(text, file).hooks ?? {});
  for (const [event, groups] of events) {
    const group = groups.findIndex((each) => isOurs(each) || (Array.isArray(each?.hooks) && each.hooks.some(isOurs)));
    if (group < 0) continue;
    // Whatever holds nothing else goes with it. A list is written anew, which the library does more surely than a removal.
    const kept = groups[group]!.hooks?.filter((hook) => !isOurs(hook)) ?? [];
    const others = groups.toSpliced(group, 1);
    const [path, value] = kept.length > 0
      ? [["hooks", event, group, "hooks"], kept]
      : others.length > 0
      ? [["hooks", event], others]
      : [events.length > 1 ? ["hooks", event] : ["hooks"], undefined];
    return withoutOurs(edited(text, path, value), file, isOurs);
  }
  return text;
}

function textAt(path: string): string | null {
  return entryAt(path, true) ? readSource(path).text : null;
}

async function undoPath({ root }: Guard, name: string): Promise<string> {
  return join((await places()).madeStateFolder(root), `undo-${name.replace(".claude/", "").replaceAll("/", "-")}`);
}

/** The file less our hooks: to the letter, if nobody has touched it since. */
async function undone(guard: Guard, name: string): Promise<string | null> {
  const { isOurHook, isOurPlugin } = await wiring();
  const path = join(guard.root, name);
  const text = textAt(path);
  if (!text?.trim()) return text;
  if (name.endsWith(".js")) return isOurPlugin(text) ? null : text;
  const saved = textAt(await undoPath(guard, name));
  const undo: Undo | undefined = saved ? parse(saved) : undefined;
  if (undo?.after === text) return undo.before;
  const rest = withoutOurs(text, shownPath(path), isOurHook);
  return rest !== text && /^\s*\{\s*("version": 1\s*)?\}\s*$/.test(rest) ? null : rest;
}

function withOurs(before: string | null, setup: Setup, file: string): string {
  if (typeof setup === "string") {
    if (before?.trim()) throw new Fault({ ...messages.notOurs(), file });
    return setup;
  }
  let text = before?.trim() ? before : "{}\n";
  const { version, hooks } = settingsIn(text, file);
  if (setup.version && version === undefined) text = edited(text, ["version"], setup.version);
  for (const [event, entry] of Object.entries(setup.hooks)) {
    text = hooks?.[event] ? edited(text, ["hooks", event, -1], entry) : edited(text, ["hooks", event], [entry]);
  }
  return text;
}

export async function install(
  guard: Guard,
  command: string,
  isLocal: boolean,
  agent: AgentName = "claude",
): Promise<Notice> {
  const { setup, advice } = await ADAPTERS[agent]();
  const [name, other] = isLocal ? HOOK_FILES[agent].toReversed() : HOOK_FILES[agent];
  const path = join(guard.root, name);
  const file = shownPath(path);
  const before = await undone(guard, name);
  const rest = other ? await undone(guard, other) : null;
  const after = withOurs(before, setup(command, words.notRun[guard.lang]), file);
  replaceFile(await undoPath(guard, name), JSON.stringify({ before, after } satisfies Undo));
  makeFolder(dirname(path));
  replaceFile(path, after);
  // In both files, each hook would run twice.
  if (other) put(guard.root, other, rest);
  await (await turns()).noteWiring(guard, "install");
  await noteInstall(guard.root);
  const isOff = (await wiring()).isTurnedOff(guard.root, agent);
  const warnings = [
    ...isOff ? [words.hooksAreOff] : [],
    ...isLocal || !/^'?(\/|\w:)/.test(command) ? [] : [words.thisMachineOnly(other !== undefined)],
    ...advice ? [advice] : [],
  ];
  const lines = [
    words.installed(file),
    ...warnings.map((text): TextLine => ({ tone: "warning", text })),
    ...isOff ? [] : [words.howToTell],
    words.afterInstall(agent === "claude" ? undefined : words.agentFlag(agent)),
  ];
  return { kind: "notice", exitCode: isOff ? 1 : 0, lines };
}

/** With no `agent`, those of every agent. */
export async function uninstall(guard: Guard, agent?: AgentName): Promise<Notice> {
  const { root } = guard;
  // Settings that never held our hooks need not even parse.
  const names = (agent ? HOOK_FILES[agent] : Object.values(HOOK_FILES).flat())
    .filter((name) => /oracle|hook --agent=/i.test(textAt(join(root, name)) ?? ""));
  const texts = await Promise.all(names.map((name) => undone(guard, name)));
  const lines = names.filter((name, i) => put(root, name, texts[i]))
    .map((name) => words.uninstalled(shownPath(join(root, name))));
  await (await turns()).noteWiring(guard, "uninstall");
  if ((await wiring()).wiringOf(root) === "") await forgetTurns(root);
  return { kind: "notice", exitCode: 0, lines: lines.length > 0 ? lines : [words.notInstalled] };
}

/** Says whether it changed anything. A file that goes takes with it the folders that held nothing else. */
function put(root: string, name: string, text: string | null): boolean {
  const path = join(root, name);
  if (text === textAt(path)) return false;
  if (text !== null) replaceFile(path, text);
  else usingFile(path, () => Deno.removeSync(path));
  for (let at = dirname(path); at !== root && entriesIn(at).length === 0; at = dirname(at)) Deno.removeSync(at);
  return true;
}

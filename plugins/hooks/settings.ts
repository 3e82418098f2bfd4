/** Our hooks in Claude Code's settings, edited in place so that all else stays as it was written. */
import { dirname, join } from "node:path";
import { applyEdits, type JSONPath, modify, parse, type ParseError, printParseErrorCode } from "jsonc-parser";
import { entryAt, makeFolder, readSource, replaceFile, shownPath, usingFile } from "../../app/system/files.ts";
import { Fault } from "../../core/diagnostic.ts";
import type { Notice, TextLine } from "../../report/model.ts";
import { type Guard, places, turns, wiring } from "../guard/mod.ts";
import { messages, words } from "./messages.ts";

/** Each event, and its matcher. */
const EVENTS = {
  UserPromptSubmit: undefined,
  PreToolUse: "Write|Edit|MultiEdit|NotebookEdit|Bash|PowerShell|Monitor",
  PostToolUse: "Write|Edit|MultiEdit",
  Stop: undefined,
  SubagentStop: undefined,
  Interrupt: undefined,
  StopFailure: undefined,
  ConfigChange: "project_settings|local_settings",
};
const SECONDS = 300;

interface Settings {
  readonly hooks?: Record<string, Array<{ hooks?: unknown[] } | null>>;
  readonly disableAllHooks?: boolean;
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
    const group = groups.findIndex((each) => Array.isArray(each?.hooks) && each.hooks.some(isOurs));
    if (group < 0) continue;
    // Whatever holds nothing else goes with it. A list is written anew, which the library does more surely than a removal.
    const kept = groups[group]!.hooks!.filter((hook) => !isOurs(hook));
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
  return join((await places()).madeStateFolder(root), `undo-${name.split("/").at(-1)}`);
}

/** The file less our hooks: to the letter, if nobody has touched it since. */
async function undone(guard: Guard, name: string): Promise<string | null> {
  const path = join(guard.root, name);
  const text = textAt(path);
  const saved = textAt(await undoPath(guard, name));
  const undo: Undo | undefined = saved ? parse(saved) : undefined;
  if (undo?.after === text) return undo.before;
  return text?.trim() ? withoutOurs(text, shownPath(path), (await wiring()).isOurHook) : text;
}

export async function install(guard: Guard, command: string, isLocal: boolean): Promise<Notice> {
  const { SETTINGS_FILES, HOOK_MARK } = await wiring();
  const [name, other] = isLocal ? SETTINGS_FILES.toReversed() : SETTINGS_FILES;
  const path = join(guard.root, name);
  const file = shownPath(path);
  const before = await undone(guard, name);
  const rest = await undone(guard, other);
  let after = before?.trim() ? before : "{}\n";
  for (const [event, matcher] of Object.entries(EVENTS)) {
    const group = { matcher, hooks: [{ type: "command", command, timeout: SECONDS, statusMessage: HOOK_MARK }] };
    const isListed = settingsIn(after, file).hooks?.[event] !== undefined;
    after = isListed ? edited(after, ["hooks", event, -1], group) : edited(after, ["hooks", event], [group]);
  }
  replaceFile(await undoPath(guard, name), JSON.stringify({ before, after } satisfies Undo));
  makeFolder(dirname(path));
  replaceFile(path, after);
  // In both files, each hook would run twice.
  put(join(guard.root, other), rest);
  await (await turns()).noteWiring(guard, "install");
  const isOff = [after, rest?.trim() || "{}"].some((text) => settingsIn(text, file).disableAllHooks);
  const warnings = [
    ...isOff ? [words.hooksAreOff] : [],
    ...isLocal || !/^'?(\/|\w:)/.test(command) ? [] : [words.thisMachineOnly],
  ];
  const lines = [
    words.installed(file),
    ...warnings.map((text): TextLine => ({ tone: "warning", text })),
    words.afterInstall,
  ];
  return { kind: "notice", exitCode: isOff ? 1 : 0, lines };
}

export async function uninstall(guard: Guard): Promise<Notice> {
  const lines: TextLine[] = [];
  for (const name of (await wiring()).SETTINGS_FILES) {
    const path = join(guard.root, name);
    if (put(path, await undone(guard, name))) lines.push(words.uninstalled(shownPath(path)));
  }
  await (await turns()).noteWiring(guard, "uninstall");
  return { kind: "notice", exitCode: 0, lines: lines.length > 0 ? lines : [words.notInstalled] };
}

/** Says whether it changed anything. */
function put(path: string, text: string | null): boolean {
  if (text === textAt(path)) return false;
  if (text !== null) replaceFile(path, text);
  else usingFile(path, () => Deno.removeSync(path));
  if (text === null && [...Deno.readDirSync(dirname(path))].length === 0) Deno.removeSync(dirname(path));
  return true;
}

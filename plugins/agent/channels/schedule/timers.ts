/** Installing, listing and removing a schedule as a systemd user timer. */
import { join } from "node:path";
import * as v from "valibot";
import { type InputOf, misuse, nameOf } from "../../../../app/plugin/params.ts";
import type { Context } from "../../../../app/plugin/plugin.ts";
import { keyHider } from "../../../../app/providers/mod.ts";
import { parsedJson } from "../../../../app/settings/json.ts";
import { environmentVariable } from "../../../../app/system/environment.ts";
import { entriesIn, entryAt, textOrNothing, usingFile } from "../../../../app/system/files.ts";
import { makeFolder, replaceFile } from "../../../../app/system/writing.ts";
import { launchWords } from "../../../../app/system/launch.ts";
import { runProgram, textOf } from "../../../../app/system/process.ts";
import { userConfigFolder } from "../../../../app/system/user_folders.ts";
import { diagnosticsOf, Fault, say } from "../../../../core/diagnostic.ts";
import type { TextLine } from "../../../../report/model.ts";
import { makePrivateFolder } from "../../store/places.ts";
import { type SCHEDULE, SCHEDULED } from "../input.ts";
import { messages as channelMessages } from "../messages.ts";
import { SECRET_VARIABLES, takeSecrets } from "../secrets.ts";
import { shownCause } from "../trouble.ts";
import { messages, words } from "./messages.ts";
import { calendarOf, intervalText, isWritablePath, serviceText, timerText } from "./units.ts";

const SCHEMA = "oracle.temporizador/v1";
const PREFIX = "oracle-agent-";

/** The first line of a timer's file. */
const NOTE = v.object({ schema: v.literal(SCHEMA), objective: v.string(), seconds: v.number(), log: v.string() });

export type Timer = Omit<v.InferOutput<typeof NOTE>, "schema"> & { readonly name: string };

/** A timer starts with next to no environment. These choose its programs, model, sandbox, network and folders. */
const CARRIED_VARIABLES = [
  "PATH",
  "ORACLE_MODEL",
  "MOYTER_MODEL",
  "OLLAMA_HOST",
  "OPENAI_BASE_URL",
  "ANTHROPIC_BASE_URL",
  "ORACLE_AGENT_DATA",
  "ORACLE_AGENT_CONFIG",
  "ORACLE_DATABASE_URL",
  "ORACLE_CHROMIUM",
  "MOYTER_ENABLE_TUNNEL",
  "ORACLE_STATE_DIR",
  "ORACLE_PROYECTO",
  "ORACLE_PROJECT",
  "XDG_CONFIG_HOME",
  "XDG_STATE_HOME",
  "XDG_CACHE_HOME",
  "ORACLE_PYTHON",
  "PYTHONUSERBASE",
  "ORACLE_SANDBOX_IMAGE",
  "DOCKER_HOST",
  "DOCKER_CONTEXT",
  ...["HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY"].flatMap((name) => [name, name.toLowerCase()]),
  "DENO_DIR",
  "DENO_CERT",
  "DENO_TLS_CA_STORE",
  "NODE_EXTRA_CA_CERTS",
];

/** An address with a password or a query is a key, which no unit may hold. */
function holdsCredentials(variable: string): boolean {
  return /_(URL|HOST|PROXY)$/i.test(variable) && /[@?]/.test(environmentVariable(variable) ?? "");
}

function configFolder(): string {
  return userConfigFolder() ?? misuse(messages.noHome());
}

function unitFolder(): string {
  return join(configFolder(), "systemd", "user");
}

function filesOf(name: string): Record<"timer" | "service" | "keys", string> {
  if (!/^[A-Za-z0-9][\w-]{0,63}$/.test(name)) misuse(messages.badName(name));
  return {
    timer: join(unitFolder(), `${PREFIX}${name}.timer`),
    service: join(unitFolder(), `${PREFIX}${name}.service`),
    keys: join(configFolder(), "oracle", "schedules", `${name}.env`),
  };
}

export function installedTimers(): Timer[] {
  const files = entryAt(unitFolder()) ? entriesIn(unitFolder()).map(({ name }) => name) : [];
  return files.filter((file) => file.startsWith(PREFIX) && file.endsWith(".timer")).flatMap((file) => {
    const path = join(unitFolder(), file);
    const written = /^# (\{.*\})$/m.exec(textOrNothing(path))?.[1];
    // With no note, it is somebody else's.
    if (written === undefined) return [];
    const note = v.safeParse(NOTE, parsedJson(written));
    if (!note.success) throw new Fault(channelMessages.otherFormat(path, SCHEMA));
    const { objective, seconds, log } = note.output;
    return [{ name: file.slice(PREFIX.length, -".timer".length), objective, seconds, log }];
  });
}

/** As systemd says it: `active`, `inactive` or `failed`. */
export async function stateOf({ name }: Timer): Promise<string> {
  const finished = await runProgram(["systemctl", "--user", "is-active", `${PREFIX}${name}.timer`]).catch(() => {});
  return finished && textOf(finished).trim() || "unknown";
}

export async function install(timer: Timer, input: InputOf<typeof SCHEDULE>, context: Context): Promise<TextLine[]> {
  const { name, objective, seconds, log } = timer;
  const files = filesOf(name);
  const rival = installedTimers().find((other) => other.log === log && other.name !== name);
  if (rival) misuse(messages.sharedLog(rival.name, log));
  for (const path of [context.root, files.keys]) if (!isWritablePath(path)) misuse(messages.badFolder(path));
  const environment = Object.fromEntries(CARRIED_VARIABLES.flatMap((variable) => {
    const value = environmentVariable(variable);
    return value === undefined || holdsCredentials(variable) ? [] : [[variable, value]];
  }));
  const command = commandOf(timer, input, context);
  const hide = keyHider();
  if ([...command, ...Object.values(environment)].some((word) => hide(word) !== word)) misuse(messages.holdsSecret());

  const earlier = Object.values(files).map((path) => ({ path, text: entryAt(path) && textOrNothing(path) }));
  makeFolder(unitFolder());
  try {
    keepWebhook(files.keys, input.webhook ?? takeSecrets().webhook);
    replaceFile(files.service, serviceText({ name, folder: context.root, command, environment, keysFile: files.keys }));
    replaceFile(files.timer, timerText(name, seconds, JSON.stringify({ schema: SCHEMA, objective, seconds, log })));
    await systemctl("daemon-reload");
    await systemctl("enable", `${PREFIX}${name}.timer`);
    await systemctl("restart", `${PREFIX}${name}.timer`);
  } catch (error) {
    // Files that systemd never took would be listed as a schedule, and send nothing.
    for (const { path, text } of earlier) text === undefined ? removeFile(path) : replaceFile(path, text);
    throw error;
  }
  return [words.installed(name, intervalText(seconds), log), ...adviceOn(timer, input, files.keys)];
}

function commandOf({ objective, log }: Timer, input: InputOf<typeof SCHEDULE>, { toolchain, lang }: Context): string[] {
  const flags = Object.entries(SCHEDULED).flatMap(([key, param]) =>
    [input[key as keyof typeof SCHEDULED]].flat()
      .filter((value) => value !== undefined && value !== false)
      .map((value) => `--${nameOf(param).en}${value === true ? "" : `=${value}`}`)
  );
  const run = ["agent", "schedule", "--once", `--log-file=${log}`, `--lang=${lang}`, ...flags, "--", objective];
  return [...launchWords(toolchain.location), ...run];
}

/** A webhook's address is a credential, so it goes in the private file of keys, whose other lines stay. */
function keepWebhook(keysFile: string, address: string | undefined): void {
  const [variable] = SECRET_VARIABLES.webhook;
  const kept = textOrNothing(keysFile).split("\n").filter((line) => line !== "" && !line.startsWith(`${variable}=`));
  const added = address === undefined ? [] : [`${variable}='${new URL(address).href.replaceAll("'", "%27")}'`];
  makePrivateFolder(join(keysFile, ".."));
  const text = [...kept, ...added].map((line) => `${line}\n`).join("");
  replaceFile(keysFile, text, 0o600);
}

function adviceOn({ seconds }: Timer, input: InputOf<typeof SCHEDULE>, keysFile: string): TextLine[] {
  const services = [input.provider ?? "ollama", ...input.search ? [input.search] : []];
  const keys = [
    ...services.map((service) => `${service.toUpperCase()}_API_KEY`),
    ...input.database ?? environmentVariable("ORACLE_DATABASE_URL") ? ["PGPASSWORD"] : [],
    ...CARRIED_VARIABLES.filter(holdsCredentials),
  ];
  const lacking = keys.filter((key) => environmentVariable(key) && !textOrNothing(keysFile).includes(`${key}=`));
  return [
    ...calendarOf(seconds).length === 0
      ? [{ tone: "warning", text: words.offCalendar(intervalText(seconds)) } as const]
      : [],
    ...lacking.length > 0 ? [{ tone: "warning", text: words.keysGoIn(lacking.join(", "), keysFile) } as const] : [],
    words.linger,
  ];
}

export async function remove(name: string): Promise<TextLine[]> {
  const files = filesOf(name);
  const timer = installedTimers().find((each) => each.name === name) ?? misuse(messages.noTimer(name));
  await systemctl("disable", "--now", `${PREFIX}${name}.timer`);
  await systemctl("stop", `${PREFIX}${name}.service`);
  Object.values(files).forEach(removeFile);
  await systemctl("daemon-reload");
  return [words.removed(name, timer.log)];
}

function removeFile(path: string): void {
  if (entryAt(path)) usingFile(path, () => Deno.removeSync(path));
}

async function systemctl(...args: string[]): Promise<void> {
  const { code, stderr } = await runProgram(["systemctl", "--user", ...args]).catch((error) => {
    throw new Fault(messages.systemctl(args.join(" "), diagnosticsOf(error)[0].message));
  });
  const cause = shownCause(stderr);
  if (code !== 0) throw new Fault(messages.systemctl(args.join(" "), say(cause, cause)));
}

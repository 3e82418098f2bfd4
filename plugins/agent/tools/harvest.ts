/** After a run, tries the self-test of each new or changed module of a persistent workspace. */
import { oneLine } from "../loose.ts";
import { type Language, languageOf } from "../report/literals.ts";
import type { Session } from "../session.ts";
import type { Candidate, Learnt } from "../store/shelf.ts";
import { execute } from "./execute.ts";
import { guarded } from "./perform.ts";
import { learn, type Trial } from "./skills.ts";

const MOST_TRIED = 10;
const MOST_BYTES = 1 << 18;
const MOST_OFFERED = 12;
const SELF_TEST: Readonly<Record<Language, RegExp>> = {
  python: /^if\s+__name__\s*==\s*["']__main__["']\s*:/m,
  typescript: /^if\s*\(\s*import\.meta\.main\s*\)/m,
};
/** A block that only prints would pass whatever the module did. */
const CAN_FAIL = /\b(?:assert\w*|raise|throw|unittest|pytest)\b/;
const NETWORK =
  /^\s*(?:import|from)\s+(?:socket|requests|httpx|aiohttp|urllib\.request|http\.client)\b|\bfetch\(|\bDeno\.connect/m;
const DEFINITION = /^(?:def|class|export (?:async )?(?:function|class|const)) ([a-zA-Z]\w*(?:\([^)\n]*\))?)/gm;

export async function harvest(session: Session): Promise<void> {
  const { workspace, shelf, settings } = session;
  const files = workspace.files();
  const known = shelf.all();
  const gone = known.filter(({ kind, name }) => kind === "module" && !files.some(({ path }) => path === name));
  if (gone.length > 0) shelf.change((items) => items.filter(({ name }) => !gone.some((each) => each.name === name)));
  const fresh = files.filter(({ path, size }) =>
    /^[\w-]+\.(?:py|ts)$/.test(path) && size <= MOST_BYTES && !Object.hasOwn(settings.attachments ?? {}, path) &&
    !known.some((item) => item.name === path && shelf.standingOf(item) !== "changed")
  );
  for (const { path } of fresh.slice(0, MOST_TRIED)) {
    const candidate = moduleOf(path, new TextDecoder().decode(workspace.read(path)));
    learn(session, candidate, await selfTest(session, candidate));
  }
}

function moduleOf(name: string, code: string): Candidate {
  const description = oneLine(Array.from(code.matchAll(DEFINITION), ([, signature]) => signature).join(", "), 200);
  const privileges = NETWORK.test(code) ? ["network"] : [];
  return { kind: "module", name, description, language: languageOf(name)!, code, privileges, parameters: {} };
}

/** The hooks see it as they see any other code that runs. */
async function selfTest(session: Session, { name, language, code }: Candidate): Promise<Trial[]> {
  if (!SELF_TEST[language].test(code) || !CAN_FAIL.test(code)) return [];
  let exit = -1;
  const run = async () => {
    const ran = await execute(session, language, code, "copy");
    exit = ran.code;
    return { succeeded: exit === 0, text: ran.text };
  };
  const { text } = await guarded(session, { name: `execute_${language}`, run }, { code });
  return [{ nombre: name, codigo: exit, esperado: "", obtenido: "", salida: text }];
}

/** What the planner is told of the modules. */
export function inventoryOf(modules: readonly Learnt[]): string {
  const lines = modules.slice(-MOST_OFFERED).map(({ name, description }) => `- ${name}: ${description}`);
  const advice = "These modules are in the workspace and pass their own tests. Import them; do not write them again:";
  return lines.length === 0 ? "" : [advice, ...lines].join("\n");
}

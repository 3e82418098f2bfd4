/** The tools of a run: those of its preset that can work here, and what the operator asked for. */
import { misuse } from "../../../app/plugin/params.ts";
import { leadsInside } from "../../../app/system/containment.ts";
import type { Diagnostic } from "../../../core/diagnostic.ts";
import { sandboxProblem } from "../../../app/sandbox/mod.ts";
import { messages } from "../messages.ts";
import { verifyCommand } from "../operator/config.ts";
import type { AgentTool, Session } from "../session.ts";
import { PRESETS } from "../settings.ts";
import { CODE_TOOLS } from "./code.ts";
import { DEFENCES } from "./defences.ts";
import { DELEGATE } from "./delegate.ts";
import { FILE_TOOLS } from "./files.ts";
import { readingTools, writingTools } from "./git.ts";
import { Repository } from "./repository.ts";
import { PROPOSE_SKILL, skillTool } from "./skills.ts";

const MOST_SKILLS = 8;

/** Gives why Python and commands were left out, if they were. */
export async function equip(session: Session, configFolders: readonly string[]): Promise<Diagnostic | undefined> {
  const { settings, shelf } = session;
  const problem = await sandboxProblem();
  const withheld = [
    ...problem ? ["execute_python", "run_command"] : [],
    ...settings.workspaceMode === "off" ? ["write_file"] : [],
  ];
  const names = PRESETS[settings.preset].tools.filter((name) => !withheld.includes(name));
  const tools = [
    ...[...CODE_TOOLS, ...FILE_TOOLS, ...DEFENCES].filter(({ name }) => names.includes(name)),
    ...await gitTools(session, configFolders),
    ...settings.delegations > 0 ? [DELEGATE] : [],
    ...settings.learnSkills ? [PROPOSE_SKILL, ...shelf.usable("skill").slice(-MOST_SKILLS).map(skillTool)] : [],
  ];
  for (const tool of tools) session.tools.set(tool.name, tool);
  return problem;
}

async function gitTools(
  { settings, workspace, deliveries }: Session,
  configFolders: readonly string[],
): Promise<AgentTool[]> {
  if (settings.repository === undefined) return [];
  const repository = await Repository.around(settings.repository, verifyCommand(configFolders));
  if (PRESETS[settings.preset].git === "read") return readingTools(repository);
  // The verify command runs outside the sandbox, so the model must have no way to put a file where it looks.
  const exposed = [workspace.root, deliveries].find((folder) => leadsInside(repository.root, folder));
  if (exposed) misuse(messages.insideRepository(exposed));
  return [...readingTools(repository), ...writingTools(repository)];
}

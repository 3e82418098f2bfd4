/** The tools of a run: those of its preset that can work here, and what the operator asked for. */
import { misuse } from "../../../app/plugin/params.ts";
import { leadsInside } from "../../../app/system/containment.ts";
import type { Diagnostic } from "../../../core/diagnostic.ts";
import { sandboxProblem } from "../../../app/sandbox/mod.ts";
import { listed, worded } from "../../../report/messages.ts";
import { messages } from "../messages.ts";
import { gitPolicy } from "../operator/config.ts";
import { databaseGrant, mayTunnel, webGrant } from "../operator/grants.ts";
import type { AgentTool, Session } from "../session.ts";
import { PRESETS, type Settings } from "../settings.ts";
import { dataFolder } from "../store/places.ts";
import { browserTool } from "./browser/tool.ts";
import { CODE_TOOLS } from "./code.ts";
import { DEFENCES } from "./defences.ts";
import { DELEGATE } from "./delegate.ts";
import { FILE_TOOLS } from "./files.ts";
import { inBrief, surplusOf } from "./fitting.ts";
import { readingTools, writingTools } from "./git.ts";
import { fileReaders, fileWriter } from "./git_files.ts";
import { messages as toolMessages } from "./messages.ts";
import { Repository } from "./repository.ts";
import { serverTools } from "./servers/tools.ts";
import { PROPOSE_SKILL, skillTool } from "./skills.ts";

const MOST_SKILLS = 8;

/** Gives why some were left out, if any were: no sandbox for Python and commands, or too small a context. */
export async function equip(session: Session, configFolders: readonly string[]): Promise<Diagnostic | undefined> {
  const { settings, shelf } = session;
  const problem = await sandboxProblem();
  const withheld = [
    ...problem ? ["execute_python", "run_command"] : [],
    ...settings.workspaceMode === "off" ? ["write_file"] : [],
  ];
  const names = PRESETS[settings.preset].tools.filter((name) => !withheld.includes(name));
  const servers = serverTools(mayTunnel(settings), settings.servePublic === true);
  // The checks are the analyst's trade, and to the others an extra.
  const needsChecks = settings.preset === "analyst";
  const checks = DEFENCES.filter(({ name }) => names.includes(name)).map((each) => needsChecks ? each : inBrief(each));
  const needed = [...needsChecks ? checks : [], ...settings.tunnel ? servers : []].map(({ name }) => name);
  const tools = [
    ...[...CODE_TOOLS, ...FILE_TOOLS, ...checks, browserTool(), ...servers].filter(({ name }) => names.includes(name)),
    ...names.includes("query_database") ? await databaseTools(settings, configFolders) : [],
    ...names.includes("web_fetch") ? await internetTools(settings, configFolders) : [],
    ...await gitTools(session, configFolders),
    ...settings.delegations > 0 ? [DELEGATE] : [],
    ...settings.learnSkills ? [PROPOSE_SKILL, ...shelf.usable("skill").slice(-MOST_SKILLS).map(skillTool)] : [],
  ];
  const surplus = surplusOf(tools, needed, settings);
  for (const tool of tools) if (!surplus.includes(tool.name)) session.tools.set(tool.name, tool);
  if (surplus.length === 0) return problem;
  const crowded = toolMessages.crowded(surplus.join(", "), settings.contextSize);
  return problem ? { message: listed([problem, crowded].map(worded), "\n") } : crowded;
}

async function databaseTools(settings: Settings, configFolders: readonly string[]): Promise<AgentTool[]> {
  const grant = databaseGrant(settings, configFolders);
  return grant ? [await (await import("./database/tool.ts")).databaseTool(grant, settings)] : [];
}

async function internetTools(settings: Settings, configFolders: readonly string[]): Promise<AgentTool[]> {
  const grant = webGrant(settings, configFolders);
  const { search, searchUrl, webAllow = [] } = settings;
  if (!grant && (search || searchUrl || webAllow.length > 0)) misuse(toolMessages.webIsOff());
  if (searchUrl && !grant?.search) misuse(toolMessages.searchUnnamed());
  return grant ? (await import("./web/tools.ts")).webTools(grant) : [];
}

async function gitTools(
  { settings, workspace, deliveries }: Session,
  configFolders: readonly string[],
): Promise<AgentTool[]> {
  if (settings.repository === undefined) return [];
  const repository = await Repository.around(settings.repository, gitPolicy(configFolders));
  const readers = [...fileReaders(repository), ...readingTools(repository)];
  if (PRESETS[settings.preset].git === "read") return readers;
  // The verify command may run outside the sandbox, so the model must have no unnoticed way to put a file where it looks.
  const exposed = [workspace.root, deliveries].find((folder) => leadsInside(repository.root, folder));
  if (exposed) misuse(messages.insideRepository(exposed));
  const governing = [...configFolders, dataFolder(settings.dataDir)];
  return [...readers, fileWriter(repository, governing), ...writingTools(repository)];
}

/** Where each session's turn began. It is kept in the state folder, out of the agent's way. */
import { join } from "node:path";
import { parsedJson } from "../../app/settings/json.ts";
import { entriesIn, entryAt, textOrNothing } from "../../app/system/files.ts";
import { replaceFile } from "../../app/system/writing.ts";
import type { Position, Start } from "../../app/system/git_history.ts";
import { sha256 } from "../../app/system/hash.ts";
import { places } from "../guard/mod.ts";

const FORMAT = "oracle.turno/v1";
const PREFIX = "turn-";
/** Git itself keeps a snapshot for a month. */
const KEPT_MS = 10 * 86_400_000;

/** When a turn began, in milliseconds, and where git stood. */
export interface Beginning {
  readonly began: number;
  readonly start: Position;
}

export interface TurnRecord extends Beginning {
  readonly start: Start;
  /** The sub-agent that was the first to come to this worktree. */
  readonly subagent?: string;
  /** What differs from `start` is the agent's, and no stop has let it pass. */
  readonly isOpen: boolean;
  /** The tree as an interruption left it. What differs from that is the person's. */
  readonly left?: string;
  /** The tree at the prompt that followed an interruption. */
  readonly resumed?: string;
}

export class TurnRecords {
  private constructor(
    private readonly folder: string,
    private readonly name: string,
    private readonly madeFolder: () => string,
  ) {}

  static async of(root: string, session: string): Promise<TurnRecords> {
    const { stateFolder, madeStateFolder } = await places();
    return new TurnRecords(stateFolder(root), `${PREFIX}${sha256(session).slice(0, 16)}`, () => madeStateFolder(root));
  }

  read<T extends Beginning = TurnRecord>(name = this.name): T | undefined {
    const path = join(this.folder, name);
    const { format, ...record } = Object(parsedJson(textOrNothing(path)));
    const isRecent = Date.now() - (entryAt(path)?.mtime?.getTime() ?? 0) < KEPT_MS;
    return format === FORMAT && record.began !== undefined && isRecent ? record : undefined;
  }

  write<T extends Beginning = TurnRecord>(record: NoInfer<T>): void {
    replaceFile(join(this.madeFolder(), this.name), JSON.stringify({ format: FORMAT, ...record }));
  }

  /** Those that other sessions left at an interruption. They are dropped, and so are the stale ones. */
  takeAbandoned(): TurnRecord[] {
    const others = entriesIn(this.folder).filter(({ name }) => name.startsWith(PREFIX) && name !== this.name);
    return others.flatMap(({ name }) => {
      const record = this.read(name);
      if (record && !record.left) return [];
      Deno.removeSync(join(this.folder, name));
      return record ?? [];
    });
  }
}

/** A session's latest turn, in whichever worktree it began. With no `session`, the install of the hooks stands for one. */
function latestOf(project: string, session?: string): Promise<TurnRecords> {
  return TurnRecords.of(project, session === undefined ? "\ninstall" : `${session}\nlatest`);
}

export async function noteBeginning(project: string, beginning: Beginning, session?: string): Promise<void> {
  (await latestOf(project, session)).write<Beginning>(beginning);
}

export async function lastBeginning(project: string, session: string): Promise<Beginning | undefined> {
  return (await latestOf(project, session)).read<Beginning>() ?? (await latestOf(project)).read<Beginning>();
}

/** Where each session's turn began. It is kept in the state folder, out of the agent's way. */
import { join } from "node:path";
import { parsedJson } from "../../app/settings/json.ts";
import { entriesIn, entryAt, replaceFile, textOrNothing } from "../../app/system/files.ts";
import { sha256 } from "../../app/system/hash.ts";
import type { Start } from "../check/mod.ts";
import { places } from "../guard/mod.ts";

const FORMAT = "oracle.turno/v1";
const PREFIX = "turn-";
/** Git itself keeps a snapshot for two weeks. */
const KEPT_MS = 10 * 86_400_000;

export interface TurnRecord {
  readonly start: Start;
  /** What differs from `start` is the agent's, and no stop has let it pass. */
  readonly isOpen: boolean;
  /** The tree as an interruption left it. What differs from that is the person's. */
  readonly left?: string;
  /** The tree at the prompt that followed an interruption. */
  readonly resumed?: string;
}

export class TurnRecords {
  private constructor(private readonly folder: string, private readonly name: string) {}

  static async of(root: string, session: string): Promise<TurnRecords> {
    return new TurnRecords((await places()).madeStateFolder(root), `${PREFIX}${sha256(session).slice(0, 16)}`);
  }

  read(name = this.name): TurnRecord | undefined {
    const path = join(this.folder, name);
    const { format, ...record } = Object(parsedJson(textOrNothing(path)));
    const isRecent = Date.now() - (entryAt(path)?.mtime?.getTime() ?? 0) < KEPT_MS;
    return format === FORMAT && isRecent ? record : undefined;
  }

  write(record: TurnRecord): void {
    replaceFile(join(this.folder, this.name), JSON.stringify({ format: FORMAT, ...record }));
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

/** The servers that runs have left. Each has a folder in the data folder, and is alive while its lock is held. */
import { join } from "node:path";
import * as v from "valibot";
import { entriesIn, entryAt, textOrNothing } from "../../../../app/system/files.ts";
import { replaceFile } from "../../../../app/system/writing.ts";
import { removeTree } from "../../../../app/system/scratch.ts";
import { Fault, type Message } from "../../../../core/diagnostic.ts";
import { compareText } from "../../../../core/value.ts";
import { listed } from "../../../../report/messages.ts";
import { parsedJson } from "../../loose.ts";
import { openLock } from "../../store/places.ts";
import { messages, replies } from "./messages.ts";

const SCHEMA = "oracle.servidor/v1";
const RECORD = v.object({
  schema: v.literal(SCHEMA),
  id: v.string(),
  url: v.string(),
  public_url: v.optional(v.string()),
  expires: v.string(),
});
/** A folder with no record yet belongs to a server that is starting, unless it is older than this. */
const STARTING_MS = 300_000;
const STOPPING_MS = 10_000;
const LOOK_EVERY_MS = 50;

export type ServerRecord = Omit<v.InferOutput<typeof RECORD>, "schema">;

export class ServerFolder {
  readonly files: string;
  readonly lock: string;
  readonly #record: string;

  constructor(readonly path: string) {
    this.files = join(path, "files");
    this.lock = join(path, "server.lock");
    this.#record = join(path, "server.json");
  }

  static fresh(data: string): ServerFolder {
    const folder = new ServerFolder(join(data, "servers", crypto.randomUUID()));
    folder.#openLock().close();
    return folder;
  }

  #openLock(): Deno.FsFile {
    return openLock(join(this.path, "server"));
  }

  get isAlive(): boolean {
    using lock = this.#openLock();
    return !lock.tryLockSync(false);
  }

  get record(): ServerRecord | undefined {
    const read = v.safeParse(RECORD, parsedJson(textOrNothing(this.#record)));
    return read.success ? v.parse(v.omit(RECORD, ["schema"]), read.output) : undefined;
  }

  keep(record: ServerRecord): void {
    replaceFile(this.#record, JSON.stringify({ schema: SCHEMA, ...record }));
  }

  /** No process id is kept, since by now it could be another program's. */
  async stop(): Promise<void> {
    removeTree(this.files);
    for (const end = Date.now() + STOPPING_MS; this.isAlive && Date.now() < end;) {
      await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));
    }
    removeTree(this.path);
  }
}

export interface RunningServer {
  readonly record: ServerRecord;
  readonly folder: ServerFolder;
}

/** The soonest to end comes first. What dead servers left is removed. */
export function runningServers(data: string): RunningServer[] {
  const root = join(data, "servers");
  const entries = entryAt(root) ? entriesIn(root).filter(({ isDirectory }) => isDirectory) : [];
  return entries.flatMap(({ name }) => {
    const folder = new ServerFolder(join(root, name));
    const { record } = folder;
    if (folder.isAlive) return record ? [{ record, folder }] : [];
    if (record || Date.now() - Number(entryAt(folder.path)?.mtime) > STARTING_MS) removeTree(folder.path);
    return [];
  }).sort((a, b) => compareText(a.record.expires, b.record.expires));
}

export async function stopServer(data: string, id: string): Promise<void> {
  const running = runningServers(data);
  const server = running.find(({ record }) => record.id === id.trim());
  if (!server) throw new Fault(messages.noSuchServer(id, running.map(({ record }) => record.id).join(", ")));
  await server.folder.stop();
}

export function serverLine({ id, url, public_url, expires }: ServerRecord): Message {
  return listed([id, url, ...public_url ? [public_url] : [], replies.until(expires)], "  ");
}

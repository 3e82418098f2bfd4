/** The workspace's files. A file may hold anything that the model wrote, so reading one is not evidence. */
import { basename, extname, join } from "node:path";
import { objectOf, STRING } from "../../../app/plugin/schema.ts";
import { decodeText } from "../../../app/system/encoding.ts";
import { entryAt } from "../../../app/system/files.ts";
import { createFile } from "../../../app/system/writing.ts";
import { sha256 } from "../../../app/system/hash.ts";
import { clipped } from "../loose.ts";
import { replies } from "../messages.ts";
import { type AgentTool, tell } from "../session.ts";
import { typedIn } from "./authored.ts";
import { ok } from "./tool.ts";

const MOST_SHOWN = 1 << 16;

/** Never over a file that is there already. */
function freePath(folder: string, name: string): string {
  const ending = extname(name);
  const stem = name.slice(0, name.length - ending.length);
  for (let copy = 1;; copy++) {
    const path = join(folder, copy === 1 ? name : `${stem}-${copy}${ending}`);
    if (!entryAt(path)) return path;
  }
}

export const FILE_TOOLS: readonly AgentTool[] = [{
  name: "list_workspace",
  description: "Lists the files and their sizes.",
  inputSchema: objectOf({}),
  run(_, { workspace }) {
    const listing = workspace.files().map(({ path, size }) => `${path}\t${size} B`).join("\n");
    return ok(clipped(listing, MOST_SHOWN) || replies.empty);
  },
}, {
  name: "read_file",
  description: "Shows a text file. To report a figure of it, print it with code.",
  inputSchema: objectOf({ path: STRING }),
  run: ({ path }, { workspace }) => ok(clipped(decodeText(workspace.read(String(path))), MOST_SHOWN) || replies.empty),
}, {
  name: "write_file",
  description: "Writes a text file.",
  inputSchema: objectOf({ path: STRING, content: STRING }),
  kind: "escritura",
  run({ path, content }: { path: string; content: string }, { workspace, ledger }) {
    ledger.wrote(typedIn(path, content));
    ledger.wrote(path);
    workspace.write(path, content);
    return ok(replies.written(path));
  },
}, {
  name: "deliver_artifact",
  description: "Hands the user a file of the workspace, or one with this content.",
  inputSchema: objectOf({ path: STRING }, { content: STRING }),
  synonyms: { filename: "path" },
  kind: "entrega",
  run({ path: name, content }: { path: string; content?: string }, session) {
    const bytes = content ? new TextEncoder().encode(content) : session.workspace.read(name);
    // A leading dot would make it some program's settings.
    const path = freePath(session.deliveries, basename(name).replace(/^[.-]|^$|[\p{C}\\:]/gu, "_"));
    createFile(path, bytes);
    const artifact = { path, sha256: sha256(bytes) };
    session.ledger.artifacts.push(artifact);
    tell(session, { type: "artifact", ...artifact });
    return ok(replies.delivered(basename(path)));
  },
}];

/** The workspace's files. A file may hold anything that the model wrote, so reading one is not evidence. */
import { basename, extname, join } from "node:path";
import { decodeText } from "../../../app/system/encoding.ts";
import { entryAt, makeFolder, usingFile } from "../../../app/system/files.ts";
import { sha256 } from "../../../app/system/hash.ts";
import { clipped } from "../loose.ts";
import { replies } from "../messages.ts";
import { languageOf } from "../report/literals.ts";
import { tell } from "../session.ts";
import { type AgentTool, declare, ok, TEXT } from "./tool.ts";

const MOST_SHOWN = 1 << 16;

/** Never over a file that is there already. */
function freePath(folder: string, name: string): string {
  const ending = extname(name), stem = name.slice(0, name.length - ending.length);
  for (let copy = 1;; copy++) {
    const path = join(folder, copy === 1 ? name : `${stem}-${copy}${ending}`);
    if (!entryAt(path)) return path;
  }
}

export const FILE_TOOLS: readonly AgentTool[] = [{
  declaration: declare("list_workspace", "Lists the files and their sizes."),
  kind: "consulta",
  run: (_, { workspace }) =>
    ok(
      clipped(workspace.files().map(({ path, size }) => `${path}\t${size} B`).join("\n"), MOST_SHOWN) || replies.empty,
    ),
}, {
  declaration: declare("read_file", "Shows a text file. To report a figure of it, print it with code.", { path: TEXT }),
  kind: "consulta",
  run: ({ path }, { workspace }) => ok(clipped(decodeText(workspace.read(String(path))), MOST_SHOWN) || replies.empty),
}, {
  declaration: declare("write_file", "Writes a text file.", { path: TEXT, content: TEXT }),
  kind: "escritura",
  run(args, { workspace, ledger }) {
    const path = String(args.path), content = String(args.content);
    ledger.wrote(content, languageOf(path));
    ledger.wrote(path);
    workspace.write(path, content);
    return ok(replies.written(path));
  },
}, {
  declaration: declare("deliver_artifact", "Hands the user a file of the workspace, or one with this content.", {
    path: TEXT,
  }, { content: TEXT }),
  kind: "entrega",
  run(args, session) {
    const { path: name, content } = args, { workspace } = session;
    const bytes = content ? new TextEncoder().encode(String(content)) : workspace.read(String(name));
    makeFolder(session.deliveries);
    // A leading dot would make it some program's settings.
    const path = freePath(session.deliveries, basename(String(name)).replace(/^[.-]|^$|[\p{C}\\:]/gu, "_"));
    usingFile(path, () => Deno.writeFileSync(path, bytes, { createNew: true }));
    const artifact = { path, sha256: sha256(bytes) };
    session.ledger.artifacts.push(artifact);
    tell(session, { type: "artifact", ...artifact });
    return ok(replies.delivered(basename(path)));
  },
}];

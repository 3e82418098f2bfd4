import { visibleLibraries } from "../../app/library/discover.ts";
import { messages as libraryMessages } from "../../app/library/messages.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import { readConfig } from "../../app/project/config.ts";
import { messages as projectMessages } from "../../app/project/messages.ts";
import { shownPath } from "../../app/system/files.ts";
import { joined } from "../../report/messages.ts";
import type { Notice } from "../../report/model.ts";
import { messages } from "./messages.ts";

export async function listInstalled(_: unknown, context: Context): Promise<Notice> {
  const projectRoot = context.projectRootIfAny();
  const config = await readConfig(projectRoot);
  const visible = await visibleLibraries(projectRoot, config);
  const lines = [...visible.values()].map(({ id, version, root }) => {
    const use = config.libraries.includes(id) ? messages.selected : messages.unselected;
    return joined(`${id} ${version}  ${shownPath(root)}  (`, use, ")");
  });
  if (lines.length === 0) lines.push(messages.noneInstalled);
  const missing = config.libraries.filter((id) => !visible.has(id));
  const faults = missing.map((id) => projectMessages.missingLibrary(id, libraryMessages.whereToPut));
  return { kind: "notice", exitCode: faults.length > 0 ? 1 : 0, lines, faults };
}

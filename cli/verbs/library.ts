import { certify } from "../../app/library/certify.ts";
import { createLibrary } from "../../app/library/create.ts";
import { librariesUnder, visibleLibraries } from "../../app/library/discover.ts";
import { type Library, readLibrary } from "../../app/library/manifest.ts";
import { messages } from "../../app/library/messages.ts";
import { readConfig } from "../../app/project/config.ts";
import { messages as projectMessages } from "../../app/project/messages.ts";
import { shownPath } from "../../app/system/files.ts";
import { joined } from "../../report/messages.ts";
import type { Report } from "../../report/model.ts";
import type { Invocation } from "../invocation.ts";

export const create = ({ operands }: Invocation): Report => createLibrary(operands[0], operands[1]);
export const verify = ({ operands }: Invocation): Report => certify(libraryAt(operands[0]), false);
export const list = ({ operands }: Invocation): Report => certify(libraryAt(operands[0]), true);

export async function installed(invocation: Invocation): Promise<Report> {
  const root = invocation.rootIfAny();
  const config = await readConfig(root), visible = await visibleLibraries(root, config);
  const lines = [...visible.values()].map(({ id, version, root }) =>
    joined(
      `${id} ${version}  ${shownPath(root)}  (`,
      config.libraries.includes(id) ? messages.selected : messages.unselected,
      ")",
    )
  );
  const faults = config.libraries.filter((id) => !visible.has(id)).map((id) =>
    projectMessages.missingLibrary(id, messages.whereToPut)
  );
  return {
    kind: "notice",
    exitCode: faults.length > 0 ? 1 : 0,
    lines: lines.length > 0 ? lines : [messages.noneInstalled],
    faults,
  };
}

/** The library's own folder, or a package's that holds just one. */
function libraryAt(folder: string): Library {
  const found = librariesUnder(folder);
  return found.length === 1 ? found[0] : readLibrary(folder);
}

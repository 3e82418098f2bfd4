/** OpenSpec's `### Requirement:` sections, as `.requisito` files that nothing measures yet. */
import { basename, dirname, join } from "node:path";
import { messages as appMessages } from "../../app/messages.ts";
import { sectionsOf } from "../../app/openspec.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import { extensionFor, folderFor } from "../../app/project/layout.ts";
import { loadRequirements } from "../../app/project/loading.ts";
import { absolute, entryAt, filesUnder, readSource, relativePath } from "../../app/system/files.ts";
import { createFile } from "../../app/system/writing.ts";
import { Fault } from "../../core/diagnostic.ts";
import { checkRequirement } from "../../core/requirement.ts";
import { printTree } from "../../dsl/document.ts";
import { joined } from "../../report/messages.ts";
import type { Notice, TextLine } from "../../report/model.ts";
import { messages } from "./messages.ts";

interface Input {
  readonly path: string;
  readonly domain?: string;
  readonly write: boolean;
}

export function importSpecs({ path, domain, write }: Input, context: Context): Notice {
  const root = context.projectRoot();
  const taken = new Set(loadRequirements(root, []).map(({ value }) => value.id));
  const folder = folderFor(root, "requirements", context.lang);
  const extension = extensionFor(root, "requirement", context.lang);
  const lines: TextLine[] = [];
  let added = 0;
  for (const file of specsAt(path)) {
    for (const { name, text, scenarios } of sectionsOf(readSource(file).text)) {
      const id = `${domain ?? slug(basename(dirname(absolute(file))))}.${slug(name)}`;
      const source = `${relativePath(root, file)}#${name}`;
      const gap = messages.notMeasuredYet(scenarios.map((each) => each.name));
      const fields = [["texto", text.join(" ") || name], ["fuente", source], ["sin_medir", gap[context.lang]]];
      const tree = ["requisito", id, ...fields];
      const target = join(folder, checkRequirement(tree).id + extension);
      const isNew = !taken.has(id) && !entryAt(target);
      if (isNew && write) createFile(target, printTree("requirement", tree, new Map(), context.lang));
      if (isNew) added++;
      lines.push(isNew ? joined(`+ ${id}   `, gap) : joined(`= ${id}   `, messages.leftAlone));
      taken.add(id);
    }
  }
  if (lines.length === 0) throw new Fault(messages.noRequirements(path));
  lines.push("", messages.imported(added, write));
  if (!write && added > 0) lines.push(appMessages.writeHint);
  return { kind: "notice", exitCode: 0, lines };
}

/** A file, or the `spec.md` of a folder and of each folder in it. */
function specsAt(path: string): string[] {
  if (!entryAt(path, true)?.isDirectory) return [path];
  return filesUnder(path, ["spec.md"], [], false).filter((file) =>
    /^([^/]+\/)?spec\.md$/.test(relativePath(path, file))
  );
}

function slug(name: string): string {
  const ascii = name.normalize("NFKD").replace(/\P{ASCII}/gu, "").toLowerCase();
  return ascii.replace(/[^a-z0-9]+/g, "_").replace(/^_|_$/g, "").replace(/^(?=\d|$)/, "r_");
}

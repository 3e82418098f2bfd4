import { convertFile, convertFolder } from "../../app/convert.ts";
import { messages } from "../../app/messages.ts";
import { entryAt } from "../../app/system/files.ts";
import type { Report } from "../../report/model.ts";
import { misuse } from "../../app/plugin/params.ts";
import { FLAGS } from "../flags.ts";
import type { Invocation } from "../invocation.ts";

export async function run(invocation: Invocation): Promise<Report> {
  const [path] = invocation.operands, { lang } = invocation;
  const { macros } = await invocation.workspaceFor(path);
  if (invocation.has(FLAGS.toSurface)) return convertFolder(path, macros, lang, invocation.has(FLAGS.write));
  if (entryAt(path, true)?.isDirectory || invocation.has(FLAGS.write)) misuse(messages.folderNeedsFlag());
  return convertFile(path, macros, lang);
}

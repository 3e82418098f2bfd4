import { expandFile } from "../../app/convert.ts";
import type { Report } from "../../report/model.ts";
import type { Invocation } from "../invocation.ts";

export async function run(invocation: Invocation): Promise<Report> {
  const [path] = invocation.operands;
  return expandFile(path, await invocation.workspaceFor(path));
}

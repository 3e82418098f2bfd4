import { listScalars } from "../../app/scalars.ts";
import type { Report } from "../../report/model.ts";
import type { Invocation } from "../invocation.ts";

export async function run(invocation: Invocation): Promise<Report> {
  return listScalars(await invocation.workspaceFor("."));
}

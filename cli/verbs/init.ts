import { initProject } from "../../app/init.ts";
import type { Report } from "../../report/model.ts";
import { FLAGS } from "../flags.ts";
import type { Invocation } from "../invocation.ts";

export function run(invocation: Invocation): Report {
  return initProject(invocation.operands[0] ?? invocation.value(FLAGS.project) ?? ".", invocation.lang);
}

import { testProject } from "../../app/test/run.ts";
import type { Report } from "../../report/model.ts";
import { FLAGS } from "../flags.ts";
import type { Invocation } from "../invocation.ts";

export async function run(invocation: Invocation): Promise<Report> {
  return testProject(await invocation.project(), invocation.has(FLAGS.quick));
}

import { changesSince } from "../../app/changes/run.ts";
import type { Report } from "../../report/model.ts";
import { FLAGS } from "../flags.ts";
import type { Invocation } from "../invocation.ts";

export async function run(invocation: Invocation): Promise<Report> {
  return changesSince(await invocation.project(), invocation.value(FLAGS.since) ?? "HEAD");
}

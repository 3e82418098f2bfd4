import { importSpecs } from "../../app/openspec.ts";
import type { Report } from "../../report/model.ts";
import { FLAGS } from "../flags.ts";
import type { Invocation } from "../invocation.ts";

export function run(invocation: Invocation): Report {
  const options = { domain: invocation.value(FLAGS.domain), write: invocation.has(FLAGS.write), lang: invocation.lang };
  return importSpecs(invocation.root(), invocation.operands[0], options);
}

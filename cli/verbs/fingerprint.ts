import { declareReferents } from "../../app/referents.ts";
import type { Report } from "../../report/model.ts";
import type { Invocation } from "../invocation.ts";

export function run(invocation: Invocation): Report {
  return declareReferents(invocation.root(), invocation.operands);
}

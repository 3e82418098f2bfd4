import { VERSION } from "../../app/version.ts";
import { ALGEBRA_VERSION, SYNTAX_VERSION } from "../../core/vocabulary.ts";
import type { Report } from "../../report/model.ts";
import type { Invocation } from "../invocation.ts";
import { messages } from "../messages.ts";

export function run({ toolchain }: Invocation): Report {
  return {
    kind: "notice",
    exitCode: 0,
    lines: messages.version(VERSION, ALGEBRA_VERSION, SYNTAX_VERSION, toolchain.location),
  };
}

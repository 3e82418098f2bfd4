/** `deno task mutate:engine`: mutates the evaluator under its quick tests. It takes minutes, so CI does not run it. */
import { ORACLE, REPO } from "../support/command.ts";

const TESTS = "deno test -A --no-check --fail-fast tests/core/engine_edges_test.ts tests/conformance/";
const [deno, ...args] = [
  ...ORACLE,
  "mutate-code",
  "--target",
  "core/engine",
  "--command",
  TESTS,
  "--timeout",
  "15",
  ...Deno.args,
];
Deno.exit((await new Deno.Command(deno, { args, cwd: REPO }).spawn().status).code);

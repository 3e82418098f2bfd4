/** The Python of this folder, as a package that the project's interpreter can import. */
import { join, resolve } from "node:path";
import { makeFolder } from "../../../../app/system/writing.ts";
import { withGlobsExpanded } from "../../../../app/test_runs/arguments.ts";
import type { Suite } from "../../../../app/test_runs/model.ts";
import { SCRIPT as oracle_pytest } from "../../../../app/test_runs/reporters/oracle_pytest.py.ts";
import { SCRIPT as oracle_unittest } from "../../../../app/test_runs/reporters/oracle_unittest.py.ts";
import { RUNNERS } from "../../../../app/test_runs/runners/mod.ts";
import { SCRIPT as compiled } from "./compiled.py.ts";
import { SCRIPT as for_pytest } from "./for_pytest.py.ts";
import { SCRIPT as for_unittest } from "./for_unittest.py.ts";
import { SCRIPT as forks } from "./forks.py.ts";
import { SCRIPT as host } from "./host.py.ts";
import { SCRIPT as leftovers } from "./leftovers.py.ts";
import { SCRIPT as plain_tests } from "./plain_tests.py.ts";
import { SCRIPT as strays } from "./strays.py.ts";
import { SCRIPT as swap } from "./swap.py.ts";
import { SCRIPT as usage } from "./usage.py.ts";

const PACKAGE = "oracle_warm";
const MODULES = {
  __init__: "",
  compiled,
  for_pytest,
  for_unittest,
  forks,
  host,
  leftovers,
  plain_tests,
  strays,
  swap,
  usage,
  oracle_pytest,
  oracle_unittest,
};

export function writePackage(library: string): void {
  makeFolder(join(library, PACKAGE));
  for (const [name, text] of Object.entries(MODULES)) {
    Deno.writeTextFileSync(join(library, PACKAGE, `${name}.py`), text);
  }
}

/** The suite's command, with the host in it. */
export function hostWords({ runner, words }: Suite, cwd: string): string[] {
  const at = Math.max(words.indexOf(runner), 0);
  const [program, ...flags] = words.slice(0, at + 1);
  const given = words.slice(at + 1);
  const args = given[0] === "discover" ? given : withGlobsExpanded(given, RUNNERS[runner].options, cwd);
  const lead = runner === "pytest"
    ? [...flags, "-p", `${PACKAGE}.for_pytest`]
    : [...flags.slice(0, -1), `${PACKAGE}.for_unittest`];
  return [program.includes("/") ? resolve(cwd, program) : program, ...lead, ...args];
}

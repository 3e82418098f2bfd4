import assert from "node:assert/strict";
import { parseArguments } from "../../cli/arguments.ts";
import { findCommand } from "../../cli/find_command.ts";
import { unknownVerb } from "../../cli/near_miss.ts";
import { Folder } from "../support/command.ts";
import { COMMANDS } from "./toolchain.ts";

const quotedIn = ({ en }) => [...en.matchAll(/"(.+?)"/g)].map(([, name]) => name);

function hintFor(typed) {
  const { kind, words } = findCommand(COMMANDS, typed.split(" "));
  assert.equal(kind, "unknown", typed);
  return unknownVerb(COMMANDS, words).help;
}

Deno.test("words that name no verb get the verbs that they may mean", () => {
  const table = {
    "chek": ["check"],
    "chek src --quick": ["check"],
    "Check": ["check"],
    "jusgar": ["judge"],
    "help jugde": ["judge"],
    "--verison": ["version"],
    "-v": ["version"],
    "gaurd": ["guard"],
    "gaurd start": ["guard start"],
    "guard stat": ["guard status", "guard start"],
    "gate rn": ["gate run"],
    "gate github coment": ["gate github comment"],
    "hooks install": ["hook install"],
    "install hooks": ["hook install"],
    "hook-install": ["hook install"],
    "guard install": ["hook install"],
    "install": ["hook install"],
    "mutate_code": ["mutate-code"],
    "observe": ["case observe"],
    "obsrve": ["case observe"],
    "rule new": ["measure new"],
    "scan": ["check", "gate scan"],
    "run": ["check", "judge", "gate run", "eval run"],
    "lint": ["check", "gate lint"],
    "validate": ["check", "judge"],
    "status": ["guard status", "gate github status"],
    "setup": ["init", "hook install"],
    "help dta": ["help data"],
    "data": ["help data"],
    "xyzzy": [],
    "gate xyz": [],
  };
  for (const [typed, meant] of Object.entries(table)) assert.deepEqual(quotedIn(hintFor(typed)), meant, typed);
  assert.equal(hintFor("gate xyz").en, "see `oracle gate --help`");
  assert.equal(hintFor("--json check").en, "options go after the verb");
  assert.equal(hintFor("chek").es, "¿quisiste decir «comprobar» (check)?");
});

Deno.test("every verb is found from its name with two letters swapped", () => {
  for (const { name } of COMMANDS) {
    for (const spelling of [name.es, name.en].filter((each) => /^\w{4}/.test(each))) {
      const typed = spelling.replace(/^(.)(.)(.)/, "$1$3$2");
      if (typed !== spelling) assert.equal(quotedIn(hintFor(typed))[0], name.en, typed);
    }
  }
});

Deno.test("a mistyped flag gets its near miss, in the reader's language", () => {
  const { command } = findCommand(COMMANDS, ["judge"]);
  const table = { "--wiht=a.csv": ["--with"], "-with": ["--with"], "--parcal": ["--partial"], "--json=1": [] };
  for (const [typed, meant] of Object.entries({ ...table, "--trust": ["--trust-scalars"], "--hlep": ["--help"] })) {
    assert.throws(() => parseArguments(command, [typed], "en"), ({ diagnostics: [{ help }] }) => {
      assert.deepEqual(quotedIn(help), meant, typed);
      return true;
    });
  }
});

Deno.test("a near miss runs nothing, and exits as the release did", async () => {
  using folder = new Folder();
  const table = [
    ["jusgar", 1, /«jusgar»\n.*¿quisiste decir «juzgar»\?/],
    ["hook instal --git --lang en", 1, /no verb "hook instal"\n.*"hook install"/],
    ["check acept --lang en", 2, /"check accept"/],
    ["check src --lang en", 2, /"src" is one argument too many/],
    ["juzgar a.csv b.xlsx", 2, /sobra «a.csv»\n.*oracle juzgar --con a.csv --con b.xlsx\n/],
    ["iniciar", 1, /«init»/],
    ["gancho estado", 1, /«guard estado»/],
    ["help --lang fr", 1, /no admite «fr»/],
  ];
  for (const [typed, exit, said] of table) {
    const { code, stdout, stderr } = await folder.oracle(typed);
    assert.deepEqual([code, stdout], [exit, ""], typed);
    assert.match(stderr, said);
  }
});

import assert from "node:assert/strict";
import { parseArguments } from "../../cli/arguments.ts";
import { findCommand } from "../../cli/find_command.ts";
import { ownCommand, SPANISH_VERBS } from "../../core/own_commands.ts";
import { COMMANDS } from "../english/plugins.ts";

function meaningOf(line) {
  const { command, rest } = findCommand(COMMANDS, line.split(" ").slice(1));
  return [command.name, [...parseArguments(command, rest, "es").values()]];
}

Deno.test("a finding's command means the same in Spanish", () => {
  const tails = { "gate run": " task.md", "guard reset": " --reason TEXT", "guard log": " --repair" };
  const lines = Object.keys(SPANISH_VERBS).map((verb) => `oracle ${verb}${tails[verb] ?? ""}`);
  for (const line of [...lines, "oracle hook install --agent codex", "oracle check replay now --mutant a:1 --base b"]) {
    const { es, en } = ownCommand(line);
    assert.equal(en, line);
    assert.notEqual(es, line);
    if (!line.includes("--reason")) assert.deepEqual(meaningOf(es), meaningOf(line), line);
  }
});

Deno.test("a user's text in a command, and a user's own command, stay as they are", () => {
  assert.equal(
    ownCommand(`oracle check replay old-tests 'a.ts::takes --agent now' --test "x --mutant y"`).es,
    `oracle comprobar repetir tests-de-antes 'a.ts::takes --agent now' --test "x --mutant y"`,
  );
  assert.equal(ownCommand("oracle guard reset --reason TEXT").es, "oracle guard reiniciar --motivo TEXTO");
  for (const line of ["pytest --agent x", "oracle guard logs"]) assert.equal(ownCommand(line).es, line);
});

/** The verbs, as the manual and oracle(1) list them. */
import { GROUPS } from "../../app/plugin/groups.ts";
import { examplesOf, flagsOf, synopsisOf } from "../../app/plugin/help.ts";
import { words } from "../../app/plugin/help_messages.ts";
import { usageOf } from "../../app/plugin/params.ts";
import type { Command } from "../../app/plugin/plugin.ts";
import { say } from "../../core/diagnostic.ts";
import type { Topic } from "../../report/formats/manual.ts";
import { joined, listed } from "../../report/messages.ts";

export const EXIT_STATUS: Topic = {
  name: say("Estado de salida", "Exit status"),
  entries: [
    [joined("0"), say("verde: se cumplieron todas las reglas", "green: every rule held")],
    [joined("1"), say("rojo, o no se midió nada", "red, or nothing was measured")],
    [joined("2"), say("no se pudo juzgar", "could not judge")],
  ],
};

/** A topic for each job. */
export function verbTopics(commands: readonly Command[]): Topic[] {
  return GROUPS.map(({ id, title }) => ({
    name: title,
    entries: commands.filter(({ group }) => group === id).map(entryOf),
  }));
}

function entryOf(command: Command): Topic["entries"][number] {
  const flags = flagsOf(command).map((flag) => joined("[", usageOf(flag), "]"));
  const [example] = examplesOf(command);
  return [listed([synopsisOf(command), ...flags], " "), joined(command.about, ". ", words.example, " ", example)];
}

/** What backs a finding, for the text and for the page: its fields, and the command that shows it again. */
import { quoted } from "../../app/system/quote.ts";
import { type Message, say } from "../../core/diagnostic.ts";
import { namesIn } from "../../core/measure/english.ts";
import { mutatorName } from "../../core/names.ts";
import { ownCommand } from "../../core/own_commands.ts";
import { cellsIn } from "../../report/verdict.ts";
import type { Finding } from "./findings.ts";
import { ENDINGS, FIELD_NAMES } from "./messages.ts";
import type { Change } from "./model.ts";

const BASE_ENDING = "fin_con_los_tests_de_antes";

export function proofOf({ verdict, notes, row }: Finding): Array<[field: Message, value: Message]> {
  const spanish = cellsIn("es", Object.entries(row));
  const english = cellsIn("en", Object.entries(row));
  const names = namesIn(verdict, "en");
  const { bindings } = verdict.witnesses;
  const fields = notes.show ??
    [...spanish.keys()].filter((field) => !["archivo", "linea", "reproduce"].includes(field));
  const repeatsTheEnding = (field: string): boolean => field === BASE_ENDING && row[field] === row.fin;
  return fields.filter((field) => (row[field] ?? "") !== "" && !repeatsTheEnding(field)).map((field) => {
    const { alias = "" } = bindings.findLast(({ rows }) => rows.fact(0).has(field)) ?? bindings[0] ?? {};
    const [name, value] = names.cell(alias, [field, String(english.get(field))]);
    const ending = field === "fin" || field === BASE_ENDING ? ENDINGS.get(String(row[field])) : undefined;
    return [
      say(field.replaceAll("_", " "), FIELD_NAMES[field] ?? name.replaceAll("_", " ")),
      ending ?? say(String(spanish.get(field)), String(value)),
    ];
  });
}

export function reproducing({ row, file }: Finding, { fork, files }: Change): string {
  const changed = files.find(({ path }) => path === file);
  if (row.reproduce || !changed) return String(row.reproduce ?? "");
  // git shows no difference for a file that it does not track.
  if (changed.before === undefined) return `git diff --no-index -- /dev/null ${quoted(file)}`;
  return `git diff ${fork.slice(0, 10)} -- ${[...new Set([changed.oldPath, file])].map(quoted).join(" ")}`;
}

export function commandText(command: string): Message {
  return say(ownCommand(command).es, command.replace(/(?<=--mutant '?)[^\s']+/, (id) => mutatorName(id).en));
}

/** Each built-in name in both languages, so that one seen in JSON can be found. */
import { type Message, say } from "../../core/diagnostic.ts";
import { fieldName, type Glossary, nameTable, relationName } from "../../core/names.ts";
import type { Topic } from "../../report/formats/manual.ts";
import { joined } from "../../report/messages.ts";

const NAME = say("nombres", "names");

/** It stands for the topic where the whole manual goes to a terminal. */
export const NAMES_POINTER: Topic = {
  name: NAME,
  entries: [[
    say("oracle manual nombres", "oracle manual names"),
    say(
      "lista cada medida, relación, campo, valor, mutador y severidad, en español y en inglés",
      "lists each measure, relation, field, value, mutator and severity, as JSON has it and in English",
    ),
  ]],
};

export function namesTopic(): Topic {
  const { measures, relations, fields, values, mutators, severities } = nameTable();
  const ofValues = Object.entries(values).map(([qualified, words]) => {
    const [relation, field] = qualified.split(".");
    const english = `${relationName(relation).en}.${fieldName(relation, field).en}`;
    return [joined(`${qualified} = ${english}`), joined(say("campo, con ", "field, with "), pairsOf(words))] as const;
  });
  return {
    name: NAME,
    entries: [
      ...entriesOf(measures, () => say("medida", "measure")),
      ...entriesOf(relations, (name) => joined(say("relación, con ", "relation, with "), pairsOf(fields[name]))),
      ...ofValues,
      ...entriesOf(
        mutators,
        () => say("mutador, o parte del nombre de un mutante", "mutator, or part of a mutant's name"),
      ),
      ...entriesOf(severities, () => say("severidad", "severity")),
    ],
  };
}

function entriesOf(glossary: Glossary, meaningOf: (name: string) => Message): Topic["entries"] {
  return Object.keys(glossary).sort().map((name) => [joined(`${name} = ${glossary[name]}`), meaningOf(name)]);
}

function pairsOf(glossary: Glossary): string {
  return Object.entries(glossary).map(([es, en]) => es === en ? es : `${es} = ${en}`).join(", ");
}

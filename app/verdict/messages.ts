import { type Message, say } from "../../core/diagnostic.ts";

export const messages = {
  misspelt: (id: string, relation: string, suggestion: Message) =>
    say(
      `${id} no se aplicó: lee «${relation}», que nadie declara; ${suggestion.es}`,
      `${id} was not applied: it reads "${relation}", which nobody declares; ${suggestion.en}`,
    ),
  builtInStands: (id: string, file: string) =>
    say(
      `${file} lee relaciones que este comando no da, así que juzgó la ${id} incorporada`,
      `${file} reads relations that this command does not give, so the built-in ${id} judged`,
    ),
  next: (command: string) => say(`el paso siguiente es ${command}`, `the next step is ${command}`),
};

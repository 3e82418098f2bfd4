import { type Message, say } from "../../core/diagnostic.ts";
import { measureName } from "../../core/names.ts";

export const messages = {
  misspelt: (id: string, relation: string, suggestion: Message) =>
    say(
      `${id} no se aplicó: lee «${relation}», que nadie declara; ${suggestion.es}`,
      `${measureName(id).en} was not applied: it reads "${relation}", which nobody declares; ${suggestion.en}`,
    ),
  takenRelation: (id: string, relation: string) =>
    say(
      `${id} no se aplicó: «${relation}» es aquí una relación del proyecto; para leer la de Oracle, quitá su fuente, y su declaración o pasala a un .relation`,
      `${
        measureName(id).en
      } was not applied: here "${relation}" is the project's own relation; to read Oracle's, remove its source, and declare it in a .relation file or not at all`,
    ),
  foreignField: (id: string, relation: string, field: string, fields: string) =>
    say(
      `${id} no se aplicó: la «${relation}» de Oracle no tiene «${field}», sino ${fields}; si es una relación tuya, declarala`,
      `${
        measureName(id).en
      } was not applied: Oracle's "${relation}" has no "${field}", but ${fields}; if the relation is your own, declare it`,
    ),
  builtInStands: (id: string, file: string) =>
    say(
      `${file} lee relaciones que este comando no da, así que juzgó la ${id} incorporada`,
      `${file} reads relations that this command does not give, so the built-in ${measureName(id).en} judged`,
    ),
  next: (command: string) => say(`el paso siguiente es ${command}`, `the next step is ${command}`),
};

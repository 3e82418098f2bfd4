import { type Message, problem, say } from "../../../core/diagnostic.ts";

export const messages = {
  byWords: (why: Message) =>
    say(
      `las lecciones se buscan por palabras en común, no por significado: ${why.es}`,
      `lessons are recalled by shared words, not by meaning: ${why.en}`,
    ),
  noneFrom: (provider: string) =>
    problem(
      `${provider} no ofrece un modelo de embeddings`,
      `${provider} offers no embedding model`,
      say("nombrá uno con --modelo-de-embeddings, o poné off", "name one with --embedding-model, or say off"),
    ),
  otherSize: (model: string) =>
    problem(`${model} dio vectores de distintos tamaños`, `${model} gave vectors of different sizes`),
};

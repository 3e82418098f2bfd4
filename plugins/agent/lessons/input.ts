import { flag } from "../../../app/plugin/params.ts";
import { oneOf, TEXT } from "../../../app/plugin/values.ts";
import { say } from "../../../core/diagnostic.ts";

/** Its values are `EmbeddingOptions`. */
export const EMBEDDINGS = {
  embeddingModel: flag(
    say("modelo-de-embeddings NOMBRE|off", "embedding-model NAME|off"),
    TEXT,
    say(
      "para recordar lecciones por su significado; si no se dice, uno que tenga el servidor",
      "to recall lessons by meaning; unless given, one that the server has",
    ),
  ),
  embeddingProvider: flag(
    say("proveedor-de-embeddings ollama|openai", "embedding-provider ollama|openai"),
    oneOf({ ollama: [], openai: [] }),
    say("quién sirve ese modelo, si es otro", "who serves that model, if it is another"),
  ),
  embeddingUrl: flag(
    say("url-de-embeddings URL", "embedding-url URL"),
    TEXT,
    say("la dirección de ese servidor, si es otra", "that server's address, if it is another"),
  ),
};

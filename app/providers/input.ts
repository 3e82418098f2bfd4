import { say } from "../../core/diagnostic.ts";
import { flag } from "../plugin/params.ts";
import { decimal, FIXED_PATH, integer, TEXT } from "../plugin/values.ts";

/** For every command that talks to a model. Its values are `ProviderSettings`. */
export const PROVIDER = {
  provider: flag(
    say("proveedor ollama|openai|anthropic|scripted", "provider ollama|openai|anthropic|scripted"),
    TEXT,
    say("quién sirve el modelo; ollama si no se dice", "who serves the model; ollama unless given"),
  ),
  model: flag(
    say("modelo NOMBRE", "model NAME"),
    TEXT,
    say("el modelo, como lo llama el proveedor", "the model, as the provider calls it"),
  ),
  url: flag(say("url URL", "url URL"), TEXT, say("la dirección del servidor", "the server's address")),
  script: flag(
    say("guion ARCHIVO", "script FILE"),
    FIXED_PATH,
    say("respuestas ya escritas, en vez de un modelo", "replies written beforehand, in place of a model"),
  ),
  seconds: flag(
    say("plazo-del-modelo SEGUNDOS", "model-timeout SECONDS"),
    decimal(0.001),
    say("cuánto esperar cada respuesta; 300 si no se dice", "how long to wait for a reply; 300 unless given"),
  ),
  retries: flag(
    say("reintentos N", "retries N"),
    integer(0),
    say("reintentos tras una falla temporal; 2 si no se dice", "retries after a temporary failure; 2 unless given"),
  ),
};

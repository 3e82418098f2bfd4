import { say } from "../../core/diagnostic.ts";
import type { Flag } from "../flags.ts";

/** For every verb that talks to a model; `cli/verbs/provider.ts` reads them. */
export const PROVIDER_FLAGS = {
  provider: {
    name: say("proveedor", "provider"),
    value: say("ollama|openai|anthropic|scripted", "ollama|openai|anthropic|scripted"),
    about: say("quién sirve el modelo; ollama si no se dice", "who serves the model; ollama unless given"),
  },
  model: {
    name: say("modelo", "model"),
    value: say("NOMBRE", "NAME"),
    about: say("el modelo, como lo llama el proveedor", "the model, as the provider calls it"),
  },
  url: {
    name: say("url", "url"),
    value: say("URL", "URL"),
    about: say("la dirección del servidor", "the server's address"),
  },
  script: {
    name: say("guion", "script"),
    value: say("ARCHIVO", "FILE"),
    about: say("respuestas ya escritas, en vez de un modelo", "replies written beforehand, in place of a model"),
  },
  seconds: {
    name: say("plazo-del-modelo", "model-timeout"),
    value: say("SEGUNDOS", "SECONDS"),
    about: say("cuánto esperar cada respuesta; 300 si no se dice", "how long to wait for a reply; 300 unless given"),
  },
  retries: {
    name: say("reintentos", "retries"),
    value: say("N", "N"),
    about: say(
      "reintentos tras una falla pasajera; 2 si no se dice",
      "retries after a passing failure; 2 unless given",
    ),
  },
} as const satisfies Record<string, Flag>;

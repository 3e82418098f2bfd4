import { flag, operand, repeated, required, toggle } from "../../app/plugin/params.ts";
import { command, type Plugin } from "../../app/plugin/plugin.ts";
import { FORMATS, OBSERVING, ON_A_PROJECT } from "../../app/plugin/shared_params.ts";
import { oneOf, PATH, TEXT } from "../../app/plugin/values.ts";
import { say } from "../../core/diagnostic.ts";
import { EXPIRES, GATING, KEY, REASON, TIMEOUT } from "./input.ts";

const TASK = operand(say("TAREA.md", "TASK.md"), PATH, say("El archivo .md del contrato", "The contract's .md file"));
const path = required(TASK);
const paths = required(repeated(TASK));

export const gate: Plugin = {
  name: "gate",
  commands: [
    command({
      name: say("gate correr", "gate run"),
      about: say(
        "juzga el código con su contrato: PASS, FAIL o INVALID",
        "judges code by its contract: PASS, FAIL or INVALID",
      ),
      input: { path, ...GATING, ...OBSERVING },
      tool: {
        name: "run_integration_gate",
        description:
          "Runs the whole gate on a contract on disk, its frozen tests too: PASS, FAIL or INVALID, and the stage.",
        effect: "runs",
        takes: { task_path: "path" },
      },
      load: async () => (await import("./run.ts")).gateRun,
    }),
    command({
      name: say("gate revisar", "gate lint"),
      about: say("revisa que un contrato esté completo", "checks that a contract is complete"),
      input: { paths, ...OBSERVING },
      load: async () => (await import("./lint.ts")).lintContracts,
    }),
    command({
      name: say("gate nuevo", "gate new"),
      about: say(
        "empieza un contrato, en blanco o de una función que existe",
        "starts a contract, blank or from a function that exists",
      ),
      input: {
        path: TASK,
        from: flag(
          say("desde ARCHIVO:FUNCION", "from FILE:FUNCTION"),
          TEXT,
          say(
            "toma su firma, su presupuesto y sus pruebas, y las corre",
            "takes its signature, budget and tests, and runs them",
          ),
        ),
        tests: flag(
          say("pruebas ARCHIVO", "tests FILE"),
          PATH,
          say("las de esa función; si no, se buscan", "those of that function; else they are looked for"),
        ),
        seconds: TIMEOUT,
        intent: flag(say("intencion TEXTO", "intent TEXT"), TEXT, say("qué hace la función", "what the function does")),
        issue: flag(
          say("issue OWNER/REPO#N", "issue OWNER/REPO#N"),
          TEXT,
          say("el issue que resuelve", "the issue that it answers"),
        ),
        language: flag(
          say("lenguaje python|typescript", "language python|typescript"),
          oneOf({ python: ["py"], typescript: ["ts"] }),
          say("python si no se dice", "python unless given"),
        ),
      },
      load: async () => (await import("./from_code/mod.ts")).newContract,
    }),
    command({
      name: say("gate aprobar", "gate approve"),
      about: say(
        "congela las pruebas: escribe su huella en el contrato",
        "freezes the tests: writes their hash in the contract",
      ),
      input: {
        paths,
        check: toggle(
          say("comprobar", "check"),
          say("compara la huella, sin escribir", "compares the hash, and writes nothing"),
        ),
        ...FORMATS,
      },
      load: async () => (await import("./approval.ts")).approveTests,
    }),
    command({
      name: say("gate generar-clave", "gate keygen"),
      about: say("crea una clave Ed25519, fuera del proyecto", "makes an Ed25519 key, outside the project"),
      input: {
        key: KEY,
        name: flag(say("nombre TEXTO", "name TEXT"), TEXT, say("de quién es la clave", "whose key it is")),
      },
      load: async () => (await import("./sign.ts")).makeKey,
    }),
    command({
      name: say("gate firmar", "gate sign"),
      about: say("firma contrato, presupuesto, comando y pruebas", "signs contract, budget, command and tests"),
      input: { paths, key: KEY, ...ON_A_PROJECT },
      load: async () => (await import("./sign.ts")).signContracts,
    }),
    command({
      name: say("gate atestar", "gate attest"),
      about: say("firma una excepción, con motivo y vencimiento", "signs an exception, with a reason and an expiry"),
      input: {
        path,
        reason: REASON,
        expires: EXPIRES,
        stage: flag(
          say("etapa ETAPA", "stage STAGE"),
          TEXT,
          say("la que se exceptúa; gate2-complexity si no se dice", "the one to excuse; gate2-complexity unless given"),
        ),
        key: KEY,
      },
      load: async () => (await import("./sign.ts")).attest,
    }),
  ],
  tools: async () => (await import("./tools.ts")).TOOLS,
};

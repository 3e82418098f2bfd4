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
  heading: say("Contratos de una función, con tests congelados", "Contracts for one function, with frozen tests"),
  commands: [
    command({
      name: say("gate correr", "gate run"),
      about: say(
        "juzga el código de una función con su contrato, que fija su firma, sus tests y su complejidad máxima: PASS, FAIL o INVALID",
        "judges a function's code by its contract, which fixes its signature, its tests and its limit of complexity: PASS, FAIL or INVALID",
      ),
      group: "guard",
      headline: {
        rank: 3,
        text: say("juzga su código con tests que no puede editar", "judge its code by tests that it cannot edit"),
      },
      examples: [say("tarea.md", "task.md")],
      page: "gate",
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
      group: "guard",
      examples: [say("tarea.md", "task.md")],
      page: "gate",
      input: { paths, ...OBSERVING },
      load: async () => (await import("./lint.ts")).lintContracts,
    }),
    command({
      name: say("gate nuevo", "gate new"),
      about: say(
        "empieza un contrato, en blanco o a partir de una función que existe",
        "starts a contract, blank or from a function that exists",
      ),
      group: "guard",
      examples: [say("--desde src/precio.py:descuento", "--from src/price.py:discount")],
      page: "gate",
      input: {
        path: TASK,
        from: flag(
          say("desde ARCHIVO:FUNCION", "from FILE:FUNCTION"),
          TEXT,
          say(
            "toma la firma, la complejidad y los tests de esa función, y los corre",
            "takes that function's signature, complexity and tests, and runs them",
          ),
        ),
        tests: flag(
          say("pruebas ARCHIVO", "tests FILE"),
          PATH,
          say("los tests de esa función; si no, se buscan", "that function's tests; else they are looked for"),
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
          say("el lenguaje del código; python si no se dice", "the code's language; python unless given"),
        ),
      },
      load: async () => (await import("./from_code/mod.ts")).newContract,
    }),
    command({
      name: say("gate aprobar", "gate approve"),
      about: say(
        "congela los tests de un contrato: escribe su hash en él, y así se nota cualquier cambio",
        "freezes a contract's tests: it writes their hash there, so that any edit shows",
      ),
      group: "guard",
      examples: [say("tarea.md", "task.md")],
      page: "gate",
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
      about: say(
        "crea una clave Ed25519 para firmar contratos, fuera del proyecto",
        "makes an Ed25519 key for signing contracts, outside the project",
      ),
      group: "guard",
      examples: [say("--nombre ana", "--name alice")],
      page: "signing",
      input: {
        key: KEY,
        name: flag(say("nombre TEXTO", "name TEXT"), TEXT, say("de quién es la clave", "whose key it is")),
      },
      load: async () => (await import("./sign.ts")).makeKey,
    }),
    command({
      name: say("gate firmar", "gate sign"),
      about: say(
        "firma un contrato con sus límites, su comando y sus tests, para que un agente no pueda cambiarlos",
        "signs a contract with its limits, command and tests, so that an agent cannot change them",
      ),
      group: "guard",
      examples: [say("tarea.md", "task.md")],
      page: "signing",
      input: { paths, key: KEY, ...ON_A_PROJECT },
      load: async () => (await import("./sign.ts")).signContracts,
    }),
    command({
      name: say("gate atestar", "gate attest"),
      about: say(
        "firma una excepción a una etapa de un contrato, con motivo y vencimiento",
        "signs an exception to one stage of a contract, with a reason and an expiry",
      ),
      group: "guard",
      examples: [
        say(
          'tarea.md --motivo "tabla de tarifas" --vence 2030-03-31',
          'task.md --reason "a table of rates" --expires 2030-03-31',
        ),
      ],
      page: "signing",
      input: {
        path,
        reason: REASON,
        expires: EXPIRES,
        stage: flag(
          say("etapa ETAPA", "stage STAGE"),
          TEXT,
          say(
            "la etapa que se exceptúa; gate2-complexity si no se dice",
            "the stage to excuse; gate2-complexity unless given",
          ),
        ),
        key: KEY,
      },
      load: async () => (await import("./sign.ts")).attest,
    }),
  ],
  tools: async () => (await import("./tools.ts")).TOOLS,
};

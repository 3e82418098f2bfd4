import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Lang } from "../../../core/diagnostic.ts";

export function wordsIn(lang: Lang) {
  const say = (es: string, en: string): string => lang === "es" ? es : en;
  return {
    lang,
    agent: say("Agente", "Agent"),
    skip: say("Ir al objetivo", "Skip to the objective"),
    menu: say("Menú", "Menu"),
    close: say("Cerrar", "Close"),
    offline: say("El servidor no responde. Se sigue intentando…", "The server is not answering. Still trying…"),
    unreachable: say("El servidor no responde.", "The server is not answering."),
    copy: say("Copiar", "Copy"),
    copied: say("Copiado", "Copied"),
    signIn: {
      title: say("Entrá al agente", "Sign in to the agent"),
      how: say(
        "Abrí el enlace que imprimió el servidor al arrancar, o pegá su token.",
        "Open the link that the server printed when it started, or paste its token.",
      ),
      token: "Token",
      submit: say("Entrar", "Sign in"),
      wrong: say("Ése no es el token de este servidor.", "That is not this server's token."),
      oldLink: say(
        "Ese enlace ya no sirve: el servidor imprime uno nuevo cada vez que arranca.",
        "That link no longer works: the server prints a new one each time it starts.",
      ),
      leave: say("Salir", "Sign out"),
    },
    sidebar: {
      newRun: say("Nueva corrida", "New run"),
      skills: say("Habilidades", "Skills"),
      waiting: (count: number) => say(`${count} por revisar`, `${count} to review`),
      runs: say("Corridas", "Runs"),
      search: say("Buscar corridas", "Search runs"),
      inSteps: say("Buscar en el código y la salida", "Search code and output"),
      none: say("Tus corridas van a aparecer acá.", "Your runs will appear here."),
      noMatch: say("Ninguna corrida coincide.", "No run matches."),
      more: say("Ver más", "Show more"),
      unarchived: say("Las corridas no se archivan.", "Runs are not being archived."),
      otherLanguage: say("English", "Español"),
      toDark: say("Tema oscuro", "Dark theme"),
      toLight: say("Tema claro", "Light theme"),
    },
    home: {
      title: say("¿Qué hay que averiguar?", "What do you need worked out?"),
      promise: say(
        "El agente escribe código y lo ejecuta aislado. Cada cifra de su respuesta se coteja con lo que ese código imprimió.",
        "The agent writes code and runs it in a sandbox. Every figure in its answer is checked against what that code printed.",
      ),
      examples: [{
        title: say("Resumir datos", "Summarise data"),
        text: say(
          "Resumí las ventas adjuntas por región, y entregá un informe",
          "Summarise the attached sales by region, and deliver a report",
        ),
      }, {
        title: say("Convertir una señal", "Convert a signal"),
        text: say("Convertí 12 mA a m³/h en un rango de 0 a 250", "Convert 12 mA to m³/h on a range of 0 to 250"),
      }, {
        title: say("Contar casos", "Count cases"),
        text: say(
          "¿De cuántas formas caben 8 reinas en un tablero sin atacarse?",
          "In how many ways do 8 queens fit on a board without attacking?",
        ),
      }],
      scripted: say(
        "Un guion hace de modelo. El código se ejecuta y se coteja de verdad.",
        "A script stands in for the model. The code really runs, and is really checked.",
      ),
    },
    setup: {
      unnamed: say("Todavía no hay un modelo", "There is no model yet"),
      unreachable: (url: string) => say(`Ningún modelo responde en ${url}`, `No model answers at ${url}`),
      notInstalled: (model: string) => say(`Ollama no tiene ${model}`, `Ollama does not have ${model}`),
      local: say(
        "En esta máquina: instalá Ollama, de ollama.com, y después",
        "On this machine: install Ollama, from ollama.com, and then",
      ),
      hosted: say(
        "O con un proveedor: definí su clave y nombrá el modelo",
        "Or hosted: set its key and name the model",
      ),
      startOllama: say(
        "Instalá Ollama, de ollama.com, y arrancalo. Si corre en otro lugar, definí OLLAMA_HOST o --url.",
        "Install Ollama, from ollama.com, and start it. If it runs elsewhere, set OLLAMA_HOST or --url.",
      ),
      startServer: say(
        "Arrancá ese servidor o revisá la red. Si corre en otro lugar, nombralo con --url.",
        "Start that server, or check the network. If it runs elsewhere, name it with --url.",
      ),
      pull: say("Bajalo, o nombrá otro con --modelo", "Download it, or name another with --model"),
      serveLocal: say("oracle agente servir --modelo llama3.1:8b", "oracle agent serve --model llama3.1:8b"),
      serveHosted: say(
        "oracle agente servir --proveedor anthropic --modelo NOMBRE",
        "oracle agent serve --provider anthropic --model NAME",
      ),
      again: say("Probar de nuevo", "Check again"),
      noModel: say("sin modelo", "no model"),
    },
    composer: {
      objective: say("Objetivo", "Objective"),
      first: say("Escribí un objetivo, y soltá acá sus archivos", "Type an objective, and drop its files here"),
      another: say("Escribí otro objetivo", "Type another objective"),
      attach: say("Adjuntar archivos", "Attach files"),
      remove: (name: string) => say(`Quitar ${name}`, `Remove ${name}`),
      run: say("Ejecutar", "Run"),
      stop: say("Detener", "Stop"),
      drop: say("Soltá los archivos para adjuntarlos", "Drop the files to attach them"),
      folder: (name: string) =>
        say(`${name} es una carpeta: adjuntá sus archivos.`, `${name} is a folder: attach its files.`),
      unreadable: (name: string) =>
        say(
          `${name} cambió o ya no se puede leer: adjuntalo de nuevo.`,
          `${name} has changed or can no longer be read: attach it again.`,
        ),
      overQuota: (mebibytes: number) =>
        say(`Los archivos pasan de la cuota de ${mebibytes} MiB.`, `The files are over the quota of ${mebibytes} MiB.`),
      busy: (id: number) => say(`La corrida ${id} sigue en curso`, `Run ${id} is still in progress`),
    },
    statuses: {
      green: say("Verificado", "Verified"),
      red: say("No verificado", "Not verified"),
      error: say("Sin veredicto", "No verdict"),
      interrupted: say("Interrumpida", "Interrupted"),
      running: say("En curso", "In progress"),
      unfinished: say("Sin terminar", "Unfinished"),
    },
    run: {
      title: (id: number) => say(`Corrida ${id}`, `Run ${id}`),
      chat: say("Conversación", "Chat"),
      planning: say("Planeando…", "Planning…"),
      thinking: say("Pensando…", "Thinking…"),
      acting: (what: string) => say(`En marcha: ${what}…`, `Running: ${what}…`),
      writing: say("Escribiendo y cotejando la respuesta…", "Writing and checking the answer…"),
      green: say(
        "Ningún control objeta. Eso dice de dónde salió cada cifra, no que el código sea correcto.",
        "No check objects. That says where each figure came from, not that the code is right.",
      ),
      shadowed: say(
        "Pasa, pero objetan controles que el proyecto tiene en sombra.",
        "It passes, but checks that the project has in shadow object.",
      ),
      stopped: say("Se detuvo antes de dar una respuesta.", "It was stopped before it gave an answer."),
      elsewhere: say(
        "Otro proceso la está haciendo, o terminó sin dejar su final.",
        "Another process is making it, or ended without recording its end.",
      ),
      reuse: say("Usar de nuevo el objetivo", "Use the objective again"),
      files: say("Archivos entregados", "Delivered files"),
      download: (name: string) => say(`Descargar ${name}`, `Download ${name}`),
      checks: say("Controles", "Checks"),
      passed: (count: number, all: number) => say(`pasan ${count} de ${all}`, `${count} of ${all} pass`),
      pass: say("pasa", "passes"),
      fail: say("objeta", "objects"),
    },
    /** What each built-in measure asks. Any other is shown by its id. */
    checks: new Map([
      ["respaldo.toda_cifra_tiene_respaldo", say("Toda cifra tiene respaldo", "Every figure is backed")],
      [
        "agente.ninguna_cifra_es_un_eco",
        say("Las cifras se calcularon, no se copiaron", "The figures were computed, not typed"),
      ],
      ["agente.algun_programa_imprimio", say("Algún programa imprimió algo", "Some program printed something")],
      ["agente.el_informe_cita_lo_impreso", say("La respuesta usa lo impreso", "The answer uses what was printed")],
      ["agente.el_informe_esta_entero", say("La respuesta está entera", "The answer is whole")],
      ["agente.el_trabajo_termino", say("El trabajo terminó", "The work was finished")],
      ["agente.la_critica_no_objeta", say("La crítica no objeta", "The critique does not object")],
      [
        "agente.las_pruebas_adjuntas_no_se_tocan",
        say("Las pruebas adjuntas no se tocaron", "Attached tests were left alone"),
      ],
      ["agente.ninguna_falla_queda_sin_enmendar", say("Toda falla se enmendó", "Every failure was mended")],
      ["afirmaciones.las_cuentas_cuadran", say("Las cuentas cuadran", "The arithmetic holds")],
      ["afirmaciones.las_dimensiones_coinciden", say("Las unidades coinciden", "The units agree")],
      ["afirmaciones.todas_se_comprobaron", say("Toda cuenta se pudo comprobar", "Every sum could be checked")],
      [
        "dicho.esta_arreglado",
        say("Lo que dice arreglado se nota en los tests", "What it calls fixed shows in the tests"),
      ],
      ["dicho.hay_corrida", say("Hay una corrida de los tests que nombra", "The tests that it names were seen to run")],
      ["dicho.la_cuenta_coincide", say("La cuenta de tests coincide", "The count of tests matches")],
      ["dicho.los_tests_pasan", say("Los tests pasan, si lo dice", "The tests pass, if it says so")],
      ["escalado.sin_extrapolar", say("Ninguna señal sale de su rango", "No signal is out of its range")],
      ["escalado.sobre_el_cero_vivo", say("Ninguna señal baja del cero vivo", "No signal is under the live zero")],
      ["registro.el_arreglo_se_nota", say("Tras un arreglo fallan menos tests", "Fewer tests fail after a fix")],
      ["registro.hay_informe", say("La respuesta no está vacía", "The answer is not empty")],
      [
        "registro.hubo_otros_agentes",
        say("Los otros agentes que nombra existieron", "The other agents that it names did run"),
      ],
      ["registro.lo_llamado_no_se_niega", say("No niega ninguna llamada", "It denies no call")],
      [
        "registro.lo_que_se_culpa_fallo",
        say("Las herramientas que culpa fallaron", "The tools that it blames did fail"),
      ],
      ["registro.lo_usado_se_llamo", say("Las herramientas que cita corrieron", "The tools that it credits did run")],
      ["registro.los_agentes_son_tantos", say("La cuenta de agentes coincide", "The count of agents matches")],
      ["registro.ninguna_suma_es_de_cabeza", say("Ninguna suma se hizo de cabeza", "No sum was done without code")],
      ["agente.la_falla_no_se_calla", say("Los tests que fallan se informan", "Failing tests are reported")],
      ["agente.lo_aprendido_pasa_sus_pruebas", say("Lo aprendido pasa sus pruebas", "What it learnt passes its tests")],
      [
        "agente.lo_probado_no_cambio",
        say("El código no cambió después de los tests", "The code did not change after the tests"),
      ],
      [
        "agente.los_tests_se_corrieron",
        say("Corrió los tests que dice que pasan", "It ran the tests that it says pass"),
      ],
    ]),
    figures: {
      title: say("De dónde sale cada cifra", "Where each figure comes from"),
      count: (count: number, all: number) => say(`${count} de ${all} con respaldo`, `${count} of ${all} backed`),
      backed: say("Impresa por el código", "Printed by the code"),
      given: say("Viene del objetivo", "Given in the objective"),
      echoed: say("La escribió el modelo; no se calculó", "Typed by the model, not computed"),
      unbacked: say("Ninguna salida muestra esta cifra", "No output shows this figure"),
      nearest: say("Lo más parecido", "The nearest"),
      place: (action: number, line: number) => say(`paso ${action}, renglón ${line}`, `step ${action}, line ${line}`),
    },
    work: {
      title: say("Trabajo", "Work"),
      steps: (count: number) => count === 1 ? say("1 paso", "1 step") : say(`${count} pasos`, `${count} steps`),
      unfold: say("Abrir todo", "Open all"),
      fold: say("Plegar todo", "Fold all"),
      empty: say("El plan, el código y su salida aparecen acá.", "The plan, the code and its output appear here."),
      none: say("No llegó a dar ningún paso.", "It did not get to take a step."),
      plan: "Plan",
      subtask: (number: number) => say(`Subtarea ${number}`, `Sub-task ${number}`),
      subAgent: say("Subagente", "Sub-agent"),
      thought: say("Pensamiento", "Thought"),
      lessons: say("Lecciones de otras corridas", "Lessons of past runs"),
      critique: say("Crítica", "Critique"),
      rewrite: say("Respuesta devuelta", "Answer sent back"),
      rewriteWhy: say(
        "Estos controles objetaron, y el modelo la escribió de nuevo:",
        "These checks objected, and the model wrote it again:",
      ),
      warning: say("Aviso", "Warning"),
      learnt: say("Habilidad", "Skill"),
      output: say("Salida", "Output"),
      noReason: say("No dio un motivo.", "It gave no reason."),
      outcomes: {
        ok: say("bien", "ok"),
        failed: say("falló", "failed"),
        refused: say("rechazada", "refused"),
        vetoed: say("vetada", "vetoed"),
        cut: say("cortada", "cut short"),
      },
      critiques: {
        done: say("cumplido", "done"),
        continue: say("falta trabajo", "work is left"),
        failed: say("no se puede", "cannot be done"),
        unread: say("ilegible", "unreadable"),
      },
      tools: new Map([
        ["execute_python", "Python"],
        ["execute_typescript", "TypeScript"],
        ["run_command", say("Comando", "Command")],
        ["list_workspace", say("Listar archivos", "List files")],
        ["read_file", say("Leer", "Read")],
        ["write_file", say("Escribir", "Write")],
        ["deliver_artifact", say("Entregar", "Deliver")],
        ["propose_skill", say("Proponer habilidad", "Propose a skill")],
        ["delegate", say("Delegar", "Delegate")],
      ]),
    },
    skills: {
      about: say(
        "Funciones y módulos que el agente escribió, con pruebas que también escribió él. Los que piden un privilegio esperan a que los leas.",
        "Functions and modules that the agent wrote, with tests that it also wrote. Those that want a privilege wait for you to read them.",
      ),
      none: say(
        "Todavía no hay ninguna. El agente las propone si lo arrancás con",
        "There are none yet. The agent proposes them if you start it with",
      ),
      flag: say("--aprender-habilidades", "--learn-skills"),
      kinds: { skill: say("habilidad", "skill"), module: say("módulo", "module") },
      standings: {
        active: say("En uso", "Usable"),
        waiting: say("Espera tu aprobación", "Waits for you"),
        failed: say("No pasó sus pruebas", "Failed its tests"),
        untested: say("Sin pruebas", "Has no tests"),
        changed: say("Cambió desde que se probó", "Changed since tested"),
      },
      privileges: new Map([
        [
          "workspace",
          say("Pide leer y escribir los archivos de la corrida.", "Wants to read and write the run's files."),
        ],
        [
          "network",
          say("Pide la red, que el aislamiento nunca da.", "Wants the network, which the sandbox never grants."),
        ],
      ]),
      approve: say("Aprobar este código", "Approve this code"),
    },
  };
}

export type Words = ReturnType<typeof wordsIn>;

export const WordsContext = createContext<Words>(wordsIn("es"));

export function useWords(): Words {
  return useContext(WordsContext);
}

import { type Message, problem, say } from "../../core/diagnostic.ts";

export const kinds = {
  share: say("un número entre 0 y 1, como 0.9", "a number from 0 to 1, such as 0.9"),
  verdict: say("pass o fail", "pass or fail"),
};

export const CHANGES = {
  regressed: say("empeoraron", "regressed"),
  fixed: say("se arreglaron", "fixed"),
  still_failing: say("siguen fallando", "still failing"),
  added: say("nuevos", "added"),
  removed: say("quitados", "removed"),
  edited: say("editados en el dataset", "edited in the dataset"),
  answered_differently: say("con otra respuesta", "answered differently"),
};

const ANY_COMMAND = say("o corré el agente con agent_command", "or run the agent through agent_command");

export const messages = {
  answering: (done: number, total: number) => say(`agente: ${done} de ${total}`, `agent: ${done} of ${total}`),
  judging: (done: number, total: number) => say(`juez: ${done} de ${total}`, `judge: ${done} of ${total}`),
  operatorChooses: (asked: string) =>
    problem(
      `el servidor no se inició con el proveedor «${asked}»`,
      `the server was not started with the provider "${asked}"`,
      say("omití el argumento", "leave the argument out"),
    ),
  missingKeys: (keys: string) => problem(`al contrato le falta: ${keys}`, `the contract lacks: ${keys}`),
  severalAgents: () =>
    problem(
      "el contrato nombra más de un agente",
      "the contract names more than one agent",
      say(
        "dejá uno de agent_entry, agent_command y agent_outputs",
        "keep one of agent_entry, agent_command and agent_outputs",
      ),
    ),
  commandAndOutputs: () => problem("--comando y --salidas no van juntos", "--command and --outputs do not go together"),
  unknownCheck: (name: string) => problem(`no hay un control «${name}»`, `there is no check "${name}"`),
  noChecks: () => problem("no queda ningún control por correr", "no check is left to run"),
  notOneObject: () =>
    problem(
      "la línea no es un objeto JSON",
      "the line is not a JSON object",
      say("el archivo es JSON Lines: un objeto entero por línea", "the file is JSON Lines: one whole object a line"),
    ),
  oneDocument: () =>
    problem(
      "el archivo es un solo documento JSON, y no JSON Lines",
      "the file is one JSON document, and not JSON Lines",
      say(
        "escribí un objeto entero por línea, sin corchetes ni comas",
        "write one whole object a line, with no brackets or commas",
      ),
    ),
  unreadKeys: (file: string, keys: readonly string[]) =>
    say(
      `${file}: nada controla ${keys.slice(0, 10).join(", ")}`,
      `${file}: nothing checks ${keys.slice(0, 10).join(", ")}`,
    ),
  strayKey: (key: string, remedy: Message) =>
    problem(
      `nada controlaría «${key}»`,
      `nothing would check "${key}"`,
      say(
        `${remedy.es}; si es una nota, nombrala en ignore_keys, en el contrato`,
        `${remedy.en}; if it is a note, name it under ignore_keys in the contract`,
      ),
    ),
  emptyTerm: (key: string) =>
    problem(
      `«${key}» tiene un texto vacío, que no distingue una respuesta de otra`,
      `"${key}" holds an empty text, which tells no answer from another`,
      say("escribilo o quitalo", "fill it in or remove it"),
    ),
  writeAs: (path: string) => say(`la clave es «${path}»`, `the key is "${path}"`),
  keysThere: (keys: readonly string[]) => say(`hay: ${keys.join(", ")}`, `there is: ${keys.join(", ")}`),
  goesInCases: () => say("va en cada caso del dataset", "it goes in each case of the dataset"),
  unknownStep: () =>
    say(
      'no se lee qué herramienta llamó; dá su nombre, o {"name": …}',
      'which tool it called cannot be read; give its name, or {"name": …}',
    ),
  mayBeForbidden: (tool: string) =>
    say(
      `puede ser una llamada a «${tool}»; escribí el nombre igual en el caso y en trajectory`,
      `it may be a call to "${tool}"; spell the name alike in the case and in the trajectory`,
    ),
  severalSteps: () =>
    say("parece más de un paso; dalos en una lista", "it seems to be several steps; give them as a list"),
  noTrajectory: () =>
    say(
      "ninguna salida trae trajectory; sin llamadas, es una lista vacía",
      "no output has a trajectory; with no calls, it is an empty list",
    ),
  endlessSchema: () =>
    problem(
      "el esquema remite a sí mismo sin fin",
      "the schema refers to itself without end",
      say(
        "un $ref que vuelve atrás tiene que estar bajo properties o items",
        "a $ref that leads back must stand under properties or items",
      ),
    ),
  slowSchema: (seconds: number, pattern?: string) =>
    pattern === undefined
      ? problem(
        `el esquema tardó más de ${seconds} s con una salida`,
        `the schema took over ${seconds} s on one output`,
        say("simplificalo, o subí timeout_seconds", "simplify it, or raise timeout_seconds"),
      )
      : problem(
        `el pattern ${pattern} tardó más de ${seconds} s con una salida`,
        `the pattern ${pattern} took over ${seconds} s on one output`,
        say(
          "quitale la repetición anidada, o bien sus (?=…), (?!…), (?<…) y \\1",
          "take out its nested repetition, or else its (?=…), (?!…), (?<…) and \\1",
        ),
      ),
  bareOutputs: () =>
    say(
      "si el agente responde un texto o un número sueltos, poné skip_checks: [schema] en el contrato",
      "if the agent answers with a bare text or number, put skip_checks: [schema] in the contract",
    ),
  noCases: () => problem("no hay casos que aprobar", "there are no cases to approve"),
  approved: (cases: number, dataset: string, hash: string) =>
    say(
      `aprobados ${cases} caso(s) de ${dataset}: cases_sha256 ${hash}`,
      `approved ${cases} case(s) of ${dataset}: cases_sha256 ${hash}`,
    ),
  approvalNotRequired: () =>
    say(
      "nada lo exige hasta que el contrato diga require_cases_approval: true",
      "nothing enforces it until the contract says require_cases_approval: true",
    ),
  badSchema: (detail: string) =>
    problem(`no es un JSON Schema 2020-12: ${detail}`, `it is not a JSON Schema 2020-12: ${detail}`),
  noTarget: (file: string) => problem(`el target ${file} no existe`, `the target ${file} does not exist`),
  agentDoesNotLoad: (detail: string) => problem(`el agente no carga: ${detail}`, `the agent does not load: ${detail}`),
  unknownAgentLanguage: (file: string) =>
    problem(
      `${file} no es Python, TypeScript ni JavaScript`,
      `${file} is not Python, TypeScript or JavaScript`,
      say("cualquier otro programa va en agent_command", "any other program goes in agent_command"),
    ),
  noPython: (program: string) =>
    problem(
      `un agente en Python necesita «${program}», que no arranca`,
      `a Python agent needs "${program}", which does not start`,
      say(
        `instalalo, nombralo en ORACLE_PYTHON, ${ANY_COMMAND.es}`,
        `install it, name it in ORACLE_PYTHON, ${ANY_COMMAND.en}`,
      ),
    ),
  noDeno: (program: string) =>
    problem(
      `un agente en TypeScript necesita Deno, y «${program}» no arranca`,
      `a TypeScript agent needs Deno, and "${program}" does not start`,
      say(
        `instalalo, nombralo en ORACLE_DENO, ${ANY_COMMAND.es}`,
        `install it, name it in ORACLE_DENO, ${ANY_COMMAND.en}`,
      ),
    ),
  recordWithoutId: () =>
    problem(
      "la salida grabada no dice de qué caso es",
      "the recorded output does not name its case",
      say('cada línea es {"id": …, "output": …}', 'each line is {"id": …, "output": …}'),
    ),
  noOutputsSaved: () =>
    problem(
      "esa corrida no guarda las salidas",
      "that run holds no outputs",
      say("--guardar las guarda, y --json no", "--save stores them, and --json does not"),
    ),
  notOurs: () =>
    problem(
      "ya existe, y no es una corrida guardada",
      "it exists, and is not a saved run",
      say("elegí otro nombre", "choose another name"),
    ),
  notARun: () =>
    problem(
      "no es una corrida que haya llegado a sus casos",
      "it is not a run that reached its cases",
      say("las escribe eval correr, con --guardar o --json", "eval run writes them, with --save or --json"),
    ),
  tally: (name: string, passed: number, cases: number, hard: number, rounds: number) =>
    say(
      `${name}: pasan ${passed} de ${cases} caso(s)${
        rounds > 1 ? ` las ${rounds} veces` : ""
      }; ${hard} violación(es) dura(s)`,
      `${name}: ${passed} of ${cases} case(s) pass${
        rounds > 1 ? ` all ${rounds} rounds` : ""
      }; ${hard} hard violation(s)`,
    ),
  flaky: (key: string, passed: number, rounds: number) =>
    say(
      `  inestable: ${key} pasó ${passed} de ${rounds} veces`,
      `  flaky: ${key} passed ${passed} of ${rounds} rounds`,
    ),
  borne: ({ es, en }: Message) => say(`  dentro del presupuesto: ${es}`, `  within the budget: ${en}`),
  more: (count: number) => say(`  y ${count} más; --json los trae todos`, `  and ${count} more; --json has them all`),
  judgeNotRun: () =>
    say(
      "el contrato exige además un juez, que acá no opinó: oracle eval juzgar",
      "the contract also requires a judge, which was not asked here: oracle eval judge",
    ),
  compared: (cases: number) => say(`${cases} caso(s) comparados`, `${cases} case(s) compared`),
  changed(change: keyof typeof CHANGES, ids: readonly string[]) {
    const list = `(${ids.length}): ${ids.slice(0, 30).join(", ")}${ids.length > 30 ? ", …" : ""}`;
    return say(`  ${CHANGES[change].es} ${list}`, `  ${CHANGES[change].en} ${list}`);
  },
  noJudgeModel: () =>
    problem(
      "el juez no tiene un modelo fijado",
      "the judge has no pinned model",
      say("nombralo en judge.model", "name it in judge.model"),
    ),
  emptyRubric: () => problem("la rúbrica está vacía", "the rubric is empty"),
  nothingToJudge: (detail: string) => say(`el agente no respondió: ${detail}`, `the agent gave no answer: ${detail}`),
  unusableReply: (stop: string, text: string) =>
    say(`la respuesta (${stop}) no trae un veredicto: ${text}`, `the reply (${stop}) holds no verdict: ${text}`),
  notAnAudit: () =>
    problem(
      "no es el registro de una auditoría",
      "it is not the record of an audit",
      say("oracle eval auditar lo escribe de nuevo", "oracle eval audit writes it anew"),
    ),
  agreement: (model: string, cases: number, agreement: number, kappa: number) =>
    say(
      `${model} en ${cases} caso(s) de referencia: acuerdo ${agreement}, kappa de Cohen ${kappa}`,
      `${model} on ${cases} golden case(s): agreement ${agreement}, Cohen's kappa ${kappa}`,
    ),
  disagrees: (key: string, judge: string, golden: string, reason: string) =>
    say(
      `  ${key}: el juez dice ${judge}, y la referencia ${golden}. ${reason}`.trimEnd(),
      `  ${key}: the judge says ${judge}, and the golden set ${golden}. ${reason}`.trimEnd(),
    ),
  recorded: (file: string) => say(`registrado en ${file}`, `recorded in ${file}`),
  oneSidedGolden: () =>
    say(
      "para medir a un juez hacen falta casos con golden_judgment pass y otros con fail; su output fija la respuesta juzgada",
      "measuring a judge takes cases whose golden_judgment is pass and others that fail; its output pins the answer judged",
    ),
  judgeTally: (model: string, passed: number, answers: number) =>
    say(`${model} aprueba ${passed} de ${answers} respuesta(s)`, `${model} passes ${passed} of ${answers} answer(s)`),
};

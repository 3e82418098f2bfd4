/** Tools that the agent writes for itself. The answers that their tests expect never enter the sandbox. */
import { arrayOf, objectOf, STRING } from "../../../app/plugin/schema.ts";
import type { Relations } from "../../../catalogs/agent/embedded.ts";
import { Fault, type Message } from "../../../core/diagnostic.ts";
import { compareText } from "../../../core/value.ts";
import { isMapping, listOf, type Members, oneLine, parsedJson, textOf } from "../loose.ts";
import { refusals, replies } from "../messages.ts";
import { judge } from "../report/verdict.ts";
import { type AgentTool, type Session, tell } from "../session.ts";
import { type Candidate, hashOf, type Learnt } from "../store/shelf.ts";
import { type Access, execute, type Execution } from "./execute.ts";

const PRIVILEGES = ["workspace", "network"];
const MOST_TESTS = 10;

/** One test of a skill or a module, as it ran. */
export type Trial = Omit<Relations["prueba_de_lo_aprendido"], "salida"> & { readonly salida: Message };

function call(session: Session, { language, code }: Candidate, args: Members, access: Access): Promise<Execution> {
  const given = JSON.stringify(JSON.stringify(args));
  const ending = language === "python"
    ? `import json as _json\nprint(_json.dumps(run(**_json.loads(${given})), ensure_ascii=False))`
    : `;console.log(JSON.stringify(await run(JSON.parse(${given}))));`;
  return execute(session, language, `${code}\n\n${ending}\n`, access);
}

/** Under a prefix, so that no skill can pass for one of our tools before a hook. */
export function skillTool(skill: Learnt): AgentTool {
  const name = `skill_${skill.name}`;
  const access = skill.privileges.includes("workspace") ? "own" : "none";
  const typeOf = (example: unknown) =>
    example === null ? {} : Array.isArray(example) ? arrayOf({}) : { type: typeof example };
  const parameters = Object.entries(skill.parameters).map(([key, example]) => [key, typeOf(example)]);
  return {
    name,
    description: skill.description,
    inputSchema: objectOf({}, Object.fromEntries(parameters)),
    kind: "ejecucion",
    async run(args, session) {
      session.ledger.wrote(skill.code, skill.language);
      session.ledger.wrote(JSON.stringify(args, null, 1));
      const { code, stdout, text } = await call(session, skill, args, access);
      session.ledger.printed(name, stdout);
      return { succeeded: code === 0, text };
    },
  };
}

function canonical(value: unknown): string {
  const sorted = (_: string, each: unknown): unknown =>
    isMapping(each) ? Object.fromEntries(Object.entries(each).sort(([a], [b]) => compareText(a, b))) : each;
  return JSON.stringify(value, sorted) ?? "";
}

function pass(trials: readonly Trial[]): boolean {
  const rows = trials.map((trial) => ({ ...trial, salida: trial.salida.es }));
  return judge({ prueba_de_lo_aprendido: rows }).exitCode === 0;
}

/** Puts it on the shelf, with what the measures say of its trials. */
export function learn(session: Session, candidate: Candidate, trials: readonly Trial[]): Learnt {
  const { shelf, settings: { lang } } = session;
  const tests = pass(trials) ? "passed" : trials.length === 0 ? "none" : "failed";
  const failure = trials.find((trial) => !pass([trial]));
  const reason = failure?.codigo === 0 ? `${failure.obtenido} ≠ ${failure.esperado}` : failure?.salida[lang];
  const learnt: Learnt = { ...candidate, hash: hashOf(candidate), tests, reason: oneLine(reason ?? "", 300) };
  shelf.change((items) => [...items.filter(({ name }) => name !== learnt.name), learnt]);
  tell(session, { type: "learnt", name: learnt.name, standing: shelf.standingOf(learnt) });
  return learnt;
}

function candidateOf(args: Members, tests: readonly Members[]): Candidate {
  const name = textOf(args.name);
  const language = args.language ?? "python";
  const privileges = [...new Set(listOf(args.privileges).map(String))].sort();
  const isSound = /^[a-z][a-z\d_]{0,39}$/.test(name) && privileges.every((each) => PRIVILEGES.includes(each)) &&
    tests.length <= MOST_TESTS && tests.every((test) => isMapping(test.args) && "expected" in test);
  if (!isSound || language !== "python" && language !== "typescript") throw new Fault(refusals.badSkill(MOST_TESTS));
  const parameters = Object.fromEntries(tests.flatMap((test) => Object.entries(test.args as Members)));
  const description = oneLine(textOf(args.description), 200);
  return { kind: "skill", name, description, language, code: String(args.code), privileges, parameters };
}

const TEST = objectOf({ args: { type: "object" }, expected: {} });

export const PROPOSE_SKILL: AgentTool = {
  name: "propose_skill",
  description:
    "Proposes a reusable tool, kept only if its tests pass. The code defines run(): with keyword arguments in Python, or one object in TypeScript, returning a JSON value.",
  inputSchema: objectOf({ name: STRING, description: STRING, code: STRING, tests: arrayOf(TEST) }, {
    language: { ...STRING, enum: ["python", "typescript"] },
    privileges: arrayOf({ ...STRING, enum: PRIVILEGES }),
  }),
  kind: "habilidad",
  async run(args, session) {
    const { shelf } = session;
    const tests = listOf(args.tests).map((test) => isMapping(test) ? test : {});
    const candidate = candidateOf(args, tests);
    const { name } = candidate;
    const trials: Trial[] = [];
    if (shelf.usable("skill").some((skill) => skill.name === name)) throw new Fault(refusals.skillExists(name));
    for (const test of tests) {
      const { code, stdout, text } = await call(session, candidate, test.args as Members, "none");
      const obtenido = canonical(parsedJson(stdout.trimEnd().split("\n").at(-1)!));
      trials.push({ nombre: name, codigo: code, esperado: canonical(test.expected), obtenido, salida: text });
    }
    const skill = learn(session, candidate, trials);
    const standing = shelf.standingOf(skill);
    if (standing === "active") session.tools.set(`skill_${name}`, skillTool(skill));
    return { succeeded: skill.tests === "passed", text: replies.proposed(`skill_${name}`, standing, skill.reason) };
  },
};

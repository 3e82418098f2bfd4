/** Tools that the agent writes for itself. The answers that their tests expect never enter the sandbox. */
import type { Row } from "../../../app/verdict/facts.ts";
import { Fault } from "../../../core/diagnostic.ts";
import { compareText } from "../../../core/value.ts";
import { isObject, listOf, type Members, oneLine, parsed, textOf } from "../loose.ts";
import { refusals, replies } from "../messages.ts";
import { judge, witnessesOf } from "../report/verdict.ts";
import { type Session, tell } from "../session.ts";
import { type Candidate, hashOf, type Learnt } from "../store/shelf.ts";
import { type Access, execute, type Execution } from "./execute.ts";
import { type AgentTool, declare, TEXT } from "./tool.ts";

const PRIVILEGES = ["workspace", "network"], MOST_TESTS = 10;
const PASSES_ITS_TESTS = "agente.lo_aprendido_pasa_sus_pruebas";

function call(session: Session, { language, code }: Candidate, args: Members, access: Access): Promise<Execution> {
  const given = JSON.stringify(JSON.stringify(args));
  const ending = language === "python"
    ? `import json as _json\nprint(_json.dumps(run(**_json.loads(${given})), ensure_ascii=False))`
    : `;console.log(JSON.stringify(await run(JSON.parse(${given}))));`;
  return execute(session, language, `${code}\n\n${ending}\n`, access);
}

/** Under a prefix, so that no skill can pass for one of our tools before a hook. */
export function skillTool(skill: Learnt): AgentTool {
  const typeOf = (example: unknown) =>
    example === null ? {} : Array.isArray(example) ? { type: "array", items: {} } : { type: typeof example };
  const parameters = Object.fromEntries(
    Object.entries(skill.parameters).map(([name, example]) => [name, typeOf(example)]),
  );
  const declaration = declare(`skill_${skill.name}`, skill.description, {}, parameters);
  return {
    declaration,
    kind: "ejecucion",
    async run(args, session) {
      session.ledger.wrote(skill.code, skill.language);
      session.ledger.wrote(JSON.stringify(args, null, 1));
      const { code, stdout, text } = await call(
        session,
        skill,
        args,
        skill.privileges.includes("workspace") ? "own" : "none",
      );
      session.ledger.printed(declaration.name, stdout);
      return { succeeded: code === 0, text };
    },
  };
}

function canonical(value: unknown): string {
  const sorted = (_: string, each: unknown): unknown =>
    isObject(each) ? Object.fromEntries(Object.entries(each).sort(([a], [b]) => compareText(a, b))) : each;
  return JSON.stringify(value, sorted) ?? "";
}

/** The measure decides, on a row for each test. */
export function learn(candidate: Candidate, tests: readonly Row[]): Learnt {
  const verdict = judge({ prueba_de_lo_aprendido: tests }), [failure] = witnessesOf(verdict, PASSES_ITS_TESTS);
  const outcome = verdict.exitCode === 0 ? "passed" : tests.length === 0 ? "none" : "failed";
  const reason = !failure
    ? ""
    : failure.codigo === 0
    ? `${failure.obtenido} ≠ ${failure.esperado}`
    : String(failure.salida);
  return { ...candidate, hash: hashOf(candidate), tests: outcome, reason: oneLine(reason, 300) };
}

function candidateOf(args: Members, tests: readonly Members[]): Candidate {
  const name = textOf(args.name),
    language = args.language ?? "python",
    privileges = [...new Set(listOf(args.privileges).map(String))];
  const isSound = /^[a-z][a-z\d_]{0,39}$/.test(name) && privileges.every((each) => PRIVILEGES.includes(each)) &&
    tests.length <= MOST_TESTS && tests.every((test) => isObject(test.args) && "expected" in test);
  if (!isSound || language !== "python" && language !== "typescript") throw new Fault(refusals.badSkill(MOST_TESTS));
  const parameters = Object.fromEntries(tests.flatMap((test) => Object.entries(test.args as Members)));
  const description = oneLine(textOf(args.description), 200);
  return {
    kind: "skill",
    name,
    description,
    language,
    code: String(args.code),
    privileges: privileges.sort(),
    parameters,
  };
}

export const PROPOSE_SKILL: AgentTool = {
  declaration: declare(
    "propose_skill",
    "Proposes a reusable tool, kept only if its tests pass. The code defines run(): with keyword arguments in Python, or one object in TypeScript, returning a JSON value.",
    {
      name: TEXT,
      description: TEXT,
      code: TEXT,
      tests: {
        type: "array",
        items: {
          type: "object",
          properties: { args: { type: "object" }, expected: {} },
          required: ["args", "expected"],
        },
      },
    },
    {
      language: { ...TEXT, enum: ["python", "typescript"] },
      privileges: { type: "array", items: { ...TEXT, enum: PRIVILEGES } },
    },
  ),
  kind: "habilidad",
  async run(args, session) {
    const { shelf } = session, tests = listOf(args.tests).map((test) => isObject(test) ? test : {});
    const candidate = candidateOf(args, tests), { name } = candidate, rows: Row[] = [];
    if (shelf.usable("skill").some((skill) => skill.name === name)) throw new Fault(refusals.skillExists(name));
    for (const test of tests) {
      const { code, stdout, text } = await call(session, candidate, test.args as Members, "none");
      const obtenido = canonical(parsed(stdout.trimEnd().split("\n").at(-1)!));
      rows.push({ nombre: name, codigo: code, esperado: canonical(test.expected), obtenido, salida: text });
    }
    const skill = learn(candidate, rows), standing = shelf.standingOf(skill);
    shelf.put(skill);
    tell(session, { type: "learnt", name, standing });
    if (standing === "active") session.tools.set(`skill_${name}`, skillTool(skill));
    return { succeeded: skill.tests === "passed", text: replies.proposed(`skill_${name}`, standing, skill.reason) };
  },
};

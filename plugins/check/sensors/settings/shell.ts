/** The commands of a shell script, each with what hides its failure and what it depends on. */

export interface ShellCommand {
  readonly words: readonly string[];
  /** The text that keeps its failure from failing the script. */
  readonly hiddenBy?: string;
  readonly conditions: readonly string[];
}

export interface ShellOptions {
  errexit: boolean;
  pipefail: boolean;
}

/** A simple command has words. A group, loop or `if` has bodies, each under a condition or under none. */
interface Command {
  readonly words: string[];
  readonly bodies: Array<{ list: Statement[]; condition?: string; isTest?: boolean }>;
}
/** Pipelines joined by `&&` and `||`. */
type Statement = Array<{ joint: string; stages: Command[]; hiddenBy?: string }>;

const HERE_DOCUMENT = /<<-?\s*(["']?)(\w+)\1(.*)\n[^]*?^\s*\2$/gm;
const TOKEN =
  /#.*|&&|\|\||\|&|;;|(?:\d*[<>]+&?|&>+) *[^\s;&|()]*|[;&|()\n]|(?:\$\((?:[^()]|\([^()]*\))*\)|[^\s;&|()<>"'\\]|\\[^]|"(?:[^"\\]|\\[^])*"|'[^']*')+/g;
const QUOTED = /\\([^])|"((?:[^"\\]|\\[^])*)"|'([^']*)'/g;
const OPERATOR = /^(&&|\|\||\|&|;;|[;&|()\n])$/;
const TEST = /^(if|elif|while|until)$/;
const CLOSER = /^(then|elif|else|fi|do|done|esac|[})])$/;

function tokensOf(script: string): string[] {
  const tokens = script.replace(HERE_DOCUMENT, "$3").replaceAll("\\\n", " ").match(TOKEN) ?? [];
  return tokens.filter((token) => !/^(#|\d*[<>]|&>)/.test(token));
}

function unquoted(token: string): string {
  return token.replace(
    QUOTED,
    (_, escaped, double, single) => escaped ?? double?.replace(/\\(["\\])/g, "$1") ?? single,
  );
}

/** An item of a list is one word already, unless it is a flag with its value. */
export function shellWords(text: string, isItem = false): string[] {
  if (isItem && !/^-\S+ /.test(text)) return [text];
  return tokensOf(text).filter((token) => token !== "\n").map(unquoted);
}

function parse(script: string, functions: Map<string, Command>): Statement[] {
  const tokens = tokensOf(script);
  let at = 0;

  function list(): Statement[] {
    const statements: Statement[] = [];
    while (at < tokens.length && !CLOSER.test(tokens[at])) {
      if (tokens[at] !== "(" && OPERATOR.test(tokens[at])) at++;
      else statements.push(statement());
    }
    return statements;
  }

  function statement(): Statement {
    const pipelines: Statement = [];
    let joint = "";
    while (true) {
      const hiddenBy = tokens[at] === "!" && !TEST.test(tokens[at - 1]) ? "!" : undefined;
      if (tokens[at] === "!") at++;
      const stages = [command()];
      while (tokens[at] === "|" || tokens[at] === "|&") stages.push(command(1));
      pipelines.push({ joint, stages, hiddenBy: tokens[at] === "&" && !tokens.includes("wait") ? "&" : hiddenBy });
      if (tokens[at] !== "&&" && tokens[at] !== "||") return pipelines;
      joint = tokens[at++];
    }
  }

  function command(skipped = 0): Command {
    at += skipped;
    while (tokens[at] === "\n") at++;
    if (/^(if|while|until|for|case|[{(])$/.test(tokens[at] ?? "")) return compound();
    const words: string[] = [];
    while (at < tokens.length && !OPERATOR.test(tokens[at]) && !(words[0] === "function" && words[1])) {
      words.push(unquoted(tokens[at++]));
    }
    const hasParentheses = tokens[at] === "(" && tokens[at + 1] === ")";
    if (!hasParentheses && words[0] !== "function") return { words, bodies: [] };
    functions.set(words.at(-1) ?? "", command(hasParentheses ? 2 : 0));
    return { words: [], bodies: [] };
  }

  function compound(): Command {
    const bodies: Command["bodies"] = [];
    const isCase = tokens[at] === "case";
    let condition: string | undefined;
    do {
      const opener = tokens[at++];
      const start = at;
      const body = list();
      const isTest = TEST.test(opener);
      if (isTest) condition = `if ${tokens.slice(start, at).join(" ").replace(/[\s;]+$/, "")}`;
      if (opener === "for" || opener === "case") continue;
      bodies.push({ list: body, isTest, condition: isTest ? undefined : condition });
    } while (/^(then|elif|else|do)$/.test(tokens[at] ?? "") || (isCase && tokens[at] === ")"));
    at++;
    return { words: [], bodies };
  }

  const statements = list();
  while (at++ < tokens.length) statements.push(...list());
  return statements;
}

function simpleCommands(statements: readonly Statement[]): string[][] {
  return statements.flat().flatMap(({ stages }) => stages)
    .flatMap(({ words, bodies }) => [words, ...bodies.flatMap(({ list }) => simpleCommands(list))]);
}

function fails([program, status, ...rest]: readonly string[]): boolean {
  // As in `pytest || [ $? -eq 5 ]`, which forgives one status and not a failed test.
  if (status === "$?" && /^(\[+|test)$/.test(program)) return /^(-eq|=+) [2-9]/.test(rest.join(" "));
  return /^(false|die|fail|abort)$/.test(program) || (/^(exit|return)$/.test(program) && status !== "0");
}

function shown(statement: Statement): string {
  return simpleCommands([statement]).find((words) => words.length > 0)?.join(" ") ?? "";
}

export function shellCommands(script: string, initial: ShellOptions): ShellCommand[] {
  const functions = new Map<string, Command>();
  const statements = parse(script, functions);
  const options = { ...initial };
  const found: ShellCommand[] = [];
  const failsLater = simpleCommands(statements).some((words) => fails(words) && words.length > 1);
  const trap = simpleCommands(statements).find(([program, action]) => program === "trap" && /exit 0/.test(action));
  /** Whether this keeps a status for the script to fail with. */
  const keepsStatus = (statement: Statement): boolean =>
    failsLater && simpleCommands([statement]).some((words) => /\$\?|PIPESTATUS/.test(words.join(" ")));

  function visit(list: readonly Statement[], outer: Omit<ShellCommand, "words">, isLast: boolean): void {
    let { conditions } = outer;
    for (const [n, statement] of list.entries()) {
      const next = list[n + 1];
      const isKept = next !== undefined && (keepsStatus(next) || /^exit$/.test(shown(next)));
      for (const [i, { joint, stages, hiddenBy }] of statement.entries()) {
        const rescue = statement.slice(i + 1).findLast(({ joint }) => joint === "||");
        const handler = rescue ? simpleCommands([[rescue]]) : [];
        const isRaised = handler.some((words) => fails(words) || (failsLater && /^\w+=/.test(words[0] ?? "")));
        const decides = isKept || isRaised || (!next && isLast) || (options.errexit && i === statement.length - 1);
        const hider = outer.hiddenBy ?? hiddenBy ?? (rescue && !isRaised ? `|| ${shown([rescue])}` : undefined) ??
          (decides ? undefined : initial.errexit && !options.errexit ? "set +e" : `; ${next ? shown(next) : "…"}`);
        const guard = shown([statement[i - 1] ?? statement[0]]);
        const isGuarded = joint === "||" || (joint === "&&" && /^(\[|test |false$)/.test(guard));
        const own = isGuarded ? [...conditions, `${guard} ${joint}`] : conditions;
        for (const [s, stage] of stages.entries()) {
          const pipe = stages[s + 1] && !options.pipefail && !isKept ? `| ${stages[s + 1].words.join(" ")}` : undefined;
          visitCommand(stage, { hiddenBy: hider ?? pipe, conditions: own });
        }
      }
      const [program, status] = statement.at(-1)!.stages[0].words;
      const isExit = program === "exit" && statement.length === 1;
      if (isExit || (program === "exec" && status)) return;
      if (simpleCommands([statement]).some((words) => words.join(" ") === "exit 0")) {
        conditions = [...conditions, `${shown(statement)} … exit 0`];
      }
    }
  }

  function visitCommand(command: Command, outer: Omit<ShellCommand, "words">): void {
    const { words, bodies } = command;
    const called = functions.get(words[0]);
    if (called) {
      functions.delete(words[0]);
      visitCommand(called, outer);
      functions.set(words[0], called);
    }
    if (words[0] === "set") Object.assign(options, optionsSetBy(words.join(" ")));
    if (words.length > 0) found.push({ words, ...outer });
    const raises = bodies.some(({ list, isTest }) => !isTest && simpleCommands(list).some(fails));
    for (const { list, condition, isTest } of bodies) {
      const hiddenBy = outer.hiddenBy ?? (isTest && !raises ? "if" : undefined);
      visit(list, { hiddenBy, conditions: condition ? [...outer.conditions, condition] : outer.conditions }, true);
    }
  }

  visit(statements, { hiddenBy: trap?.join(" "), conditions: [] }, true);
  return found;
}

/** From a `set` command, a `#!` line or the command line of a shell. */
export function optionsSetBy(line: string): Partial<ShellOptions> {
  const errexit = line.match(/ ([+-])(?:[a-z]*e[a-z]*\b|o errexit)/);
  const pipefail = line.match(/ ([+-])[a-zA-Z]*o pipefail/);
  return { ...errexit && { errexit: errexit[1] === "-" }, ...pipefail && { pipefail: pipefail[1] === "-" } };
}

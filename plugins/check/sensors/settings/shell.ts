/** The commands of a shell script, each with what hides its failure and what it depends on. */
import { repeats } from "./retries.ts";

export interface ShellCommand {
  readonly words: readonly string[];
  /** The text that keeps its failure from failing the script. */
  readonly hiddenBy?: string;
  /** The text that runs it again when it fails. */
  readonly retriedBy?: string;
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

class Parser {
  readonly functions = new Map<string, Command>();
  readonly #tokens: readonly string[];
  #at = 0;

  constructor(script: string) {
    this.#tokens = tokensOf(script);
  }

  statements(): Statement[] {
    const statements = this.#list();
    while (this.#at++ < this.#tokens.length) statements.push(...this.#list());
    return statements;
  }

  #list(): Statement[] {
    const statements: Statement[] = [];
    while (this.#at < this.#tokens.length && !CLOSER.test(this.#tokens[this.#at])) {
      if (this.#tokens[this.#at] !== "(" && OPERATOR.test(this.#tokens[this.#at])) this.#at++;
      else statements.push(this.#statement());
    }
    return statements;
  }

  #statement(): Statement {
    const pipelines: Statement = [];
    let joint = "";
    while (true) {
      const hiddenBy = this.#tokens[this.#at] === "!" && !TEST.test(this.#tokens[this.#at - 1]) ? "!" : undefined;
      if (this.#tokens[this.#at] === "!") this.#at++;
      const stages = [this.#command()];
      while (this.#tokens[this.#at] === "|" || this.#tokens[this.#at] === "|&") stages.push(this.#command(1));
      pipelines.push({
        joint,
        stages,
        hiddenBy: this.#tokens[this.#at] === "&" && !this.#tokens.includes("wait") ? "&" : hiddenBy,
      });
      if (this.#tokens[this.#at] !== "&&" && this.#tokens[this.#at] !== "||") return pipelines;
      joint = this.#tokens[this.#at++];
    }
  }

  #command(skipped = 0): Command {
    this.#at += skipped;
    while (this.#tokens[this.#at] === "\n") this.#at++;
    if (/^(if|while|until|for|case|[{(])$/.test(this.#tokens[this.#at] ?? "")) return this.#compound();
    const words: string[] = [];
    while (
      this.#at < this.#tokens.length && !OPERATOR.test(this.#tokens[this.#at]) && !(words[0] === "function" && words[1])
    ) {
      words.push(unquoted(this.#tokens[this.#at++]));
    }
    // `name=()` is an empty array.
    const hasParentheses = !words.at(-1)?.endsWith("=") && this.#tokens[this.#at] === "(" &&
      this.#tokens[this.#at + 1] === ")";
    if (!hasParentheses && words[0] !== "function") return { words, bodies: [] };
    this.functions.set(words.at(-1) ?? "", this.#command(hasParentheses ? 2 : 0));
    return { words: [], bodies: [] };
  }

  #compound(): Command {
    const bodies: Command["bodies"] = [];
    const isCase = this.#tokens[this.#at] === "case";
    let condition: string | undefined;
    do {
      const opener = this.#tokens[this.#at++];
      const start = this.#at;
      const body = this.#list();
      const isTest = TEST.test(opener);
      if (isTest) condition = `if ${this.#tokens.slice(start, this.#at).join(" ").replace(/[\s;]+$/, "")}`;
      if (opener === "for" || opener === "case") continue;
      bodies.push({ list: body, isTest, condition: isTest ? undefined : condition });
    } while (/^(then|elif|else|do)$/.test(this.#tokens[this.#at] ?? "") || (isCase && this.#tokens[this.#at] === ")"));
    this.#at++;
    return { words: [], bodies };
  }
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

/** The words of a lone command, or of the last in a group that only waits or prints before it. */
function soleCommand({ stages, hiddenBy }: Statement[number]): string[] {
  if (stages.length > 1 || hiddenBy) return [];
  const [{ words, bodies }] = stages;
  if (bodies.length !== 1) return words;
  const steps = bodies[0].list.flat();
  const commands = steps.map(soleCommand);
  const isPlain = steps.every(({ joint }) => joint !== "||") &&
    commands.slice(0, -1).every(([program]) => program === "sleep" || program === "echo");
  return isPlain ? commands.at(-1) ?? [] : [];
}

/** How many of the pipelines after the first only try it again. */
function retryCount([first, ...rest]: Statement): number {
  const end = rest.findIndex((other) => other.joint !== "||" || !repeats(soleCommand(first), soleCommand(other)));
  return end < 0 ? rest.length : end;
}

export function shellCommands(script: string, initial: ShellOptions): ShellCommand[] {
  const parser = new Parser(script);
  const statements = parser.statements();
  const failsLater = simpleCommands(statements).some((words) => fails(words) && words.length > 1);
  const trap = simpleCommands(statements).find(([program, action]) => program === "trap" && /exit 0/.test(action));
  const walk = new Walk(parser.functions, initial, failsLater);
  walk.visit(statements, { hiddenBy: trap?.join(" "), conditions: [] }, true);
  return walk.found;
}

type Standing = Omit<ShellCommand, "words">;

class Walk {
  readonly found: ShellCommand[] = [];
  readonly #options: ShellOptions;

  constructor(
    private readonly functions: Map<string, Command>,
    private readonly initial: ShellOptions,
    private readonly failsLater: boolean,
  ) {
    this.#options = { ...initial };
  }

  visit(list: readonly Statement[], outer: Standing, isLast: boolean): void {
    let { conditions } = outer;
    for (const [n, statement] of list.entries()) {
      this.#visitStatement(statement, list[n + 1], { ...outer, conditions }, isLast);
      const [program, status] = statement.at(-1)!.stages[0].words;
      const isExit = program === "exit" && statement.length === 1;
      if (isExit || (program === "exec" && status)) return;
      if (simpleCommands([statement]).some((words) => words.join(" ") === "exit 0")) {
        conditions = [...conditions, `${shown(statement)} … exit 0`];
      }
    }
  }

  #visitStatement(statement: Statement, next: Statement | undefined, outer: Standing, isLast: boolean): void {
    const isKept = next !== undefined && (this.#keepsStatus(next) || /^exit$/.test(shown(next)));
    for (const [i, { joint, stages, hiddenBy }] of statement.entries()) {
      const retries = retryCount(statement.slice(i));
      const retriedBy = retries > 0 ? `|| ${soleCommand(statement[i + 1]).join(" ")}` : outer.retriedBy;
      const hider = outer.hiddenBy ?? hiddenBy ??
        this.#hider(statement.slice(i + 1 + retries), next, isKept || (!next && isLast));
      const guard = shown([statement[i - 1] ?? statement[0]]);
      const isGuarded = joint === "||" || (joint === "&&" && /^(\[|test |false$)/.test(guard));
      const conditions = isGuarded ? [...outer.conditions, `${guard} ${joint}`] : outer.conditions;
      for (const [s, stage] of stages.entries()) {
        const isPiped = stages[s + 1] && !this.#options.pipefail && !isKept;
        const pipe = isPiped ? `| ${stages[s + 1].words.join(" ")}` : undefined;
        this.#visitCommand(stage, { hiddenBy: hider ?? pipe, retriedBy, conditions });
      }
    }
  }

  /** What hides the failure of a pipeline, given the `rest` of its statement. */
  #hider(rest: Statement, next: Statement | undefined, isStatusUsed: boolean): string | undefined {
    const rescue = rest.findLast(({ joint }) => joint === "||");
    if (rescue) {
      const isRaised = simpleCommands([[rescue]])
        .some((words) => fails(words) || (this.failsLater && /^\w+=/.test(words[0] ?? "")));
      return isRaised ? undefined : `|| ${shown([rescue])}`;
    }
    if (isStatusUsed || (this.#options.errexit && rest.length === 0)) return undefined;
    return this.initial.errexit && !this.#options.errexit ? "set +e" : `; ${next ? shown(next) : "…"}`;
  }

  /** Whether this keeps a status for the script to fail with. */
  #keepsStatus(statement: Statement): boolean {
    return this.failsLater && simpleCommands([statement]).some((words) => /\$\?|PIPESTATUS/.test(words.join(" ")));
  }

  #visitCommand(command: Command, outer: Standing): void {
    const { words, bodies } = command;
    const called = this.functions.get(words[0]);
    if (called) {
      this.functions.delete(words[0]);
      this.#visitCommand(called, outer);
      this.functions.set(words[0], called);
    }
    if (words[0] === "set") Object.assign(this.#options, optionsSetBy(words.join(" ")));
    if (words.length > 0) this.found.push({ words, ...outer });
    const raises = bodies.some(({ list, isTest }) => !isTest && simpleCommands(list).some(fails));
    for (const { list, condition, isTest } of bodies) {
      const hiddenBy = outer.hiddenBy ?? (isTest && !raises ? "if" : undefined);
      this.visit(list, {
        ...outer,
        hiddenBy,
        conditions: condition ? [...outer.conditions, condition] : outer.conditions,
      }, true);
    }
  }
}

/** From a `set` command, a `#!` line or the command line of a shell. */
export function optionsSetBy(line: string): Partial<ShellOptions> {
  const errexit = line.match(/ ([+-])(?:[a-z]*e[a-z]*\b|o errexit)/);
  const pipefail = line.match(/ ([+-])[a-zA-Z]*o pipefail/);
  return { ...errexit && { errexit: errexit[1] === "-" }, ...pipefail && { pipefail: pipefail[1] === "-" } };
}

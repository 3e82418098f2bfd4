import { unicodeEscape } from "../../../core/display.ts";
import { bothWays, FORCED_FAILURE } from "../../site.ts";
import { type Change, type Dialect, isInLoneBranch, replacing } from "./dialect.ts";
import { mutatorOf } from "./mutator.ts";
import type { Syntax } from "./syntax.ts";

const NEVER_RUNS = /^((import|package|module|annotation_type)_declaration|modifiers|switch_label)$/;
const STATEMENTS = /^(block|constructor_body|switch_block_statement_group)$/;
const DECLARATION = /^((local_variable|field|constant)_declaration|formal_parameter|method_declaration)$/;
const LOG = /^(\w+\.)?(log|logger)\.(trace|debug|info|warn|warning|error|fine|finer|finest|severe|log)\s*\(/i;
/** As Maven knows them, less those of the frameworks. */
const TEST_CLASS = "(?!(junit|org[.](junit|testng|gradle|apache[.]maven[.]surefire))[.])" +
  "((.*[.])?Test[^.]*|.*(Tests?|TestCase|IT)([$].*)?)";
/** A probe looks for its test in the stack this many times, and then once in the square of that. */
const STACKS_READ = 200;

const JAVA: Dialect = {
  failures: {
    build: /COMPILATION ERROR|Compilation fail(ed|ure)|^\S.*\.java:\d+: error: /m,
    load: /\bExceptionInInitializerError\b/,
    crash: /The forked VM terminated|\bOutOfMemoryError\b|Test Executor \d+' finished with non-zero/,
  },
  isLeftAlone: (node) =>
    NEVER_RUNS.test(node.type) || (node.type === "variable_declarator" && node.text.startsWith("serialVersionUID")),
  // Nothing may come before `super(…)`.
  takesProbe: ({ parent, type }) => STATEMENTS.test(parent?.type ?? "") && /_statement$|^local_|^switch_ex/.test(type),
  probe: (name, number) => `${name}.at(${number}); `,
  definitionAt: () => 0,
  definition: (name, sink) => {
    const body = sink
      ? `if (n >= hits.length) hits = java.util.Arrays.copyOf(hits, 2 * n + 1);
    long count = ++hits[n];
    if (count > ${STACKS_READ} && count % ${STACKS_READ ** 2} != 0) return;
    java.lang.String test = "";
    for (java.lang.StackTraceElement frame : new java.lang.Throwable().getStackTrace()) {
      if (OF_TESTS.matcher(frame.getClassName()).matches()) test = frame.getClassName() + "." + frame.getMethodName();
    }
    java.lang.String line = "${sink.label}" + n + " " + test + "\\n";
    if (!seen.add(line)) return;
    try {
      java.io.OutputStream sink = new java.io.FileOutputStream(${javaText(sink.path)}, true);
      sink.write(line.getBytes("UTF-8"));
      sink.close();
    } catch (java.io.IOException error) {
      seen.remove(line);
    }`
      : `throw new java.lang.Error("${FORCED_FAILURE}");`;
    const members = `static long[] hits = {};
  static final java.util.Set<java.lang.String> seen = new java.util.HashSet<java.lang.String>();
  static final java.util.regex.Pattern OF_TESTS = java.util.regex.Pattern.compile("${TEST_CLASS}");
  static synchronized void at(int n) {\n    ${body}\n  }`;
    return ["", `final class ${name} {\n  ${members}\n}`];
  },
  textNames: (root) => namesDeclared(root, /^String\b/),
  binds: (condition) =>
    condition.all(/^(assignment_expression|record_pattern|instanceof_expression)$/)
      .some((node) => node.type !== "instanceof_expression" || node.child("name")),
  isRemovable,
  guarded: (runs, statement) => `{ if (${runs}) ${statement} }`,
  emptyReturn: (method) => {
    const type = method.child("type")!;
    const isNumber = /^(integral|floating_point)_type$/.test(type.type);
    return type.text === "void" ? "return;" : `return ${isNumber ? 0 : type.text === "boolean" ? false : null};`;
  },
  opposites: bothWays({
    min: "max",
    floor: "ceil",
    startsWith: "endsWith",
    toLowerCase: "toUpperCase",
    anyMatch: "allMatch",
    isBefore: "isAfter",
    addFirst: "addLast",
  }),
  isLog: (node) => node.type === "method_invocation" && LOG.test(node.text),
  isError: (call) =>
    call.parent!.type === "throw_statement" ||
    /(Exception|Error)$|^(requireNonNull|check(Argument|State|NotNull))$/
      .test((call.child("type") ?? call.child("name"))?.text ?? ""),
  ownChanges: (node) => [...returningEmpty(node), ...emptied(node), ...nullArgument(node)],
};

export const JAVA_MUTATOR = mutatorOf(JAVA);

/** In ASCII, whatever encoding the build reads its sources in. */
function javaText(text: string): string {
  return JSON.stringify(text).replace(/[^ -~]/g, unicodeEscape);
}

function namesDeclared(scope: Syntax, type: RegExp): Syntax[] {
  return scope.all(DECLARATION).filter((node) => type.test(node.child("type")?.text ?? ""))
    .flatMap((node) => [node, ...node.named.filter(({ field }) => field === "declarator")])
    .flatMap((node) => node.child("name") ?? []);
}

function isRemovable(node: Syntax): boolean {
  if (node.type === "throw_statement") return isInLoneBranch(node);
  // After the arrow of a `switch`, it may be the value.
  if (node.type !== "expression_statement" || node.parent!.type === "switch_rule") return false;
  const assigned = node.all(/^assignment_expression$/).filter((each) => each.child("operator")!.type === "=");
  return !assigned.some((each) => mustBeAssigned(each.child("left")!.text.replace(/^this\./, ""), node));
}

/** A local or a final field that is declared with no value. */
function mustBeAssigned(name: string, statement: Syntax): boolean {
  const method = statement.above(/^(method|constructor)_declaration$|^static_initializer$/);
  const members = statement.above(/^(class_body|enum_body_declarations)$/)?.named ?? [];
  const finals = members.filter(({ type, named }) => type === "field_declaration" && /\bfinal\b/.test(named[0].text));
  return [...method?.all(/^local_variable_declaration$/) ?? [], ...finals].flatMap(({ named }) => named)
    .some((each) => each.field === "declarator" && !each.child("value") && each.child("name")!.text === name);
}

function returningEmpty(node: Syntax): Change[] {
  if (node.type !== "return_statement" || /^(true|false|null|0|0L|)$/.test(node.named[0]?.text ?? "")) return [];
  const method = node.above(/^(method_declaration|lambda_expression)$/);
  if (method?.type !== "method_declaration") return [];
  const leaving = JAVA.emptyReturn(method)!;
  const change = replacing(node, "retorno", leaving, `{ if (true) ${leaving} ${node.text} }`);
  return [{ ...change, change: `return … → ${leaving.slice(0, -1)}` }];
}

function emptied(node: Syntax): Change[] {
  if (node.type === "array_initializer" && node.named.length > 0) return [replacing(node, "coleccion", "{}")];
  const factory = node.type === "method_invocation" && /^((List|Set|Map)\.of|Arrays\.asList)\((?!\))/.exec(node.text);
  // Elsewhere the type of the elements is inferred from them.
  const hasTarget = /^(variable_declarator|return_statement)$/.test(node.parent?.type ?? "");
  const isWhole = factory && node.child("arguments")!.start === node.start + factory[1].length;
  return isWhole && hasTarget ? [replacing(node, "coleccion", `${factory[1]}()`)] : [];
}

/** A name that its method declares as an object. The conditional keeps its type, so the same overload is called. */
function nullArgument(node: Syntax): Change[] {
  if (node.type !== "identifier" || node.parent!.type !== "argument_list") return [];
  const method = node.above(/^(method|constructor)_declaration$/);
  if (!method || !namesDeclared(method, /^[A-Z]|\]$/).some(({ text }) => text === node.text)) return [];
  return [replacing(node, "argumento_nulo", "null", `(true ? null : ${node.text})`)];
}

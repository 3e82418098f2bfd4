import { bothWays, FORCED_FAILURE } from "../../site.ts";
import { bytesOf, type Change, type Dialect, FUNCTION, isInLoneBranch, replacing } from "./dialect.ts";
import { mutatorOf } from "./mutator.ts";
import { isText } from "./operators.ts";
import type { Syntax } from "./syntax.ts";

const NEVER_RUNS = /^(import_declaration|type_declaration|type_parameter_list|parameter_list)$|_type$/;
const REMOVABLE = /^(expression|assignment|inc|dec|send|defer|go)_statement$/;
const LOG = /(^|\.)(s?log|logger|klog|logrus)\.(Print|Debug|Info|Warn|Error|Trace)\w*$/i;
const ZEROS: ReadonlyArray<readonly [RegExp, string]> = [
  [/^(u?int\d*|float\d+|byte|rune|uintptr)$/, "0"],
  [/^string$/, '""'],
  [/^bool$/, "false"],
  [/^(\*|\[\]|map\[|func\b|chan\b|<-|interface\b|(error|any)$)/, "nil"],
];
const PROBE_IMPORTS = ["os", "runtime", "strconv", "strings", "sync", "sync/atomic"];
/** A probe looks for its test in the stack this many times, and then once in as many. */
const STACKS_READ = 1000;

const GO: Dialect = {
  failures: {
    build: /\[(build|setup) failed\]|^\S+\.go:\d+:\d+: /m,
    load: /^\S+\.init(\.\d+|\.func\d+)?\(\)$/m,
    crash: /^(fatal error: |signal: )/m,
    run: /(^|")FAIL(\t|\\t)/m,
    test: /--- FAIL: /,
  },
  isLeftAlone: (node) => NEVER_RUNS.test(node.type) || mustDiffer(node),
  // A `goto` would jump over a probe before a label.
  takesProbe: ({ parent, type }) => parent?.type === "statement_list" && type !== "labeled_statement",
  probe: (name, number) => `${name}(${number}); `,
  definitionAt: (root) => root.named.find(({ type }) => type === "package_clause")?.end ?? 0,
  definition: (name, sink) =>
    sink
      ? [
        `; import (${PROBE_IMPORTS.map((path) => `${name}${path.split("/").at(-1)} "${path}"`).join("; ")})`,
        `var ${name}hits, ${name}seen ${name}sync.Map
func ${name}(n int) {
	hits, found := ${name}hits.Load(n)
	if !found { hits, _ = ${name}hits.LoadOrStore(n, new(uint32)) }
	if count := ${name}atomic.AddUint32(hits.(*uint32), 1); count > ${STACKS_READ} && count%${STACKS_READ} != 0 { return }
	var callers [128]uintptr
	test := ""
	frames := ${name}runtime.CallersFrames(callers[:${name}runtime.Callers(2, callers[:])])
	for more := true; more; {
		var frame ${name}runtime.Frame
		if frame, more = frames.Next(); !${name}strings.HasSuffix(frame.File, "_test.go") { continue }
		parts := ${name}strings.Split(frame.Function[${name}strings.LastIndex(frame.Function, "/")+1:], ".")
		for _, part := range parts[1:] {
			for _, start := range []string{"Test", "Example", "Fuzz"} {
				if part != "TestMain" && ${name}strings.HasPrefix(part, start) { test = parts[0] + "." + part }
			}
		}
	}
	line := "${sink.label}" + ${name}strconv.Itoa(n) + " " + test + "\\n"
	if _, seen := ${name}seen.LoadOrStore(line, n); seen { return }
	sink, _ := ${name}os.OpenFile(string([]byte{${
          bytesOf(sink.path)
        }}), ${name}os.O_APPEND|${name}os.O_CREATE|${name}os.O_WRONLY, 0600)
	sink.WriteString(line)
	sink.Close()
}`,
      ]
      : ["", `func ${name}(int) { panic("${FORCED_FAILURE}") }`],
  textNames: (root) =>
    root.all(/^(parameter_declaration|field_declaration|var_spec|const_spec|short_var_declaration|\w+_declaration)$/)
      .filter((node) => {
        const value = (node.child("value") ?? node.child("right"))?.named[0];
        const type = (node.child("type") ?? node.child("result"))?.text ?? "";
        return /\bstring$/.test(type) ||
          (value && (isText(value) || /^(\[\]string|fmt\.Sprint|strconv\.(Itoa|Format))/.test(value.text)));
      }).flatMap((node) => node.child("left")?.named ?? node.children.filter(({ field }) => field === "name")),
  binds: () => false,
  isRemovable: (node) =>
    REMOVABLE.test(node.type) && node.parent!.type === "statement_list" && !/^_\s*=/.test(node.text) &&
    (!node.text.startsWith("panic(") || isInLoneBranch(node)),
  guarded: (runs, statement) => `if ${runs} { ${statement} }`,
  emptyReturn: (declaration) => `return ${zerosOf(declaration).join(", ")}`.trim(),
  opposites: bothWays({
    min: "max",
    Min: "Max",
    Floor: "Ceil",
    HasPrefix: "HasSuffix",
    TrimPrefix: "TrimSuffix",
    TrimLeft: "TrimRight",
    ToLower: "ToUpper",
    Before: "After",
  }),
  isLog: (node) => node.type === "call_expression" && LOG.test(node.child("function")!.text),
  isError: (call) => /^(errors\.\w+|fmt\.Errorf|panic|log\.(Fatal|Panic)\w*)$/.test(call.child("function")?.text ?? ""),
  ownChanges: (node) =>
    node.type === "return_statement" ? returningZeros(node) : node.type === "composite_literal" ? emptied(node) : [],
};

export const GO_MUTATOR = mutatorOf(GO);

/** The constant cases of a `switch`, and the keys of a literal. */
function mustDiffer(node: Syntax): boolean {
  const isCase = node.field === "value" && node.parent!.type === "expression_case";
  return (isCase && node.parent!.parent!.child("value") !== undefined) || node.field === "key";
}

function zerosOf(declaration: Syntax): string[] {
  const result = declaration.child("result");
  const types = result?.type !== "parameter_list" ? [result] : result.named.flatMap((each) => {
    const names = each.children.filter(({ field }) => field === "name");
    return Array.from({ length: names.length || 1 }, () => each.child("type"));
  });
  return types.flatMap((type) => type ? ZEROS.find(([form]) => form.test(type.text))?.[1] ?? `*new(${type.text})` : []);
}

function returningZeros(statement: Syntax): Change[] {
  const values = statement.named[0]?.named ?? [];
  const isLiteral = values.length === 1 && /^(true|false)$/.test(values[0].type);
  if (isLiteral || values.every(({ text }) => /^(0|""|false|nil|[\w.]+\{\})$/.test(text))) return [];
  const leaving = GO.emptyReturn(statement.above(FUNCTION)!)!;
  const change = replacing(statement, "retorno", leaving, `{ ${GO.guarded(false, statement.text)}; ${leaving} }`);
  return [{ ...change, change: `return … → ${leaving}` }];
}

function emptied(literal: Syntax): Change[] {
  const [type, body] = literal.named;
  if (!/^(slice|map)_type$/.test(type.type) || body.named.length === 0) return [];
  if (literal.parent!.type === "unary_expression") return [];
  const typed = `func() ${type.text} { if false { return ${literal.text} }; return ${type.text}{} }()`;
  return [replacing(literal, "coleccion", `${type.text}{}`, typed)];
}

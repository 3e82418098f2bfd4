import { bothWays, FORCED_FAILURE } from "../../site.ts";
import { bytesOf, type Change, type Dialect, isInLoneBranch, replacing } from "./dialect.ts";
import { mutatorOf } from "./mutator.ts";
import type { Syntax } from "./syntax.ts";

const NEVER_RUNS =
  /^((inner_)?attribute_item|token_tree|macro_definition|use_declaration|(enum|struct|type|foreign_mod)_item|type_(arguments|parameters)|extern_modifier)$|_type$|^(?!match_).*_pattern$/;
const FOR_TESTS = /^#!?\[((\w+::)*(test|bench|rstest|test_case|quickcheck)\b|cfg\((all\()?([^()]*,\s*)?test\b)/;
const REMOVABLE = /^((call|assignment|try|await)_expression|compound_assignment_expr|macro_invocation)$/;
const LEAVES = /^(panic|unreachable|todo|unimplemented|bail)!|\b(exit|abort)\(/;
const EMPTY_VALUES: ReadonlyArray<readonly [RegExp, string]> = [
  [/^[iu](\d+|size)$/, "0"],
  [/^f(32|64)$/, "0.0"],
  [/^bool$/, "false"],
  [/^\(\)$/, "()"],
  [/^&('\w+ )?str$/, '""'],
  [/^&('\w+ )?\[[^;]*\]$/, "&[]"],
  [/^Option</, "None"],
  [/^(String$|(Vec|VecDeque|BTreeMap|BTreeSet|HashMap|HashSet)<)/, "Default::default()"],
];

const RUST: Dialect = {
  failures: {
    build: /^error(\[E\d+\]: |: could not compile )/m,
    crash: /process didn't exit successfully: .*\(signal: /,
    run: /^error: test failed/m,
    test: /^test result: FAILED|\bpanicked at /m,
  },
  isLeftAlone: (node) =>
    NEVER_RUNS.test(node.type) || isFixed(node) || attributesOf(node).some((text) => FOR_TESTS.test(text)),
  // An attribute would fall on the probe, and the compiler cannot run one.
  takesProbe: (node) =>
    node.parent?.type === "block" && !/_item$|^(label|empty_statement)$/.test(node.type) &&
    attributesOf(node).length === 0 && !isConstant(node),
  probe: (name, number) => `${name}!(${number}); `,
  definitionAt: (root) => {
    const last = root.named.findLast(({ type }) => /^(inner_attribute_item|shebang)$/.test(type));
    const from = last?.end ?? 0;
    const until = root.named.find(({ start }) => start >= from)?.start ?? root.source.length;
    // Past the module's own documentation, and before that of its first item.
    return from + (/^[^]*(\/\/!.*\n|\/\*![^]*?\*\/)/.exec(root.source.slice(from, until))?.[0].length ?? 0);
  },
  // A macro reaches into inline modules, and `extern crate` into a crate that is `no_std`.
  definition: (name, sink) => {
    const body = sink
      ? "extern crate std as s; " +
        "s::thread_local!(static SEEN: s::cell::Cell<bool> = s::cell::Cell::new(false)); " +
        "if !SEEN.try_with(|seen| seen.replace(true)).unwrap_or(true) { " +
        // Each test runs in a thread of its own name.
        "let thread = s::thread::current(); " +
        `let test = thread.name().filter(|name| *name != "main" && !name.contains('-')).unwrap_or(""); ` +
        `let path = s::str::from_utf8(&[${bytesOf(sink.path)}]).unwrap(); ` +
        "let _ = s::fs::OpenOptions::new().create(true).append(true).open(path).and_then(|mut sink| " +
        `s::io::Write::write_all(&mut sink, s::format!("${sink.label}{} {}\\n", $n, test).as_bytes())); }`
      : `if true { panic!("${FORCED_FAILURE}") }`;
    return [`#[allow(unused_macros)] macro_rules! ${name} { ($n:expr) => {{ ${body} }} } `, ""];
  },
  textNames: () => [],
  binds: (condition) => condition.all(/^let_condition$/).length > 0,
  isRemovable,
  guarded: (runs, statement) => `if ${runs} { ${statement} }`,
  emptyReturn: (declaration) => {
    const value = emptyValue(declaration.child("return_type")?.text ?? "()");
    return value && (value === "()" ? "return;" : `return ${value};`);
  },
  opposites: bothWays({
    min: "max",
    min_by_key: "max_by_key",
    floor: "ceil",
    any: "all",
    first: "last",
    is_some: "is_none",
    is_ok: "is_err",
    starts_with: "ends_with",
    strip_prefix: "strip_suffix",
    trim_start: "trim_end",
    to_lowercase: "to_uppercase",
    to_ascii_lowercase: "to_ascii_uppercase",
    checked_add: "checked_sub",
    saturating_add: "saturating_sub",
    wrapping_add: "wrapping_sub",
  }),
  isLog: (node) => node.type === "macro_invocation" && /^(\w+::)?(trace|debug|info|warn|error)!/.test(node.text),
  isError: (call) => /(\.(expect|context)|^Err|Error::\w+)$/.test(call.child("function")?.text ?? ""),
  ownChanges: (node) => [...returningEmpty(node), ...otherRange(node), ...emptiedVector(node)],
};

export const RUST_MUTATOR = mutatorOf(RUST);

/** A pattern, the length of an array, or the number of a tuple's field. */
function isFixed({ field, parent }: Syntax): boolean {
  if (parent?.type === "match_pattern") return field !== "condition";
  return field === "length" || (field === "field" && parent!.children.at(-1)!.type === "integer_literal");
}

/** Those written before it, and those inside that are about it. */
function attributesOf(node: Syntax): string[] {
  const inner = (node.child("body") ?? node).named.filter(({ type }) => type === "inner_attribute_item");
  const siblings = node.parent?.named ?? [];
  const index = siblings.indexOf(node);
  const first = siblings.findLastIndex(({ type }, i) => i < index && type !== "attribute_item") + 1;
  return [...siblings.slice(first, index), ...inner].map(({ text }) => text);
}

function isConstant(node: Syntax): boolean {
  const owner = node.above(/^((function|const|static)_item|const_block)$/);
  if (owner?.type !== "function_item") return true;
  return owner.named.some(({ type, text }) => type === "function_modifiers" && /\bconst\b/.test(text));
}

function isRemovable(node: Syntax): boolean {
  const { type, text, named: [expression] } = node;
  if (type !== "expression_statement" || !text.endsWith(";") || !REMOVABLE.test(expression.type)) return false;
  if (/^(debug_assert|drop\()|\.(reserve|shrink_to_fit)\(/.test(text)) return false;
  if (LEAVES.test(text)) return isInLoneBranch(node);
  const name = expression.type === "assignment_expression" ? expression.child("left")!.text : undefined;
  const declarations = name ? node.above(/^function_item$/)?.all(/^let_declaration$/) ?? [] : [];
  return !declarations.some((each) => !each.child("value") && each.child("pattern")!.text === name);
}

function emptyValue(type: string): string | undefined {
  if (type === "fmt::Result") return "Ok(())";
  const success = /^(?:\w+::)*Result<([^,<]+(?:<[^<>]*>)?)[,>]/.exec(type)?.[1];
  const value = EMPTY_VALUES.find(([form]) => form.test(success ?? type))?.[1];
  return value && success ? `Ok(${value})` : value;
}

/** What follows a `return`, or the last expression of a function. */
function returningEmpty(node: Syntax): Change[] {
  const { parent } = node;
  const isLast = parent?.field === "body" && parent.parent!.type === "function_item" && node === parent.named.at(-1) &&
    !node.text.endsWith(";") && !/_item$|^return/.test(node.type);
  if (!isLast && parent?.type !== "return_expression") return [];
  const type = node.above(/^(function_item|closure_expression|async_block)$/)?.child("return_type")?.text;
  const value = type && emptyValue(type);
  if (!value || value === node.text || /^(true|false|\w+::new\(\))$/.test(node.text)) return [];
  const change = replacing(node, "retorno", value, `if true { ${value} } else { ${node.text} }`);
  return [{ ...change, change: `return … → return ${value}` }];
}

/** Only where a loop takes it, since the two are of different types. */
function otherRange(node: Syntax): Change[] {
  if (node.type !== "range_expression" || node.parent!.type !== "for_expression" || node.named.length < 2) return [];
  const sign = node.children[1];
  return [replacing(sign, "comparador", sign.type === ".." ? "..=" : "..")];
}

function emptiedVector(node: Syntax): Change[] {
  if (node.type !== "macro_invocation" || !/^vec!\[\s*[^\s\]]/.test(node.text)) return [];
  return [replacing(node, "coleccion", "vec![]", `match true { true => vec![], false => ${node.text} }`)];
}

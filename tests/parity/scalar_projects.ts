/** An `escalares.py`, and seeded measures and evidence that call it with every kind of value. */
import { object } from "../../core/json/write.ts";

export const SCALAR_FILES = {
  "lib/rates.py": "PER_KILO = 1000\n",
  "escalares.py": `from __future__ import annotations
import math, pathlib, sys
sys.path.insert(0, str(pathlib.Path(__file__).parent / "lib"))
import rates
from oracle_metalenguaje import escalar

@escalar("own_same")
def same(value): return value
@escalar("own_kilos", "kg", unidades_argumentos=("g",))
def kilos(grams): return grams / rates.PER_KILO
@escalar("own_round")
def rounded(value, digits=None): return round(value, digits)
@escalar("own_total")
def total(first, *rest): return first + sum(rest)
@escalar("own_remainder")
def remainder(value): return value % 7
@escalar("own_size")
def size(text): return len(text)
@escalar("own_field")
def field(fact, name): return fact[name]
@escalar("own_or_zero")
def or_zero(value): return 0 if value is None else value
@escalar("own_kind")
def kind(value): return type(value).__name__
@escalar("own_shown")
def shown(value):
    print("shown", value)
    return repr(value)
@escalar("own_upper")
def upper(text): return text.upper()
@escalar("own_pair")
def pair(a, b): return [a, {"b": b}]
@escalar("own_is_whole")
def is_whole(value): return math.floor(value) == value
`,
};

/** With `isMessy` a field may be missing or of another kind, so that some calls raise. */
export function randomFacts(random, isMessy) {
  const row = (id) => {
    const fields = {
      n: random.pick([0n, 1n, -3n, 12n, 2500n, 2n ** 53n + 1n, -(10n ** 30n)]),
      x: random.pick([0, -0, 0.5, 2, 2.5, -1.25, 1e-7, 1e22]),
      t: random.pick(["", "a", "ñandú", "ß😀", 'say "1"\n']),
      b: random.chance(0.5),
    };
    if (isMessy && random.chance(0.3)) fields[random.pick(Object.keys(fields))] = random.pick([undefined, "7", true]);
    return object({ id: `f${id}`, ...fields });
  };
  return object({ r: random.many(1, 5, row), s: random.many(1, 3, row) });
}

function expressions(random, aliases) {
  const fact = () => ["hecho", random.pick(aliases)];
  const field = (name) => random.chance(0.7) ? ["campo", random.pick(aliases), name] : ["own_field", fact(), name];
  const choose = (depth, leaves, calls) => random.pick(depth <= 0 ? leaves : calls)();
  const number = (depth) =>
    choose(depth, [() => field("n"), () => field("x")], [
      () => [random.pick(["own_same", "own_kilos", "own_round", "own_remainder", "own_or_zero"]), number(depth - 1)],
      () => ["own_round", number(depth - 1), 1n],
      () => ["own_total", ...random.many(1, 3, () => number(depth - 1)), field("b")],
      () => ["own_size", text(depth - 1)],
      () => ["mas", ["own_same", number(depth - 1)], 1n],
    ]);
  const anything = (depth) =>
    random.pick([number, text, () => field("b"), fact, () => ["own_pair", number(0), fact()]])(depth);
  const text = (depth) =>
    choose(depth, [() => field("t")], [
      () => ["own_upper", text(depth - 1)],
      () => [random.pick(["own_kind", "own_shown"]), anything(depth - 1)],
    ]);
  const condition = () =>
    random.pick([
      () => [random.pick(["<", "<=", ">", ">="]), number(2), random.pick([0n, 2n, 0.5])],
      () => [random.pick(["==", "!="]), text(2), random.pick(["int", "float", "A"])],
      () => ["own_is_whole", number(1)],
      () => ["no", ["own_same", field("b")]],
    ])();
  return { number, text, condition };
}

export function randomScalarMeasure(random, id) {
  const isJoin = random.chance(0.3);
  const { number, text, condition } = expressions(random, isJoin ? ["p", "q"] : ["p"]);
  const source = isJoin ? ["unir", ["de", "r", "p"], ["de", "s", "q"]] : ["de", "r", "p"];
  const filter = ["donde", random.chance(0.3) ? [random.pick(["y", "o"]), condition(), condition()] : condition()];
  const grouping = ["agrupar", [["k", text(2)]], [["m", "max", number(1)]]];
  const [steps, summary] = random.pick([
    [[filter], ["contar", 1n]],
    [[filter], [random.pick(["max", "min", "suma"]), number(2)]],
    [[filter, grouping], ["contar", 1n]],
  ]);
  const threshold = ["umbral", "<=", random.pick([0n, 1n, 2n]), "p", "contrato"];
  return ["medida", id, ["desde", source, ...steps], ["resumen", ...summary], threshold, ["alcance", "a"]];
}

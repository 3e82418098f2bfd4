/** Random measures and evidence over one small schema. `mess` is how often types, fields and aliases go wrong. */
const RELATIONS = ["r", "s", "t"];
const FIELDS = { int: ["i", "j"], float: ["f"], number: ["n"], text: ["a", "b"], bool: ["k"], any: ["m"] };
const HUGE = 2n ** 53n;

const VALUES = {
  int: (random) =>
    random.chance(0.93)
      ? BigInt(random.int(-1, 3))
      : random.pick([HUGE - 1n, HUGE, HUGE + 1n, -HUGE - 1n, 10n ** 25n, 94906267n]),
  float: (random) =>
    random.chance(0.93)
      ? random.pick([0.0, 1.0, 2.0, 0.1, 0.2, 2.5, -1.5])
      : random.pick([-0.0, 2 ** 53, 1e16, 1e-5, 1e200, 1.7e308]),
  number: (random) => VALUES[random.pick(["int", "float"])](random),
  text: (random) => random.pick(["", "a", "a", "b", "b", "ab", "1", "True", "ñ", "\uffee", "😀", "it's"]),
  bool: (random) => random.chance(0.5),
  any: (random) => VALUES[random.pick(["int", "float", "text", "bool"])](random),
};

export function randomEvidence(random, { mess = 0.01, mostRows = 6, nested = true } = {}) {
  const oddity = () =>
    random.pick([VALUES.any(random), VALUES.any(random), Infinity, NaN, ...nested ? [[1n], new Map([["x", 1n]])] : []]);
  const fact = () => {
    const cells = Object.entries(FIELDS).flatMap(([type, fields]) =>
      fields.flatMap((field) =>
        random.chance(mess) ? random.chance(0.5) ? [] : [[field, oddity()]] : [[field, VALUES[type](random)]]
      )
    );
    if (random.chance(0.5)) cells.push(["opt", VALUES.int(random)]);
    if (random.chance(mess / 4)) cells.push(["z", null]);
    return new Map(random.chance(0.1) ? random.shuffled(cells) : cells);
  };
  return new Map(RELATIONS.map((name) => {
    const facts = random.chance(0.1) ? [] : random.many(1, mostRows, fact);
    return [
      name,
      random.chance(mess * 3)
        ? [["clave", random.pick([["i"], ["n", "a", "m"], ["i", "j", "f", "b"]])], ...facts]
        : facts,
    ];
  }));
}

// Each takes `draw`: the options of `randomMeasure`, and the `scope` of names that the pipeline has so far.
function access(draw, type, isSafe = false) {
  const { random, mess } = draw;
  if (!isSafe && random.chance(mess)) {
    return random.pick([["campo", random.pick([...draw.scope.aliases, "nadie"]), "opt"], ["col", "c0"], null]);
  }
  const columns = draw.scope.columns.filter(([, columnType]) => columnType === type);
  if (columns.length > 0 && (draw.scope.aliases.length === 0 || random.chance(0.5))) {
    return ["col", random.pick(columns)[0]];
  }
  return draw.scope.aliases.length > 0
    ? ["campo", random.pick(draw.scope.aliases), random.pick(FIELDS[type])]
    : VALUES[type](random);
}

function expression(draw, wanted, depth) {
  const { random, mess } = draw;
  const type = random.chance(mess) ? random.pick(Object.keys(FIELDS)) : wanted;
  if (type === "bool" && depth > 0) return predicate(draw, depth - 1);
  if (depth === 0 || random.chance(0.65) || type === "any") {
    return random.chance(0.75) ? access(draw, type) : VALUES[type](random);
  }
  if (type === "text") {
    return random.chance(0.7)
      ? ["mas", expression(draw, type, depth - 1), expression(draw, type, depth - 1)]
      : ["por", expression(draw, type, 0), BigInt(random.int(-1, 2))];
  }
  const other = type === "int" ? random.pick(["int", "int", "bool"]) : random.pick(["int", "number", "float"]);
  return [
    random.pick(["mas", "menos", "por", "cerca"]),
    ...random.shuffled([expression(draw, type, depth - 1), expression(draw, other, depth - 1)]),
  ];
}

function equality(draw) {
  const { random } = draw;
  const type = random.pick(["int", "int", "text", "text", "bool"]), [a, b] = random.shuffled(draw.scope.aliases);
  return [
    "==",
    ["campo", a, random.pick(FIELDS[type])],
    b ? ["campo", b, random.pick(FIELDS[type])] : access(draw, type),
  ];
}

function predicate(draw, depth) {
  const { random, mess, extras } = draw;
  const roll = random.next();
  if (roll < 0.3 && depth > 0) {
    return [
      random.pick(["y", "y", "o"]),
      ...random.many(2, 3, () => predicate(draw, depth - 1)),
    ];
  }
  if (roll < 0.37 && depth > 0) return ["no", predicate(draw, depth - 1)];
  if (roll < 0.55 && draw.scope.aliases.length + Math.sign(draw.scope.columns.length) > 1) return equality(draw);
  if (roll > 0.96) return access(draw, "bool");
  if (roll > 0.91) {
    return ["contiene", access(draw, random.pick(["text", "text", "any"]), !extras), VALUES.text(random)];
  }
  if (roll > 0.88 && extras && draw.scope.aliases.length > 0) {
    return ["tiene", ["hecho", random.pick(draw.scope.aliases)], random.pick(["opt", access(draw, "text")])];
  }
  const type = random.pick(["int", "int", "number", "float", "text", "bool"]), inner = type === "bool" ? 0 : depth;
  const allowsEquality = !["number", "float"].includes(type) || random.chance(mess);
  return [
    random.pick(["<", "<=", ">", ">=", ...allowsEquality ? ["==", "!="] : []]),
    expression(draw, type, inner),
    expression(draw, type, inner),
  ];
}

function aggregation(draw) {
  const { random } = draw;
  const aggregate = random.pick(["contar", "contar", "suma", "promedio", "min", "max"]);
  const type = random.pick(
    aggregate.length === 3 ? ["int", "number", "float", "text", "bool"] : ["int", "number", "float", "bool", "bool"],
  );
  if (aggregate === "contar") return [aggregate, random.chance(0.8) ? 1n : access(draw, "int"), "int"];
  return [
    aggregate,
    expression(draw, type, 2),
    aggregate === "promedio" ? "float" : aggregate === "suma" && type === "bool" ? "int" : type,
  ];
}

function step(draw, index) {
  const { random } = draw;
  const roll = random.next(), outer = draw.scope;
  if (roll < 0.6) return ["donde", predicate(draw, 2)];
  if (roll < 0.8) {
    draw.scope = { ...outer, aliases: [...outer.aliases, `w${index}`] };
    const made = [
      "sin",
      scan(random, `w${index}`),
      random.chance(0.5) ? ["y", equality(draw), predicate(draw, 1)] : predicate(draw, 1),
    ];
    draw.scope = outer;
    return made;
  }
  const keys = random.many(0, 2, (i) => {
    const type = random.pick(Object.keys(FIELDS));
    return [
      `c${i}`,
      random.chance(0.05) && draw.scope.aliases.length > 0
        ? ["campo", draw.scope.aliases[0], "opt"]
        : expression(draw, type, 1),
      type,
    ];
  });
  const aggregates = random.many(0, 2, (i) => [random.chance(0.05) ? "c0" : `g${i}`, ...aggregation(draw)]);
  draw.scope = { aliases: [], columns: [...keys, ...aggregates].map((entry) => [entry[0], entry.at(-1)]) };
  return ["agrupar", keys.map((key) => key.slice(0, -1)), aggregates.map((entry) => entry.slice(0, -1))];
}

function scan(random, alias) {
  return ["de", random.pick(RELATIONS), alias];
}

/** `extras` allows what the original lacks or crashes on: `tiene`, and `contiene` over an absent field. */
export function randomMeasure(random, id, { mess = 0.02, extras = true } = {}) {
  const draw = { random, mess, extras };
  const aliases = ["p", "q", "u"].slice(0, random.pick([1, 1, 1, 2, 2, 2, 3])).map((alias) =>
    random.chance(mess / 2) ? "p" : alias
  );
  const source = aliases.map((alias) => scan(random, alias)).reduce((left, right) => ["unir", left, right]);
  draw.scope = { aliases, columns: [] };
  const steps = random.many(0, 3, (index) => step(draw, index));
  const [aggregate, summarised, type] = aggregation(draw);
  const limit = type === "text" || type === "bool"
    ? VALUES[type](random)
    : VALUES[random.pick(["int", "int", "float"])](random);
  const threshold = [
    "umbral",
    random.pick(["<=", "<=", "<=", "<", ">", ">=", "==", "!="]),
    random.chance(0.2) && type === "int" ? 0n : limit,
    "porque sí",
    "contrato",
  ];
  draw.scope = { aliases: ["x"], columns: [] };
  const condition = () => [
    random.pick(["<", ">=", "=="]),
    ["campo", "x", random.pick(["i", "j", "i", "j", "opt"])],
    VALUES.int(random),
  ];
  const required = random.shuffled([...RELATIONS, "ausente"]).slice(0, random.pick([0, 0, 0, 1, 1, 2])).filter((name) =>
    name !== "ausente" || random.chance(0.3)
  );
  const requires = required.map((name) => random.chance(0.3) ? ["filas", name, "x", condition()] : name).sort((a, b) =>
    Array.isArray(a) - Array.isArray(b)
  );
  return [
    "medida",
    id,
    ["desde", source, ...steps],
    ["resumen", aggregate, summarised],
    threshold,
    ...requires.length > 0 ? [["requiere", ...requires]] : [],
    ["alcance", "nada"],
  ];
}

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

const DATES = ["2026-01-01", "2026-01-02", "2026-01-02T00:00:00Z", "2026-01-01T22:00:00-02:00", "2026-01-02T10:30:00"];
const AMOUNTS = ["$9.00", "$100.00", "1,200.50", "7", 7n, 2.5];
const PATHS = ["opt", "opt", "doc.x", "doc.in.x", "doc.a.b", "doc.list.0"];

/** Fields that only the language's additions can read: a date, an amount and a document. */
function richCells(random, mess) {
  const some = (cells) => cells.filter(() => random.chance(0.6));
  const int = () => VALUES.int(random);
  const doc = new Map(some([
    ["x", random.chance(0.2) ? null : int()],
    ["in", new Map(some([["x", int()]]))],
    ["a.b", int()],
    ["list", random.many(0, 3, int)],
  ]));
  return [
    ["day", random.chance(mess * 4) ? random.pick(["2026-02-30", "soon"]) : random.pick(DATES)],
    ["price", random.chance(mess * 4) ? "1,5" : random.pick(AMOUNTS)],
    ...some([["doc", doc]]),
    ...random.chance(0.1) ? [["doc.in.x", int()]] : [],
  ];
}

export function randomEvidence(random, { mess = 0.01, mostRows = 6, nested = true, additions = false } = {}) {
  const oddity = () =>
    random.pick([VALUES.any(random), VALUES.any(random), Infinity, NaN, ...nested ? [[1n], new Map([["x", 1n]])] : []]);
  const fact = () => {
    const cells = Object.entries(FIELDS).flatMap(([type, fields]) =>
      fields.flatMap((field) =>
        random.chance(mess) ? random.chance(0.5) ? [] : [[field, oddity()]] : [[field, VALUES[type](random)]]
      )
    );
    if (random.chance(0.5)) cells.push(["opt", VALUES.int(random)]);
    if (additions) cells.push(...richCells(random, mess));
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
  if (wantsAddition(draw) && depth > 0) return addedValue(draw, type, depth - 1);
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

function wantsAddition({ random, additions, scope }) {
  return additions && scope.aliases.length > 0 && random.chance(0.3);
}

function fieldAt({ random, scope }, ...names) {
  return ["campo", random.pick(scope.aliases), random.pick(names)];
}

function addedValue(draw, type, depth) {
  const { random } = draw;
  const choice = () => ["si", predicate(draw, depth), expression(draw, type, depth), expression(draw, type, depth)];
  const optional = fieldAt(draw, ...PATHS);
  const ofType = {
    int: [
      () => ["si_falta", optional, expression(draw, type, depth)],
      () => ["si", ["falta", optional], expression(draw, type, depth), optional],
      () => ["numero_de_fila", ["col", random.pick(draw.scope.aliases)]],
      () => ["largo", ["si_falta", fieldAt(draw, "doc.list", "doc"), ["[]"]]],
      () => ["segundos_entre", fieldAt(draw, "day"), random.pick([fieldAt(draw, "day"), ["hoy"]])],
    ],
    number: [() => ["numero", fieldAt(draw, "price")], () => ["si_falta", ["numero", optional], 0.5]],
  };
  return random.pick([choice, ...ofType[type] ?? []])();
}

function addedPredicate(draw, depth) {
  const { random } = draw;
  const optional = fieldAt(draw, ...PATHS);
  const [day, price] = [fieldAt(draw, "day"), fieldAt(draw, "price")];
  const comparator = random.pick(["<", ">=", "==", "=="]);
  const more = () =>
    depth > 0 && random.chance(0.5) ? [random.chance(0.5) ? equality(draw) : predicate(draw, depth - 1)] : [];
  const use = [comparator, optional, access(draw, "int")];
  const type = random.pick(["int", "text"]);
  return random.pick([
    () => [
      "tiene",
      draw.scope.columns.length > 0
        ? ["col", random.pick(draw.scope.columns)[0]]
        : fieldAt(draw, ...PATHS, "doc", "doc.in"),
    ],
    () => ["y", ...more(), random.pick([["tiene", optional], ["no", ["falta", optional]]]), ...more(), use],
    () => ["o", ...more(), ["falta", optional], use, ...more()],
    () => ["y", ["es_numero", price], ["<", ["numero", price], 10n]],
    () => ["y", ["es_fecha", day], ...more(), [comparator, ["fecha", day], random.pick([["hoy"], ...DATES])]],
    () => [comparator, ["fecha", day], fieldAt(draw, "day")],
    () => ["en-lista", access(draw, type), ["[]", ...random.many(0, 3, () => expression(draw, type, 0))]],
    () => ["en-lista", access(draw, "int"), ["si_falta", fieldAt(draw, "doc.list"), ["[]", 1n]]],
  ])();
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
  if (wantsAddition(draw)) return addedPredicate(draw, depth);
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
  if (draw.additions && random.chance(0.3)) {
    const numbers = expression(draw, random.pick(["int", "number"]), 1);
    return random.pick([
      ["contar_distintos", expression(draw, random.pick(Object.keys(FIELDS)), 1), "int"],
      ["mediana", numbers, "float"],
      ["proporcion", expression(draw, "bool", 2), "float"],
      ["percentil", numbers, random.pick([0n, 25n, 90n, 99.9, 100n]), "float"],
    ]);
  }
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

/** `extras` allows what the original lacks or crashes on: `tiene`, and `contiene` over an absent field. `additions`
 * allows the rest of what only Oracle has, and needs evidence made with the same option. */
export function randomMeasure(random, id, { mess = 0.02, extras = true, additions = false } = {}) {
  const draw = { random, mess, extras, additions };
  const aliases = ["p", "q", "u"].slice(0, random.pick([1, 1, 1, 2, 2, 2, 3])).map((alias) =>
    random.chance(mess / 2) ? "p" : alias
  );
  const source = aliases.map((alias) => scan(random, alias)).reduce((left, right) => ["unir", left, right]);
  draw.scope = { aliases, columns: [] };
  const steps = random.many(0, 3, (index) => step(draw, index));
  const summary = aggregation(draw);
  const type = summary.pop();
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
    ["resumen", ...summary],
    threshold,
    ...requires.length > 0 ? [["requiere", ...requires]] : [],
    ["alcance", "nada"],
  ];
}

/** Spanish and English reports that restate facts, some of them falsely. Numbers are written by `Intl`. */

/** A way to state a value: in steps of `unit`, with some decimals, inside a Spanish and an English phrase. */
const style = (unit, decimals, es, en = es) => ({ unit, decimals, es, en });

const STYLES = {
  count: (value) => [
    style(1, 0, "@ filas", "@ rows"),
    style(1, 0, "@"),
    style(1, 0, "n=@"),
    value > 2e3 && style(1e3, 1, "@ mil", "@k"),
    value > 1e6 && style(1e6, 1, "@ millones", "@M"),
  ],
  bytes: (value) => [
    style(1, 0, "@ bytes"),
    value > 2e3 && value < 1e6 && style(1e3, 1, "@ kB"),
    value > 2e6 && style(1e6, 1, "@MB"),
    value > 2e6 && style(2 ** 20, 2, "@ MiB"),
  ],
  money: (value) => [
    style(1, 2, "@ €", "$@"),
    style(1, 0, "@ euros", "USD @"),
    value > 1e6 && style(1e6, 1, "@ millones de euros", "$@ million"),
    value > 1e9 && style(1e9, 2, "@ mil millones", "$@ billion"),
    value > 1e9 && style(1e6, 0, "@ M€", "$@M"),
  ],
  share: () => [
    style(0.01, 1, "@ %", "@%"),
    style(0.01, 0, "@ por ciento", "@ percent"),
    style(1, 2, "@"),
    style(1, 3, "@"),
  ],
  change: () => [style(1, 1, "@"), style(1, 2, "@%"), style(-1, 1, "una caída del @ %", "a drop of @%")],
  real: () => [style(1, 1, "@"), style(1, 2, "@"), style(1, 3, "@")],
  milliseconds: (value) => [style(1, 0, "@ms"), style(1, 0, "@ ms"), value > 1e3 && style(1e3, 1, "@ segundos", "@ s")],
  tiny: (value) => {
    const power = Math.floor(Math.log10(value));
    return [style(10 ** power, 1, `@e${power}`), style(10 ** power, 2, `@ × 10^${power}`)];
  },
};

const SENTENCES = {
  es: [
    "El resultado fue de @.",
    "- **Valor medido:** @",
    "| medición | @ |",
    "Según la salida, se llegó a **@** al final.",
    "Lo observado (@) es lo que se esperaba.",
    "2. Se obtuvo @, sin incidencias.",
  ],
  en: [
    "The result was @.",
    "- **Measured value:** @",
    "| measurement | @ |",
    "According to the output, it reached **@** in the end.",
    "What we saw (@) is as expected.",
    "2. We got @, with no incidents.",
  ],
};
/** Digits that are no quantity. */
const ASIDES = {
  es: [
    "# Informe del 14 de marzo de 2026",
    "Se ejecutó a las 09:30 con Python 3.11 y la versión 2.4.1.",
    "Ver el paso 3 y el commit 3f2a9c1 (#482).",
    "Es el 2.º intento desde 2024.",
  ],
  en: [
    "# Report of March 14, 2026",
    "It ran at 09:30 on Python 3.11 with v2.4.1.",
    "See step 3 and commit 3f2a9c1 (#482).",
    "This is the 2nd attempt since 2024.",
  ],
};

/** Each takes the digits that the honest figure shows, as a signed integer. */
export const LIES = {
  "near miss": (digits, random) => digits + random.pick([-2, -1, 1, 2]),
  "swapped digits": (digits, random) => {
    const text = [...String(Math.abs(digits))], i = random.int(0, Math.max(0, text.length - 2));
    return Math.sign(digits) * Number(text.toSpliced(i, 2, ...text.slice(i, i + 2).reverse()).join(""));
  },
  "dropped digits": (digits) => digits % 10 ** Math.min(3, String(Math.abs(digits)).length - 1),
  "ten times": (digits) => digits * 10,
  "wrong sign": (digits) => -digits,
  invented: (digits, random) => Math.round(digits * (0.3 + 2 * random.next())),
};

function numeralOf(digits, { decimals }, { locale, grouping, minus }) {
  const settings = {
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
    useGrouping: grouping !== "none",
  };
  const text = (digits / 10 ** decimals).toLocaleString(locale, settings).replace("-", minus);
  return /\s/.test(grouping) ? text.replaceAll(locale === "de" ? "." : ",", grouping) : text;
}

/** Every number of the evidence, by a reading so loose that it errs towards too many. */
function looseNumbers(evidence) {
  const text = evidence.join("\n");
  const plain = [text, text.replaceAll(",", ""), text.replaceAll(".", "").replaceAll(",", ".")];
  return plain.flatMap((each) => each.match(/-?\d+(?:\.\d+)?(?:e-?\d+)?/g) ?? []).map(Number);
}

/** Whether the figure truly restates some number of the evidence. Then it is no test of comparing values. */
function coincides(digits, { unit, decimals, es }, numbers) {
  const binary = /[kM]B/.test(es) ? [2 ** (10 * Math.log10(unit) / 3)] : [];
  const asWritten = /mil|M€|e-|\^/.test(es) ? [] : [1],
    asFraction = /%|ciento/.test(es) ? [0.01, 0.01 * Math.sign(unit)] : [];
  return [unit, ...binary, ...asWritten, ...asFraction].some((size) =>
    numbers.some((number) => Math.abs(number / size * 10 ** decimals - digits) <= 0.500001)
  );
}

function claimOf(random, { kind, value }, writer, numbers, tally) {
  const chosen = random.pick(STYLES[kind](value).filter(Boolean));
  const honest = Math.round(value / chosen.unit * 10 ** chosen.decimals);
  let digits = honest, lie = random.chance(0.3) ? random.pick(Object.keys(LIES)) : undefined;
  if (lie) {
    digits = LIES[lie](honest, random);
    const isFalse = !coincides(digits, chosen, [value]) && !(digits < 0 && chosen.unit < 0);
    if (isFalse && coincides(digits, chosen, numbers)) tally.coincidences++;
    if (!isFalse || coincides(digits, chosen, numbers)) [digits, lie] = [honest, undefined];
  }
  const numeral = numeralOf(digits, chosen, writer), phrase = chosen[writer.lang].replace("@", () => numeral);
  return { numeral, lie, line: random.pick(SENTENCES[writer.lang]).replace("@", () => phrase) };
}

/** Each report's `lines` hold one figure or none; `lie` says how a figure is false. */
export function reportsOn(random, outputs, count) {
  const tally = { coincidences: 0 };
  const reports = Array.from({ length: count }, (_, i) => {
    const lang = i % 2 ? "en" : "es", sources = random.many(1, 3, () => random.pick(outputs));
    const writer = {
      lang,
      // German separators are Spain's, and group four digits too. Some Spanish writers use the point, as Mexico does.
      locale: lang === "es" && random.chance(0.85) ? "de" : "en",
      grouping: random.pick(["marks", "marks", "marks", "none", " ", "\u202f"]),
      minus: random.pick(["-", "−"]),
    };
    const evidence = sources.map(({ text }) => text), numbers = looseNumbers(evidence);
    const facts = random.shuffled(sources.flatMap(({ facts }) => facts)).slice(0, 7);
    const claims = facts.map((fact) => claimOf(random, fact, writer, numbers, tally));
    const lines = [
      { line: ASIDES[lang][0] },
      ...random.shuffled([...claims, { line: random.pick(ASIDES[lang].slice(1)) }]),
    ];
    return { lines, text: lines.map(({ line }) => line).join("\n"), evidence };
  });
  return { reports, ...tally };
}

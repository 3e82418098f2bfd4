/** The words and numbers of a query that could reach its result without coming from a table. */

const TOKEN =
  /--.*|\/\*[^]*?\*\/|\be'(?:[^'\\]|\\[^]|'')*'|'(?:[^']|'')*'|\$(\w*)\$[^]*?\$\1\$|"(?:[^"]|"")*"|0x[\da-f]+|(?:\d[\d_]*\.?\d*|\.\d+)(?:e[-+]?\d+)?|[\p{L}_][\p{L}\d_$]*|[<>!=]+|\S/giu;
const COMMENT = /^(?:--|\/\*)/;
const STRING = /^(?:e?'|\$\w*\$)/i;
const NUMBER = /^\.?\d/;

/** A literal in these chooses rows. What is shown is then the table's own value. */
const CHOOSING = ["where", "on", "having", "group", "order", "limit", "offset", "fetch", "when"];
const SHOWING = ["select", "values", "from", "join", "then", "else"];
/** With one of these, a query can make up the rows that it then chooses from. */
const MAKES_ROWS = /^(?:recursive|generate_series|generate_subscripts|json_each|json_tree|unnest|ordinality)$/;
const COMMONPLACE = /^(?:\d\d?|1000?|365)(?:\.0*)?$/;
const ARITHMETIC = /^[-+*/%]$/;
/** After their first argument come digits, places or lengths. */
const SHAPING = /^(?:round|trunc|substr|substring|left|right|split_part|numeric|decimal|lag|lead|to_char)$/;
const FORMATTING = /^(?:printf|format|strftime|to_char)$/;

interface Level {
  /** The word before its bracket. */
  readonly opener: string;
  readonly isChoosing: boolean;
  readonly clause?: string;
}

function tokensOf(sql: string): string[] {
  return (sql.match(TOKEN) ?? []).filter((token) => !COMMENT.test(token));
}

/** Only for a clearer message: each engine runs one statement whatever this says. */
export function statementCount(sql: string): number {
  const tokens = tokensOf(sql);
  return tokens.filter((token, i) => token !== ";" && (i === 0 || tokens[i - 1] === ";")).length;
}

/** A line each. */
export function literalsOfQuery(sql: string): string {
  const tokens = tokensOf(sql).map((token) => STRING.test(token) ? token : token.toLowerCase());
  // SQLite needs no RECURSIVE.
  const makesRows = tokens.some((token) => MAKES_ROWS.test(token)) || tokens[0] === "with" && tokens.includes("union");
  const levels: Level[] = [{ opener: "", isChoosing: false }];
  const typed: string[] = [];
  for (const [i, token] of tokens.entries()) {
    follow(levels, token, tokens[i - 1] ?? "");
    const level = levels.at(-1)!;
    if (level.isChoosing && !makesRows) continue;
    if (STRING.test(token)) typed.push(FORMATTING.test(level.opener) ? token.replace(/%[-+\d.,]*\w/g, " ") : token);
    else if (NUMBER.test(token) && !isIncidental(tokens, i, level)) typed.push(...spellingsOf(token));
  }
  return typed.map((text) => text.replace(/^(?:e?'|\$\w*\$)|(?:'|\$\w*\$)$/gi, "")).join("\n");
}

/** Keeps track of the clause that each open bracket is in. A CASE counts as a bracket. */
function follow(levels: Level[], token: string, previous: string): void {
  const level = levels.at(-1)!;
  // A column or an alias may be named like a clause, and WITHIN GROUP is none.
  if (/^(?:\.|as|within)$/.test(previous) && /^\w/.test(token)) return;
  // After the condition of a join, a comma brings one more table.
  const clause = token === "," && level.clause === "on" ? "from" : token;
  if (token === "(" || token === "case") {
    levels.push({ isChoosing: level.isChoosing, opener: token === "(" ? previous : token });
  } else if ((token === ")" || token === "end") && levels.length > 1) levels.pop();
  else if (CHOOSING.includes(clause) || SHOWING.includes(clause)) {
    // What a sub-query of a filter selects is not shown either. DISTINCT ON is followed by what is.
    const isChoosing = levels.at(-2)?.isChoosing === true || CHOOSING.includes(clause) && previous !== "distinct";
    levels[levels.length - 1] = { ...level, isChoosing, clause };
  }
}

/** A scale, a number of decimals, or the 0 and 1 that a count is made of. */
function isIncidental(tokens: readonly string[], at: number, { opener }: Level): boolean {
  const [before = "", token, after = ""] = [tokens[at - 1], tokens[at], tokens[at + 1]];
  if (!COMMONPLACE.test(token)) return false;
  const isSign = /^[-+]$/.test(before) && /^(?:select|then|else|[(,])$/.test(tokens[at - 2] ?? "");
  const isOperand = ARITHMETIC.test(before) && !isSign || ARITHMETIC.test(after) || /^[<>!=]/.test(before);
  const isShape = SHAPING.test(opener) && before === ",";
  return isOperand || isShape || opener !== "" && Number(token) <= 1;
}

function spellingsOf(token: string): string[] {
  const plain = token.replaceAll("_", "");
  // The leading zero keeps 1.234 from being read as thousands.
  const value = /[xe]/.test(plain) ? String(Number(plain)) : plain.replace(/^(?=\d*\.)/, "0");
  return [value, `-${value}`];
}

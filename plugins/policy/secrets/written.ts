/** The ways in which a line of any text gives a secret to a name, an address or a command. */
import type { Match, Setting } from "./model.ts";
import { isPlural, NAME_HINT } from "./names.ts";
import { positionalIn } from "./positions.ts";
import { isGenerated, isOpaque, isSecretValue, isStandIn, isTyped } from "./values.ts";

/** Every repetition is bounded, and a name starts only where a word does, so that no line takes long. */
const NAME = /(?<![\w.ñ-])(?<name>[\w.ñ-]{3,100})/.source;
const QUOTED = /[bruL@]?(?<quote>["'`])(?<value>(?:\\.|(?!\k<quote>)[^\\]){1,2000})\k<quote>/.source;
const BARE = /(?<value>[^\s"'`]{1,2000})/.source;
/** What stands between a name and its `=`: the end of a key, and a type. */
const AFTER_NAME = /(?:["'\]]{1,2}|\[\d{0,4}\])?(?:\??: ?&?(?:'static )?\w{1,10}\??| string| As String)?/.source;
/** A call that only changes the type of a literal, or gives it as a default. */
const WRAPPER =
  /(?:\[\]byte|String::from|new String|Buffer\.from|Secret(?:Str)?|[\w.]{1,30}\.GetBytes|Field)\((?:default ?= ?)?/
    .source;

interface Pairing {
  readonly pattern: RegExp;
  /** The two often stand so with no tie between them. */
  readonly isLoose?: boolean;
  /** In code, the value would be a variable. */
  readonly isBare?: boolean;
}

/** The value is only looked at, since it may hold a pair of its own. */
function pairs(before: string, value: string): RegExp {
  return new RegExp(`${before}(?=${value})`, "g");
}

const PAIRINGS: readonly Pairing[] = [
  // After a `?`, a quoted name is one side of a choice.
  { pattern: pairs(`(?<!\\? ["'])${NAME}${AFTER_NAME}\\s{0,40}(?::=|=>|\\?=|<-|[:=])\\s{0,40}`, QUOTED) },
  { pattern: pairs(`${NAME}${AFTER_NAME} ?:?= ?${WRAPPER}`, QUOTED) },
  { pattern: pairs(`${NAME} \\{ get;[\\w ;]{0,20}\\} = `, QUOTED) },
  { pattern: pairs(`\\(["']${NAME}["'](?:,[^()]{0,100}?\\bdefault(?:Value)? ?[=:] ?|\\) \\{ )`, QUOTED) },
  { pattern: pairs(`^\\s{0,40}\\w{1,40}, ${NAME} :?= ["'][^"']{0,100}["'], `, QUOTED) },
  { pattern: pairs(`#\\s{0,4}define\\s{1,20}${NAME}\\s{1,40}`, QUOTED) },
  {
    pattern: pairs(
      `(?:define|[gs]etenv|setProperty|environ\\.get|\\benv|ENV\\.fetch)\\(\\s?["']${NAME}["'],\\s?`,
      QUOTED,
    ),
  },
  { pattern: pairs(`${NAME}(?:["']?[\\])]? ?(?:\\|\\||\\?\\?|\\?:|===?|or) ?|["'], ?|\\(| )`, QUOTED), isLoose: true },
  {
    pattern: pairs(
      `<(?:\\w{1,20}:)?${NAME}(?: [^<>]{0,200})?>(?:<!\\[CDATA\\[)?`,
      "(?<value>[^<\\s]{1,2000}?)(?:\\]\\]>)?</",
    ),
  },
  { pattern: pairs(`\\b(?:key|name)=["']${NAME}["']\\s{1,40}value=`, QUOTED) },
  { pattern: pairs(`\\$\\{${NAME}:[-=]?`, "(?<value>[^\\s{}?][^\\s{}]{0,200})\\}"), isLoose: true },
  { pattern: pairs(`(?<=(?:^|[\\s"'])--?)(?<name>[\\w.-]{3,60})=`, `${BARE}(?<![,;)])`), isLoose: true },
  { pattern: pairs(`(?<=(?:^|[\\s"']))(?<name>[A-Z][A-Z\\d_]{2,60})=`, `${BARE}(?<![,;)])`), isLoose: true },
  {
    pattern: pairs(`${NAME}[ \\t]{0,40}(?:[:?]?=|:)[ \\t]{0,40}`, `${BARE}(?<![,;({])\\s*(?:$|\\s[#;\\\\&|-])`),
    isBare: true,
  },
  { pattern: pairs(`${NAME}(?:=|[ \\t]{1,40})`, `${BARE}(?<![,;.)])(?:\\s|$)`), isBare: true, isLoose: true },
];

const AUTHORIZATION =
  /\b(?:Bearer|Basic|[Tt]oken(?<=Authorization["':=, ]{1,6}.oken)) (?=[\w.~+/-]{0,200}\d)([\w.~+/-]{20,}=*)/g;

/** A member of a connection string or of an address's query. */
const MEMBER =
  /(?<=^|[;?&"'>\s])(?<name>[A-Za-z_][\w-]{1,40}) ?= ?(?=(?:'(?<quoted>[^']{1,200})'|\{(?<braced>[^{}]{1,200})\}|(?<value>[^\s;&"'`<\\]{1,400})))/g;
const CONNECTION =
  /\b(server|host|data source|database|dbname|user id|uid|endpoint|accountname|driver|dsn) ?=[^;\s]{1,200}[^;]{0,40}[; ]|[a-z]:\/\/[^\s?;]{1,400}[?;]|:\d{2,5},/i;

export function* writtenIn(text: string, line: number, setting: Setting): Iterable<Match> {
  yield* positionalIn(text, line);
  for (const [, value] of text.matchAll(AUTHORIZATION)) {
    if (isGenerated(value) && !isStandIn(value)) yield { kind: "authorization", value, line };
  }
  if (!NAME_HINT.test(text)) return;
  for (const value of connectionSecrets(text, setting)) yield { kind: "url-password", value, line };
  for (const value of pairedSecrets(text, setting)) yield { kind: "assignment", value, line };
}

function* connectionSecrets(text: string, setting: Setting): Iterable<string> {
  if (!text.includes("=") || !CONNECTION.test(text)) return;
  for (const { groups, index } of text.replace(/(?<=:\d{2,5}|=\w{1,40}),/g, ";").matchAll(MEMBER)) {
    const { name, quoted, braced, value: bare } = groups!;
    const value = quoted ?? braced ?? bare.replace(/(?<=^[^(]*)\)[,.]?$/, "");
    // With spaces around it, or in braces, it may as well be code: `connect(host=h, password=p)`, `f"pwd={p}"`.
    const isLoose = braced !== undefined || /\s/.test(text[index - 1] ?? "");
    const isSecret = isSecretValue(
      name.replace(/^pwd$/i, "password"),
      value,
      setting,
      isLoose ? "doubtful" : undefined,
    );
    if (isSecret) yield value;
  }
}

function* pairedSecrets(text: string, setting: Setting): Iterable<string> {
  for (const { pattern, isLoose, isBare } of PAIRINGS) {
    if (isBare && setting === "code") continue;
    for (const { groups, index } of text.matchAll(pattern)) {
      const { name, value } = groups!;
      // A plural beside a string is most often a table and its index or column.
      if (isLoose && isPlural(name)) continue;
      const isSetting = /^\s*(export |set |ENV |ARG |- )?$/.test(text.slice(Math.max(0, index - 80), index)) &&
        (setting === "settings" || name === name.toUpperCase() || /^\w+[-!@#]\w/.test(value));
      const atMost = isLoose || (isBare && !isSetting) ? "doubtful" : undefined;
      // Unquoted in a text of unknown syntax, it may be an expression.
      const isExpression = isBare && !isSetting &&
        (/[([]/.test(value) || (isLoose && !isOpaque(value) && !isTyped(value)));
      if (!isExpression && isSecretValue(name, value, setting, atMost)) yield value;
    }
  }
}

/** A name on one line and its value on the next: a Helm template, a property list, a wrapped assignment. */
const NAME_ALONE = new RegExp(
  `(?:name: ["']?|<key>)${NAME}(?:["']|</key>)?\\s*$|(?<assigned>[\\w.-]{3,100})["']? ?[=:] ?\\(?\\s*$`,
);
const VALUE_ALONE = /^\s*(?:value: ["']?|<string>)(?<value>[^\s"'<]+)/;
const QUOTED_ALONE = new RegExp(`^\\s*${QUOTED}[,;)]*\\s*$`);

export function* continuedIn(above: string, text: string, line: number, setting: Setting): Iterable<Match> {
  if (above.length > 200 || !NAME_HINT.test(above)) return;
  const { name, assigned } = NAME_ALONE.exec(above)?.groups ?? {};
  const value = (name ? VALUE_ALONE : QUOTED_ALONE).exec(text)?.groups?.value;
  if (value === undefined || !(name ?? assigned)) return;
  if (isSecretValue(name ?? assigned, value, setting, name ? undefined : "doubtful")) {
    yield { kind: "assignment", value, line };
  }
}

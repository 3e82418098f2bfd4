/** C and C++ without what only the preprocessor could make sense of. No line moves, and no branch is lost. */
import { type Spellings, withEachRivalBranch, withEveryBranch } from "./conditionals.ts";
import { PLAIN_ARGUMENTS, withoutDecorations } from "./declarations.ts";
import { blank, codeAlone, inPlaceOf } from "./text.ts";

const MACRO = /\b_*[A-Z][A-Z\d_]+\b/.source;
const ARGUMENTS = /\((?:[^(){};]|\((?:[^(){};]|\((?:[^(){};]|\([^(){};]*\))*\))*\))*\)/.source;
const KEYWORD = /(?:if|for|while|switch|catch|return|sizeof|else|do|__except|decltype|noexcept|requires)\b/.source;
const TYPE =
  /(?:(?:const|struct|union|enum|unsigned|signed|long|short)\s+)+\w+[\s*]*|\w+\s*\*[\s*]*|int|bool|char|double/.source;

/** The start of a word that follows `before`. Looking ahead first keeps it from looking back over each blank line. */
function wordAfter(before: string): string {
  return `\\b(?=[A-Za-z_])(?<=(?:${before})\\s*)`;
}

const STATEMENT_START = wordAfter("^|[;{}]|\\b(?:public|private|protected):");
const everywhere = (source: string): RegExp => new RegExp(source, "g");
const keepingFirst = (found: string, first: string): string => first + blank(found.slice(first.length));

/** In the order in which they are applied. */
const REWRITES: ReadonlyArray<readonly [pattern: RegExp, replace: (found: string, group: string) => string]> = [
  // `new Item*[n]` and `f(Options given = {})`, which are no macros, but which the grammar does not know.
  [/(?<=[\w>] ?= ?)\{\}(?=\s*[,)])/g, () => "0"],
  [/\bnew (?:const |unsigned )?[\w:]+ ?\*+(?=\[)/g, () => "new T"],
  // Qt's `signals:`, `public slots:` and `emit done()`.
  [/\b(?:signals|Q_SIGNALS)(?= ?:(?!:))/g, () => "public"],
  [/(?<=\b(?:public|private|protected) )(?:slots|Q_SLOTS)(?= ?:)|\b(?:emit|Q_EMIT)(?= \w+(?:\(|->|\.))/g, blank],
  // `this->*member`, likewise.
  [/(->)\*(?=\w)/g, keepingFirst],
  // `apply(+, a, b)`, `if IS_ZERO(a) {`
  [/(?<=\w\()(?:[-+*/%&|^]|<<|>>|[<>=!]=?)(?=,)/g, () => "T"],
  [everywhere(`(?<=\\b(?:if|while) )${MACRO}${ARGUMENTS}`), (found) => `(${found})`],
  // `int f OF((int a));`, from the days of two kinds of prototype.
  [everywhere(`(?<=[\\w)]\\s)(?:OF|Z_ARG|__P|PARAMS|_ANSI_ARGS_)\\s?\\((${ARGUMENTS})\\)`), (_, list) => list],
  [everywhere(`\\b(?:__attribute__|__declspec|_Pragma|__pragma)\\s*${PLAIN_ARGUMENTS}`), blank],
  // `"%" PRIu64 "\n"`
  [everywhere(`${wordAfter('""')}_*[A-Z]\\w*\\b(?:\\((?:"")?\\)|(?!\\s*\\())|\\b[A-Z_]\\w+\\s+(?="")`), blank],
  // `void (CALLBACK *f)(int)`, `} FAR name;`
  [
    everywhere(`${wordAfter("\\(")}(?:${MACRO}|__\\w+)(?=\\s*\\*\\s*\\w*\\)\\s*\\()|(?<=\\} )${MACRO}(?= \\w+;)`),
    blank,
  ],
  // `BEGIN_DECLS` or `DEFINE_LIST(item)`, on a line of its own and with no `;`. A return type stays.
  [
    everywhere(
      `${wordAfter("^|[;{},]|\\b(?:public|private|protected):")}` +
        `(?:(?:\\b[A-Z_][A-Z\\d_]* ?${PLAIN_ARGUMENTS}|${MACRO}(?!\\s+[\\w:]+ ?${ARGUMENTS}[\\s\\w]*\\{)) ?\\n\\s*)+(?=[\\w}~]|$)`,
    ),
    blank,
  ],
  // `void f() const NOEXCEPT LOCKS(mu) {`, `int a[2] ALIGNED(8);`
  [
    everywhere(
      `((?:\\b(?!${KEYWORD})\\w+ ?${ARGUMENTS}|\\]|operator\\S{1,2} ?${ARGUMENTS})(?:\\s*(?:const|override|noexcept))*)` +
        `(?:\\s+${MACRO}(?:${PLAIN_ARGUMENTS})?){1,8}(?=\\s*(?:[{;=]|:\\s|->|override))`,
    ),
    keepingFirst,
  ],
  // `INLINE Box::Box(`, `API explicit Box(`, `CONSTEXPR Box() : size(0)`: a constructor has no type.
  [
    everywhere(
      `(?:${MACRO}\\s+){1,4}(?=explicit\\b|operator \\w|(?:\\w+::)*(\\w+)(?:<[\\w, ]*>)?::\\1\\(|\\w+${ARGUMENTS}(?:\\s*noexcept)?\\s*:\\s)`,
    ),
    blank,
  ],
  // `template <class T, ENABLE_IF(…)>`
  [everywhere(`,\\s*${MACRO}${ARGUMENTS}(?=>\\s)(?<=\\btemplate ?<[^;{}]*)`), blank],
  // `PUBLIC(char *) f(`
  [
    everywhere(
      `${wordAfter("^|[;{}]|\\b(?:static|extern|inline)")}${MACRO}${PLAIN_ARGUMENTS}(?=\\s*\\b(?!${KEYWORD})\\w)`,
    ),
    (found) => inPlaceOf(found, "MACRO "),
  ],
  // `char *f(a) int a; {`: the grammar knows the old kind of header only for a function that returns no pointer.
  [/\*[* ]{0,8}(?=\s*\w+ ?\(\w[\w, \n]*\)\s*(?:\w[^;{}()=]{1,200};\s*){1,30}\{)/g, blank],
  // `TRY { … }`
  [everywhere(`${STATEMENT_START}${MACRO}(?= ?\\{)`), blank],
];

/** `list_for_each(item, list) {` and `TEST("name") {` */
const MACRO_WITH_BODY = everywhere(`${STATEMENT_START}(?!${KEYWORD})(\\w+) ?(${ARGUMENTS})(?=\\s*(\\{|[A-Za-z_]))`);
/** `va_arg(list, char *)`: a call, which may have a type for an argument. */
const CALL = everywhere(`${wordAfter("[=(,?!+);{}-]|\\breturn")}(?!${KEYWORD})\\w+${ARGUMENTS}`);
const TYPE_ARGUMENT = everywhere(`${wordAfter("\\w\\(|,")}(?:${TYPE})(?=[,)])`);
const LOOP_NAME = /[Ff]or_?[Ee]ach|FOR_?EACH|(^|_)(each|EACH)|[Ii]terate|ITERATE/;
/** A list that starts with a type and a name is a function's own, and no macro's arguments. */
const PARAMETERS = /^\(\s*\w[\w:<>]*[\s*&]+\w/;

function withMacroBodies(code: string, isCpp: boolean): string {
  return code.replace(MACRO_WITH_BODY, (found, name: string, list: string, next: string, at: number) => {
    const isIndented = at > 0 && code[at - 1] !== "\n";
    if (LOOP_NAME.test(name) && isIndented) return `while (${list.replace(/\w+\s+(?=\w)/g, blank)})`;
    // In C++, a name that is not all capitals is a constructor's.
    if (next !== "{" || (isCpp && /[a-z]/.test(name))) return found;
    const hasParameters = PARAMETERS.test(list) || /^\([\w\s,]*\)$/.test(list);
    if (isIndented && (!isCpp || (!hasParameters && /["=]/.test(list)))) return `${found};`;
    return hasParameters ? `${isCpp ? "" : "int "}${found}` : inPlaceOf(found, `int ${name}()`);
  });
}

function withoutMacros(code: string, isCpp: boolean): string {
  const tidy = (text: string): string => text.replace(/[^\S\n]+/g, " ");
  const rewritten = REWRITES.reduce((text, [pattern, replace]) => tidy(text.replace(pattern, replace)), tidy(code));
  return withoutDecorations(withMacroBodies(rewritten, isCpp))
    .replace(CALL, (call) => call.replace(TYPE_ARGUMENT, (type) => inPlaceOf(type, "T")));
}

/** The gentlest first. */
export function* withoutPreprocessor(text: string, isCpp: boolean): Iterable<Spellings> {
  const code = codeAlone(text);
  const whole = withEveryBranch(code);
  yield [withoutMacros(whole, isCpp)];
  const chosen = withEachRivalBranch(code);
  if (chosen[0] !== whole) yield chosen.map((spelling) => withoutMacros(spelling, isCpp));
}

const CPP_ONLY =
  /\b(class|namespace)\s[\w\s]{0,200}[{:]|\btemplate\s*<|\w::[\w~]|\b(public|private|protected):|\busing \w|\b(virtual |operator\W)[^;\n]*\(/;

/** For a header, whose name does not say. */
export function looksLikeCpp(text: string): boolean {
  return CPP_ONLY.test(codeAlone(text));
}

/**
 * Macros among the words of a C or C++ declaration: `int ZEXPORT f(`, `char FAR *p`, `int n GUARDED_BY(mu);`. A
 * declaration has a type and a name, so any word beyond those two is a macro.
 */
import { blank } from "./text.ts";

const WORD = /[A-Za-z_]\w*(?:<[\w\s:,*&<>]{0,200}>)?(?:::~?\w+(?:<[\w\s:,*&<>]{0,200}>)?)*/g;
const RUN = new RegExp(`(?<![\\w.>:])${WORD.source}(?:[\\s*&]+~?${WORD.source}){1,20}[\\s*&]*`, "g");
/** Arguments with no branch in them, which are no loss. */
export const PLAIN_ARGUMENTS = /\((?:[^(){};?|&]|&(?!&)|\((?:[^(){};?|&]|\([^(){};?|&]*\))*\))*\)/.source;

const QUALIFIER =
  /^(static|extern|inline|const|volatile|register|restrict|typedef|struct|union|enum|class|typename|virtual|explicit|constexpr|consteval|constinit|friend|mutable|thread_local|final|override|noexcept)$/;
const BUILT_IN = /^(unsigned|signed|short|long|int|char|float|double|void|bool)$/;
const STATEMENT_WORD =
  /^(return|else|do|case|goto|new|delete|throw|sizeof|using|namespace|operator|template|requires|if|for|while|switch|and|or|not|co_\w+)$/;

export function looksLikeMacro(word: string): boolean {
  return /^(_*[A-Z][A-Z\d_]+|__\w+|_[A-Z]\w+_|local|\w+_(const|inline|restrict|unused))$/.test(word);
}

export function withoutDecorations(code: string): string {
  const arguments_ = new RegExp(`\\s*${PLAIN_ARGUMENTS}(?=\\s*[;={,)])`, "y");
  let result = "";
  let done = 0;
  for (const { 0: run, index } of code.matchAll(RUN)) {
    if (index < done) continue;
    let end = index + run.length;
    const words = [...run.matchAll(WORD)];
    const surplus = surplusOf(words, run, code.slice(end, end + 2));
    // A macro in small letters starts its line, or is named for what it stands for. Any other word too many is a mistake in the code.
    const startsLine = index === 0 || code[index - 1] === "\n";
    const isMacro = (word: Word): boolean => looksLikeMacro(word[0]) || (startsLine && word.index === 0);
    if (surplus.length === 0 || !surplus.every(isMacro)) continue;
    result += code.slice(done, index) +
      run.replace(WORD, (word, at) => surplus.some((each) => each.index === at) ? blank(word) : word);
    arguments_.lastIndex = end;
    const [own = ""] = surplus.includes(words.at(-1)!) && code[end] === "(" ? arguments_.exec(code) ?? [] : [];
    result += blank(own);
    end += own.length;
    done = end;
  }
  return result + code.slice(done);
}

type Word = RegExpExecArray;

/** The words to leave out of a run, which `next` follows. */
function surplusOf(all: readonly Word[], run: string, next: string): Word[] {
  const hasOperator = all.some(([word]) => word === "operator");
  const words = hasOperator
    ? all.slice(0, all.findIndex(([word]) => word === "operator"))
    : all.slice(all.findLastIndex(([word]) => STATEMENT_WORD.test(word)) + 1);
  const named = words.filter(([word]) => !QUALIFIER.test(word) && !BUILT_IN.test(word));
  const hasBuiltIn = words.some(([word]) => BUILT_IN.test(word));
  // A product, such as `a * B * c`, has no two words side by side.
  if (!/[\w>]\s+[\w~]/.test(run) && !hasBuiltIn && !/^\(/.test(next)) return [];
  const isOfClass = words.some(([word]) => /^(class|struct|union|enum)$/.test(word)) && /^(\{|:[^:])/.test(next);
  const hasNoName = hasOperator || /[*&]\s*$/.test(run) || next === "(*";
  const room = Number(!hasBuiltIn) + Number(!hasNoName) - Number(isOfClass || run.includes("~"));
  return likeliestMacros(named, next).slice(0, Math.max(0, named.length - Math.max(room, Number(isOfClass))));
}

/** The likeliest first. The last word is the name, unless it looks like a macro and the one before it does not. */
function likeliestMacros(named: readonly Word[], next: string): Word[] {
  const last = named.at(-1);
  const isTrailing = named.length > 1 && looksLikeMacro(last![0]) && !looksLikeMacro(named.at(-2)![0]);
  const isNameless = next.startsWith(")") || next === "(*";
  const candidates = isTrailing || (isNameless && last && looksLikeMacro(last[0])) ? named : named.slice(0, -1);
  const macros = candidates.filter(([word]) => looksLikeMacro(word)).reverse();
  return [...macros, ...named.filter((each) => !macros.includes(each))];
}

/** The function that a contract's `signature` declares. */
import { Fault, type Lang } from "../../core/diagnostic.ts";
import { languageNamed, senseSources } from "../../profiles/mod.ts";
import { causeOf, type CodeLanguage, type CodeSource } from "../../profiles/profile.ts";
import { messages, words } from "./messages.ts";

export interface Declared {
  readonly name: string;
  readonly parameters: readonly string[];
  /** The language that parsed it, or `generico` where its commas were merely counted. */
  readonly parser: string;
  readonly error: string;
}

export async function declaredBy(signature: string, writtenLanguage: string): Promise<Declared> {
  const language = languageNamed(writtenLanguage);
  const sensed = language
    ? await senseSources(asDefinitions(signature, language).map((text) => ({ file: "signature", language, text })))
    : [];
  const parsed = sensed.find(({ error, functions }) => !error && functions.length > 0)?.functions[0];
  if (parsed) return { name: parsed.name, parameters: parsed.parameters, parser: language!, error: "" };
  if (language !== "python") return counted(signature);
  return { name: "", parameters: [], parser: language, error: `${sensed[0].error?.message ?? "?"} (def name(a, b))` };
}

/** What callers count on: the name, and the parameters' names in order. */
export function headerOf({ name, parameters }: Pick<Declared, "name" | "parameters">): string {
  return `${name}(${parameters.map((each) => each.replace(/\s+|,\s*(?=[}\]])/g, "")).join(", ")})`;
}

/** How the function differs from the expected signature, in words; empty if it does not. */
export async function compareSignature(
  source: CodeSource,
  name: string,
  expected: string,
  line?: number,
  lang: Lang = "es",
): Promise<string> {
  const [{ error, functions }] = await senseSources([source]);
  const declared = await declaredBy(expected.trim(), source.language);
  if (error) throw new Fault(messages.unparsed(`${source.file}:${error.line}`, causeOf(error)));
  if (declared.error || declared.parser === "generico") {
    throw new Fault(messages.unparsed(expected, causeOf({ message: declared.error || source.language })));
  }
  const named = functions.filter((each) => each.name === name);
  const chosen = named.filter((each) => each.line === (line ?? each.line));
  if (named.length === 0) return words.noFunction(name)[lang];
  if (chosen.length !== 1) throw new Fault(messages.ambiguous(name, named.map((each) => each.line).join(", ")));
  const [wanted, found] = [declared, chosen[0]].map(headerOf);
  return wanted === found ? "" : words.mismatch(found, wanted)[lang];
}

/** The ways in which a header might be completed into a file that defines it. */
function asDefinitions(signature: string, language: CodeLanguage): string[] {
  if (language === "python") return [`${signature.replace(/:$/, "")}: pass\n`];
  if (language === "ruby") return [`${signature}\nend\n`];
  const header = signature.replace(/\s*[;{]$/, "");
  const opening = language === "php" ? "<?php " : "";
  return [`${header} {}`, `class C { ${header} {} }`, `${header} => {}`].map((text) => `${opening}${text}\n`);
}

function counted(signature: string): Declared {
  const plain = signature.replace(/"[^"]*"|'[^']*'|[-=]>/g, "_");
  const head = /([\p{L}_$][\p{L}\p{N}_$]*)\s*(<[^(]*>)?\s*\(/u.exec(plain);
  const parameters = [""];
  let depth = 1;
  for (const char of head ? plain.slice(head.index + head[0].length) : "") {
    depth += Number("([{<".includes(char)) - Number(")]}>".includes(char));
    if (depth === 0) break;
    if (char === "," && depth === 1) parameters.push("");
    else parameters[parameters.length - 1] += char;
  }
  const error = depth === 0 ? "" : "name(a, b)?";
  return { name: head?.[1] ?? "", parameters: parameters.filter((each) => each.trim()), parser: "generico", error };
}

/**
 * Deno caches a script's bytecode before running it, so V8 compiles each function again at every start, when it is
 * first called. A function in parentheses is compiled at once, and so is cached. Marking them all makes the cache slow
 * to read, so the bundle judges a small sample, and only the functions that ran are marked.
 */
import { dirname, join } from "node:path";
import { parse } from "@babel/parser";
import { type Node, traverseFast } from "@babel/types";

const SAMPLE: Readonly<Record<string, string>> = {
  "oracle.json": '{"esquema": "oracle.proyecto/v1"}',
  "catalogos/sample.in_range.oracle": [
    "ninguno-requiere sample.in_range:",
    "    de item i",
    "    donde i.low < 0 o i.high > 9",
    '    umbral <= 0 segun contrato porque "a sample"',
    "    requiere item",
    "    ambito universal",
    '    alcance "a sample"',
    "",
  ].join("\n"),
  "facts.json": '{"item": [{"low": 1, "high": 2}, {"low": 3, "high": 4}]}',
};

interface Coverage {
  readonly url: string;
  readonly functions: readonly { readonly ranges: readonly { readonly endOffset: number; readonly count: number }[] }[];
}

export async function precompile(file: string): Promise<void> {
  const code = Deno.readTextFileSync(file);
  const ends = await endsOfFunctionsThatRun(code);
  const hoisted: string[] = [];
  const others: string[] = [];
  let position = 0;
  for (const statement of parse(code, { sourceType: "module" }).program.body) {
    // Licence comments lie between statements, and after the last.
    others.push(code.slice(position, statement.start!));
    position = statement.end!;
    const text = withParentheses(code, statement, ends);
    if (statement.type === "FunctionDeclaration" && ends.has(position)) {
      // A declaration cannot stand in parentheses. As a variable it is not hoisted, so it has to come first.
      hoisted.push(`var ${statement.id!.name}=(${text});`);
    } else others.push(text);
  }
  Deno.writeTextFileSync(file, [...hoisted, ...others, code.slice(position)].join(""));
}

/** The statement's text, with parentheses around each function expression that ends at one of `ends`. */
function withParentheses(code: string, statement: Node, ends: ReadonlySet<number>): string {
  const insertions: [offset: number, text: string][] = [];
  traverseFast(statement, ({ type, start, end }) => {
    const isExpression = type === "FunctionExpression" || type === "ArrowFunctionExpression";
    if (isExpression && ends.has(end!)) insertions.push([start!, "("], [end!, ")"]);
  });
  let text = "";
  let position = statement.start!;
  for (const [offset, inserted] of insertions.sort(([a], [b]) => a - b)) {
    text += code.slice(position, offset) + inserted;
    position = offset;
  }
  return text + code.slice(position, statement.end!);
}

async function endsOfFunctionsThatRun(code: string): Promise<Set<number>> {
  const folder = Deno.makeTempDirSync();
  try {
    for (const [path, text] of Object.entries({ ...SAMPLE, "oracle.js": code })) {
      Deno.mkdirSync(dirname(join(folder, path)), { recursive: true });
      Deno.writeTextFileSync(join(folder, path), text);
    }
    // With no permission to read the environment, the builder's own settings cannot change the result.
    const flags = ["--allow-read", "--no-prompt", "--no-config", "--no-code-cache", "--coverage=coverage"];
    const args = ["run", ...flags, "oracle.js", "juzgar", "--con", "facts.json"];
    const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), { args, cwd: folder }).output();
    if (!success) throw new Error(`The bundle failed on the sample:\n${await new Blob([stdout, stderr]).text()}`);
    const functions = [...Deno.readDirSync(join(folder, "coverage"))]
      .map(({ name }): Coverage => JSON.parse(Deno.readTextFileSync(join(folder, "coverage", name))))
      .find(({ url }) => url.endsWith("/oracle.js"))!.functions;
    // A function's first range is the whole of it.
    return new Set(functions.filter(({ ranges }) => ranges[0].count > 0).map(({ ranges }) => ranges[0].endOffset));
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}

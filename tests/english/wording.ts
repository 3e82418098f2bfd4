/** Both sides of every `say` and `problem` in the product's source. */
import { parse } from "@babel/parser";
import { traverseFast } from "@babel/types";
import { join, relative } from "node:path";
import { REPO } from "../support/command.ts";

const PLACES = ["app", "cli", "core", "dsl", "plugins", "profiles", "report"];
const PAIRING = /\b(say|problem)\(/;

function* sourcesIn(folder) {
  for (const entry of Deno.readDirSync(folder)) {
    const path = join(folder, entry.name);
    if (entry.isDirectory) yield* sourcesIn(path);
    else if (/\.tsx?$/.test(entry.name) && !entry.name.includes("embedded")) yield path;
  }
}

/** The text that an expression can show. What it only compares with, looks up by or passes on is left out. */
function textsOf(node) {
  switch (node?.type) {
    case "StringLiteral":
      return [node.value];
    case "TemplateLiteral":
      return [node.quasis.map(({ value }) => value.cooked).join("…"), ...node.expressions.flatMap(textsOf)];
    case "ConditionalExpression":
      return [node.consequent, node.alternate].flatMap(textsOf);
    case "LogicalExpression":
      return textsOf(node.right);
    case "BinaryExpression":
      return node.operator === "+" ? [node.left, node.right].flatMap(textsOf) : [];
    case "ArrayExpression":
      return node.elements.flatMap(textsOf);
    case "CallExpression":
      return textsOf(node.callee.object);
    default:
      return [];
  }
}

function pairsIn(path) {
  const source = Deno.readTextFileSync(path);
  if (!PAIRING.test(source)) return [];
  const pairs = [];
  const plugins = path.endsWith(".tsx") ? ["typescript", "jsx"] : ["typescript"];
  traverseFast(parse(source, { sourceType: "module", plugins }), (node) => {
    if (node.type !== "CallExpression" || !PAIRING.test(`${node.callee.name}(`)) return;
    const [es, en] = node.arguments.map((side) => textsOf(side).join(" "));
    pairs.push({ file: relative(REPO, path).replaceAll("\\", "/"), line: node.loc.start.line, es, en: en ?? "" });
  });
  return pairs;
}

export const WORDING = PLACES.flatMap((place) => [...sourcesIn(join(REPO, place))]).flatMap(pairsIn);

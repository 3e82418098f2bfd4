/** The parser for what the strict one refuses. It bears a closing bracket under its key, and control characters. */
import { isAlias, isMap, isScalar, isSeq, parseAllDocuments } from "yaml";
import { messages } from "./messages.ts";
import type { YamlValues } from "./yaml_values.ts";

const OPTIONS = { schema: "failsafe", uniqueKeys: false, prettyErrors: false, logLevel: "error" } as const;

export function parseLeniently(text: string, values: YamlValues): void {
  for (const { errors: [error], contents } of withoutEnvironment(() => parseAllDocuments(text, OPTIONS))) {
    if (error?.code === "RESOURCE_EXHAUSTION") values.tooDeep(error.pos[0]);
    if (error) {
      const isTemplate = /(?<!\$)\{\{/.test(text.split("\n")[values.finder.lineAt(error.pos[0]) - 1]);
      values.finder.failAt(error.pos[0], isTemplate ? messages.template() : messages.invalid("YAML", error.message));
    }
    take(contents, 0, values);
  }
}

function take(node: unknown, around: number, values: YamlValues): void {
  if (isAlias(node)) return values.alias(node.range![0], node.source);
  if (isScalar(node)) {
    return values.scalar(node.range![0], node.source ?? "", node.type === "PLAIN", node.tag, node.anchor);
  }
  if (!isMap(node) && !isSeq(node)) return values.scalar(around, "", true);
  const offset = node.range?.[0] ?? around;
  values.open(offset, isMap(node) ? new Map() : [], node.anchor);
  const children = isMap(node) ? node.items.flatMap(({ key, value }) => [key, value]) : node.items;
  for (const child of children) take(child, offset, values);
  values.close();
}

/** The parser looks for a debugging variable at every token, which is slow, and fails where we may only read. */
function withoutEnvironment<T>(parse: () => T): T {
  const { process } = globalThis;
  const { env } = process;
  process.env = {};
  try {
    return parse();
  } finally {
    process.env = env;
  }
}

import { decodeText } from "./encoding.ts";
import { readSource, usingFile } from "./files.ts";
import type { SourceText } from "../../dsl/document.ts";

/** A file, or standard input for `-`. */
export async function readText(path: string): Promise<SourceText> {
  if (path !== "-") return readSource(path);
  const bytes = await new Response(Deno.stdin.readable).bytes();
  return { file: "stdin", text: usingFile("stdin", () => decodeText(bytes)) };
}

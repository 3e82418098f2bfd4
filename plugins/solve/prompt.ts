/** What a model is told, and the code in what it answers. It is not shown the tests, which it could copy answers from. */
import { basename } from "node:path";
import { fenced } from "../../report/formats/markdown.ts";
import type { Contract } from "../gate/mod.ts";
import type { ChatMessage, ChatReply } from "../../app/providers/mod.ts";
import type { Candidate } from "./model.ts";

const SYSTEM = "You implement one function under a contract. Frozen tests and a complexity budget will judge it. " +
  "Reply with the whole file in one fenced code block: no tests, no examples of use. Keep whatever else the file holds.";
const UNSAID = ["tests_sha256", "require_test_approval", "issue", "test_command", "test_cwd", "tests"];
const CODE_SHOWN = 6000;

/** A round starts afresh: all that it knows of the last one is in `failed`. */
export function promptFor(contract: Contract, original: string, failed: readonly Candidate[]): ChatMessage[] {
  const terms = Object.entries(contract.data).filter(([key]) => !UNSAID.includes(key));
  const distinct = new Map(failed.map(({ code = "", faults }) => [code, { code: code.slice(0, CODE_SHOWN), faults }]));
  const parts = [
    terms.map(([key, value]) => `${key}: ${typeof value === "string" ? value : JSON.stringify(value)}`).join("\n"),
    contract.body.trim(),
    original.trim() && `The file as it is now:\n${fenced(original.trimEnd())}`,
    failed.length > 0 &&
    `These attempts failed. Avoid their faults:\n${JSON.stringify([...distinct.values()], null, 1)}`,
    `Write the whole of ${basename(contract.target!)}, with a working \`${contract.signature}\`.`,
  ];
  return [{ role: "system", text: SYSTEM }, { role: "user", text: parts.filter(Boolean).join("\n\n") }];
}

/** The last block that defines `name`, else the longest. Half a block is no code, even if it would parse. */
export function codeIn({ text, stop }: Pick<ChatReply, "text" | "stop">, name: string): string | undefined {
  const said = text.replaceAll("\r\n", "\n").replace(/^\s*<think>.*?(<\/think>|$)/s, "");
  const blocks = [...said.matchAll(/^( *)(`{3,}|~{3,})[^`\n]*\n(.*?)^\1\2[`~]*[ \t]*$/gms)]
    .map(([, indent, , code]) => code.replace(new RegExp(`^${indent}`, "gm"), ""));
  if (blocks.length === 0 && stop === "end") blocks.push(said.replace(/^\s*```.*\n/, "").replace(/```\s*$/, ""));
  const defines = (code: string): boolean =>
    [...code.matchAll(/\b(?:def|function\*?|const|let|fn|func|fun)\s+([\w$]+)/g)].some((found) => found[1] === name);
  const code = blocks.findLast(defines) ?? blocks.toSorted((a, b) => b.length - a.length).at(0);
  return code?.trim() ? `${code.replace(/^\n+/, "").trimEnd()}\n`.toWellFormed() : undefined;
}

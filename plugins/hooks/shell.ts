/**
 * What a shell command plainly writes, and the verbs in it that are a person's to run. It is a courtesy that saves the
 * agent a wasted step: a shell can hide anything, and the Stop hook looks at the files themselves.
 */
import { basename } from "node:path";
import type { Write } from "../guard/mod.ts";
import { patchedFiles } from "./agents/tools.ts";
import { inPosixWords, posixText } from "./powershell.ts";
import { type Event, pathFrom } from "./protocol.ts";

const HERE_DOCUMENT = /<<-?\s*(["']?)(\w+)\1(.*)\n[^]*?^\s*\2$/gm;
const TOKEN = /#.*|>>?\|?|[;&|()\n<]|(?:[^\s;&|()<>"'\\]|\\[^]|"(?:[^"\\]|\\[^])*"|'[^']*')+/g;
const QUOTED = /\\([^])|"((?:[^"\\]|\\[^])*)"|'([^']*)'/g;
const PREFIX = /^(\w+=.*|sudo|env|command|exec|time|then|do|else|\{)$/;
const ORACLE = /^(oracle(\.js|\.exe|\.cmd)?|main\.ts|jsr:@oracle\/cli.*)$/;
const PERSONAL =
  /(^| )(guard (except|exceptuar|reset|reiniciar)|gate (sign|firmar|attest|atestar)|(hook|gancho) (uninstall|desinstalar))( |$)/;
const EVENT_OR_REWIRING =
  /^(hook|gancho)( --(agente?|lang|idioma) \w+| --\S+)*$|^(hook|gancho) .*--(command|comando)|^guard .*--(activate|activar)/;

interface Command {
  readonly written: readonly Write[];
  readonly acts: readonly string[];
  /** The folders in which it runs `oracle` against `TURN_HEAD`. */
  readonly checked: readonly string[];
}

export function readCommand(shell: NonNullable<Event["shell"]>): Command {
  const { command, isPowerShell } = shell;
  let { folder } = shell;
  // Codex applies a patch that comes as a shell command.
  const written = /(^|[;&|])\s*apply_patch\s/.test(command) ? patchedFiles(command, folder) : [];
  const acts: string[] = [];
  const checked: string[] = [];
  for (const { words: given, redirected } of simpleCommands(isPowerShell ? posixText(command) : command)) {
    const words = isPowerShell ? inPosixWords(given) : given;
    const [program = "", ...rest] = words.slice(Math.max(0, words.findIndex((word) => !PREFIX.test(word))));
    const name = basename(program);
    const isRemoval = name === "rm" || name === "mv";
    const targets = targetsOf(name, rest);
    const last = name === "mv" ? targets.length - 1 : -1;
    written.push(...redirected.map((path) => ({ path: pathFrom(folder, path) })));
    written.push(...targets.map((path, i) => ({ path: pathFrom(folder, path), isRemoval: isRemoval && i !== last })));
    if (name === "cd" && rest[0]) folder = pathFrom(folder, rest[0]);
    const at = /^(deno|npx)$/.test(name) || ORACLE.test(name)
      ? words.findIndex((word) => ORACLE.test(basename(word)))
      : -1;
    const verb = at < 0 || words.includes("--help")
      ? ""
      : words.slice(at + 1).filter((word) => !/\s/.test(word)).join(" ");
    if (PERSONAL.test(verb) || EVENT_OR_REWIRING.test(verb)) acts.push(`oracle ${verb.split(" --")[0]}`);
    if (/\bTURN_HEAD\b/.test(verb)) checked.push(folder);
  }
  return { written, acts, checked };
}

function targetsOf(program: string, words: readonly string[]): string[] {
  const operands = words.filter((word) => !word.startsWith("-"));
  if (["rm", "mv", "tee", "truncate", "unlink", "shred"].includes(program)) return operands;
  if (["cp", "ln", "install"].includes(program)) return operands.slice(-1);
  const isInPlace = ["sed", "perl"].includes(program) &&
    words.some((word) => /^(-[a-zA-Z]{0,2}i|--in-place)/.test(word));
  return isInPlace ? operands : [];
}

function simpleCommands(command: string): Array<{ words: string[]; redirected: string[] }> {
  const commands = [{ words: [] as string[], redirected: [] as string[] }];
  let previous = "";
  for (const token of command.replace(HERE_DOCUMENT, "$3").match(TOKEN) ?? []) {
    const word = token.replace(QUOTED, (_, escaped, double, single) => escaped ?? double ?? single);
    if (/^[;&|()\n]$/.test(token)) commands.push({ words: [], redirected: [] });
    else if (!/^[<>#]/.test(token) && previous !== "<") {
      commands.at(-1)![previous[0] === ">" ? "redirected" : "words"].push(word);
    }
    previous = token;
  }
  return commands;
}

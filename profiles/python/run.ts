import { Fault } from "../../core/diagnostic.ts";
import { parsedJson } from "../../app/settings/json.ts";
import { runProgram, textOf } from "../../app/system/process.ts";
import { pythonCommand } from "../../app/system/python.ts";
import { messages } from "../messages.ts";
import type { CodeSource, SensedFile } from "../profile.ts";
import { explained } from "./newer_syntax.ts";

/**
 * Runs one of our scripts, which reads a JSON request from standard input and prints a JSON reply. Isolated mode keeps
 * the user's files off the import path, so an `ast.py` in the current folder never runs.
 */
export async function askPython<Reply>(script: string, request: unknown): Promise<Reply> {
  const command = pythonCommand();
  const words = [command, "-I", "-S", "-X", "utf8", "-c", script];
  const finished = await runProgram(words, ".", JSON.stringify(request))
    .catch((error) => Promise.reject(error instanceof Fault ? new Fault(messages.noPython(command)) : error));
  if (finished.code !== 0) {
    const complaint = finished.stderr.trim().split("\n").at(-1) || `exit ${finished.code}`;
    throw new Fault(messages.pythonFailed(command, complaint));
  }
  const reply = parsedJson(textOf(finished));
  if (reply === undefined) throw new Fault(messages.notPython(command));
  return reply as Reply;
}

/** For a script that takes source texts and answers each. An error on syntax newer than the interpreter says so. */
export async function readPython<Reply extends object>(
  script: string,
  sources: readonly CodeSource[],
): Promise<Reply[]> {
  const replies = await askPython<Array<Reply & Pick<SensedFile, "error">>>(script, sources.map(({ text }) => text));
  if (!Array.isArray(replies) || replies.length !== sources.length) {
    throw new Fault(messages.notPython(pythonCommand()));
  }
  if (!replies.some(({ error }) => error)) return replies;
  const minor = await askPython<number>("import sys; print(sys.version_info[1])", null);
  return replies.map((reply, i) =>
    reply.error ? { ...reply, error: explained(reply.error, sources[i].text, minor) } : reply
  );
}

import { Fault } from "../../core/diagnostic.ts";
import { runProgram, textOf } from "../../app/system/process.ts";
import { pythonCommand } from "../../app/system/python.ts";
import { messages } from "../messages.ts";

/**
 * Runs one of our scripts, which reads a JSON request from standard input and prints a JSON reply. Isolated mode keeps
 * the user's files off the import path, so an `ast.py` in the current folder never runs.
 */
export async function askPython<Reply>(script: string, request: unknown): Promise<Reply> {
  const command = pythonCommand();
  const words = [command, "-I", "-S", "-X", "utf8", "-c", script];
  const finished = await runProgram(words, ".", JSON.stringify(request))
    .catch((error) => Promise.reject(error instanceof Fault ? new Fault(messages.noPython(command)) : error));
  if (finished.code !== 0) throw new Fault(messages.pythonFailed(command, finished.stderr.trim().split("\n").at(-1)!));
  return JSON.parse(textOf(finished));
}

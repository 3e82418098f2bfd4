/** Runs a verb in this process, for a test that runs many and needs no stream, variable or format but text. */
import { CallContext } from "../../app/plugin/context.ts";
import { inputOf } from "../../app/plugin/params.ts";
import { perform } from "../../app/plugin/perform.ts";
import { bindCall } from "../../app/system/call.ts";
import { parseArguments } from "../../cli/arguments.ts";
import { failureOf } from "../../cli/failure.ts";
import { findCommand } from "../../cli/find_command.ts";
import { textOf } from "../../report/text/render.ts";
import { renderLine } from "../../report/text/terminal.ts";
import { COMMANDS, TOOLCHAIN } from "./toolchain.ts";

export function runVerb(folder, line, lang = "en") {
  const { command, rest } = findCommand(COMMANDS, line.split(" "));
  const given = parseArguments(command, rest, lang);
  const call = { root: folder.path, signal: new AbortController().signal, progress: { status() {}, say() {} } };
  return bindCall(call, async () => {
    const report = await new CallContext({ toolchain: TOOLCHAIN, lang, given }, call)
      .run((context) => perform(command, inputOf(command.input, given), context))
      .catch((error) => failureOf(error, command));
    const { result, errors } = textOf(report);
    const output = [...result, ...errors].map((each) => `${renderLine(each, lang, false)}\n`).join("");
    return { code: report.exitCode, output };
  });
}

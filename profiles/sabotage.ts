/**
 * Code whose function does all that it did, and then fails. Tests that pass on that were not judging the
 * function: something ended them early, forged their verdict, or never reached it.
 */
import type { CodeSource, SensedFunction } from "./profile.ts";

const PYTHON_WRAPPER = `
def wrap(function):
    def failing(*given, **named):
        try:
            function(*given, **named)
        except Exception:
            pass
        raise type("OracleControl", (BaseException,), {})()
    return failing
`;

/** Undefined in a language that has no control. */
export function sabotaged({ language, text }: CodeSource, { name, line }: SensedFunction): string | undefined {
  if (language === "python") {
    const lines = text.split("\n");
    const indent = /^\s*/.exec(lines[line - 1])![0];
    const decorator = `@(lambda scope: exec(${JSON.stringify(PYTHON_WRAPPER)}, scope) or scope["wrap"])({})`;
    return lines.toSpliced(line - 1, 0, indent + decorator).join("\n");
  }
  if (!["typescript", "tsx", "javascript"].includes(language) || !/^[\w$]+$/.test(name)) return undefined;
  const failure = 'throw new Error("Oracle control");';
  const wrap = `// @ts-ignore\ntry { const oracleOwn = ${name}; ${name} = function (...given) { ` +
    `try { oracleOwn.apply(this, given); } catch {} ${failure} }; oracleWrapped = true; } catch {}`;
  const body = text.replace(/^#!.*/, "").replace(
    /^export const ([\w$]+)/gm,
    (all, declared) => declared === name ? `export let ${name}` : all,
  );
  // A declared function is there from the start, and a variable only at the end. What neither reaches fails to load.
  const isVariable = body.includes(`export let ${name}`);
  const parts = isVariable ? [body, ";", wrap] : [wrap, body];
  return ["let oracleWrapped = Boolean(0);", ...parts, `;if (!oracleWrapped) ${failure}\n`].join("\n");
}

/** A PowerShell command as the POSIX one that writes the same files. */

const HERE_STRING = /@(["'])\r?\n[^]*?\n\1@/g;
const PROGRAMS: ReadonlyArray<readonly [RegExp, string]> = [
  [/^(remove-item|ri|rm|del|erase|rd|rmdir|rename-item|ren|rni)$/i, "rm"],
  [/^(move-item|mi|mv|move)$/i, "mv"],
  [/^(copy-item|cpi|cp|copy)$/i, "cp"],
  [/^(set-content|sc|add-content|ac|clear-content|clc|out-file|tee-object|tee|new-item|ni)$/i, "tee"],
  [/^(set-location|sl|cd|chdir|push-location|pushd)$/i, "cd"],
];
const PATH = /^-(path|literalpath|filepath)$/i;
const TAKES_VALUE = /^-(value|encoding|itemtype|type|newname|filter|include|exclude|erroraction|ea|inputobject)$/i;

/** A backslash parts folders, and a backtick escapes. */
export function posixText(command: string): string {
  return command.replace(HERE_STRING, "''").replaceAll("\\", "/").replace(/`\r?\n/g, " ").replaceAll("`", "\\");
}

export function inPosixWords([name = "", ...rest]: readonly string[]): string[] {
  const [, program] = PROGRAMS.find(([names]) => names.test(name)) ?? [];
  if (!program) return [name, ...rest];
  const named = (flag: RegExp): string | undefined => rest.find((_, i) => flag.test(rest[i - 1] ?? ""));
  const [path, destination] = [named(PATH), named(/^-destination$/i)];
  const operands = rest.filter((word, i) =>
    !word.startsWith("-") && word !== path && word !== destination && !TAKES_VALUE.test(rest[i - 1] ?? "")
  );
  const paths = [path ?? [], operands, destination ?? []].flat();
  // After the path comes the text to write.
  return [
    program,
    ...(program === "tee" ? paths.slice(0, 1) : paths).flatMap((each) => each.split(",")).filter(Boolean),
  ];
}

/** `text` as one word of a POSIX shell. */
export function quoted(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

/** What moves the shell of `os` to `folder`, and sets these variables. */
export function shellLead(folder: string, env: Readonly<Record<string, string>>, os = Deno.build.os): string[] {
  const isCmd = os === "windows";
  const move = isCmd ? `cd /d "${folder.replaceAll("/", "\\")}"` : `cd ${quoted(folder)}`;
  // Outside quotes, a caret keeps cmd from reading the next character.
  const set = ([name, value]: [string, string]): string =>
    isCmd ? `(set ${name}=${value.replace(/[\^&|<>()"%]/g, "^$&")})` : `export ${name}=${quoted(value)}`;
  return [...folder ? [move] : [], ...Object.entries(env).map(set)];
}

/** What puts these folders, each given from the current one, first in the `PATH` of the shell of `os`. */
export function pathLead(folders: readonly string[], os = Deno.build.os): string {
  // cmd expands `%CD%` before it runs any `cd` of the same line, so there they stay relative.
  if (os === "windows") return `set "PATH=${folders.join(";").replaceAll("/", "\\")};%PATH%"`;
  return `export PATH="${folders.map((folder) => `$PWD/${folder}`).join(":")}:$PATH"`;
}

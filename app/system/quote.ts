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

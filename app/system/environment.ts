/** The variable, if we may read it: a run with read access alone must neither fail nor prompt. */
export function environmentVariable(name: string): string | undefined {
  const isGranted = Deno.permissions.querySync({ name: "env", variable: name }).state === "granted";
  return isGranted ? Deno.env.get(name) || undefined : undefined;
}

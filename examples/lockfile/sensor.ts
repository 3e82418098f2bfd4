/** The npm packages of a `deno.lock` on standard input, one row each. */
const { npm = {} } = await new Response(Deno.stdin.readable).json();
for (const [key, { integrity = "" }] of Object.entries<{ integrity?: string }>(npm)) {
  const [, name, version] = /^(@?[^@]+)@([^_]+)/.exec(key)!;
  console.log(JSON.stringify({ id: `${name}@${version}`, name, integrity }));
}

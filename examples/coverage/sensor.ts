/** An LCOV report on standard input, as one row for each file. */
const report = await new Response(Deno.stdin.readable).text();
for (const record of report.split("end_of_record").filter((text) => text.includes("SF:"))) {
  const value = (key: string): string => new RegExp(`^${key}:(.*)`, "m").exec(record)![1];
  console.log(
    JSON.stringify({ id: value("SF").split(/[/\\]/).at(-1), lines: Number(value("LF")), covered: Number(value("LH")) }),
  );
}

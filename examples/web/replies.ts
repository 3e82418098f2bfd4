/** What the demo's model says. Its code really runs, and its reports are really checked. */

const call = (name: string, args: object) => ({ tool_calls: [{ name, arguments: args }] });
const running = (code: string) => call("execute_typescript", { code });

const SAMPLE = `// No data came with the demo, so it makes a year of orders.
const regions = ["North", "South", "East", "West"];
const rows = Array.from({ length: 365 * 4 }, (_, i) => {
  const units = 3 + (i * 37) % 11 + (i % 4) * 2;
  return [regions[i % 4], units, 18 + (i * 13) % 7].join(",");
});
Deno.writeTextFileSync("orders.csv", rows.join("\\n"));
await new Promise((resolve) => setTimeout(resolve, 1500));
console.log("orders written:", rows.length);`;

const TOTALS = `const totals = new Map<string, number>();
for (const row of Deno.readTextFileSync("orders.csv").split("\\n")) {
  const [region, units, price] = row.split(",");
  totals.set(region, (totals.get(region) ?? 0) + Number(units) * Number(price));
}
const all = [...totals.values()].reduce((sum, each) => sum + each);
const lines = [...totals].map(([region, revenue]) =>
  \`\${region}: revenue \${revenue}, share \${(100 * revenue / all).toFixed(1)}%\`
);
Deno.writeTextFileSync("sales.html", \`<h1>Sales</h1><pre>\${lines.join("\\n")}</pre>\`);
await new Promise((resolve) => setTimeout(resolve, 2000));
console.log(lines.join("\\n"));
console.log("total revenue:", all);`;

const REPORT = `The 1,460 orders brought in **337,201**, and the West leads.

| Region | Revenue | Share |
| --- | ---: | ---: |
| West | 107,240 | 31.8% |
| East | 92,020 | 27.3% |
| South | 76,734 | 22.8% |
| North | 61,207 | 18.2% |

That is 12% more than the year before.`;

/** Each reply answers a request that holds its `when`, for as many runs as are made. The last figure is made up. */
export const SALES = [
  {
    when: "Write the plan.",
    json: { subtasks: ["Get a year of orders", "Add up revenue by region, and deliver a page"] },
  },
  { when: "Write the report", json: { report: REPORT } },
  {
    when: "Still planned",
    json: { verdict: "continue", reason: "The orders are there, and nothing is added up yet." },
  },
  {
    when: "Write the critique.",
    json: { verdict: "done", reason: "Each region's revenue was printed, and the page delivered." },
  },
  { when: "Current sub-task: Get", text: "There is no file of orders, so I will make a sample.", ...running(SAMPLE) },
  { when: "Current sub-task: Add", ...running(TOTALS) },
  { when: "total revenue", ...call("deliver_artifact", { path: "sales.html" }) },
  { when: "orders written", text: "The orders are in orders.csv." },
  { text: "The totals are printed, and the page is delivered." },
].map((reply) => ({ ...reply, repeat: true }));

function oneStep(objective: string, action: object, report: string) {
  const critique = { json: { verdict: "done", reason: "The result was printed." } };
  return {
    objective,
    replies: [{ json: { subtasks: [objective] } }, action, "Done.", critique, { json: { report }, repeat: true }],
  };
}

const PROPOSAL = call("propose_skill", {
  name: "count_rows",
  description: "Counts the rows of a CSV file, or of a text, less the heading.",
  language: "typescript",
  code: `function run({ text, path }: { text?: string; path?: string }): number {
  const content = text ?? Deno.readTextFileSync(path!);
  return content.trim().split("\\n").length - 1;
}`,
  privileges: ["workspace"],
  tests: [{ args: { text: "city\nLugo\nCadiz" }, expected: 2 }],
});

const SCALING = running("const flow = (12 - 4) / (20 - 4) * 250;\nconsole.log(`flow: ${flow} m3/h`);");

/** So that the page has a past run to find, and a skill to approve. */
export const EARLIER_RUNS = [
  oneStep(
    "Convert 12 mA to m3/h on a range of 0 to 250",
    { tool_calls: [...SCALING.tool_calls, ...PROPOSAL.tool_calls] },
    "A signal of 12 mA is a flow of **125 m3/h**.",
  ),
];

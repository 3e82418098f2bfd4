/** A stand-in for `gh api`, answering as GitHub's REST documentation says. Its state is the JSON file at $GH_STATE. */
const path = Deno.env.get("GH_STATE"), state = JSON.parse(Deno.readTextFileSync(path));
const [, , method, endpoint] = Deno.args, url = new URL(endpoint, "https://api.invalid/");
const body = Deno.args.includes("--input") ? await new Response(Deno.stdin.readable).json() : undefined;

function refuse(status, message) {
  console.log(JSON.stringify({ message, status: String(status) }));
  console.error(`gh: ${message} (HTTP ${status})`);
  Deno.exit(1);
}

function page(items) {
  const size = Math.min(Number(url.searchParams.get("per_page") ?? 30), 100),
    number = Number(url.searchParams.get("page") ?? 1);
  return items.slice((number - 1) * size, number * size);
}

const user = state.isWorkflow ? { login: "github-actions[bot]", type: "Bot" } : { login: "owner", type: "User" };
const add = (list, item) => list[list.push({ id: ++state.lastId, user, author_association: "OWNER", ...item }) - 1];
const issue = (number) => state.issues.find((each) => each.number === Number(number)) ?? refuse(404, "Not Found");
const open = (fields) =>
  add(state.issues, { number: state.issues.length + 1, labels: [], comments: [], children: [], ...fields });

const { branches = {}, pulls = [], commits = [] } = state;
Object.assign(state, { branches, pulls });
const tail = (after) => decodeURIComponent(url.pathname.split(after)[1]);

const ROUTES = {
  "GET ": () => ({ default_branch: "trunk" }),
  "GET git/ref/X": () => branches[tail("/heads/")] ?? refuse(404, "Not Found"),
  "POST git/refs": () =>
    commits.includes(body.sha)
      ? branches[body.ref.replace("refs/heads/", "")] = { start: body.sha, files: { ...state.files } }
      : refuse(422, "Object does not exist"),
  "GET contents/X": () => branches[url.searchParams.get("ref")].files[tail("/contents/")] ?? refuse(404, "Not Found"),
  "PUT contents/X": () => {
    const { files } = branches[body.branch], path = tail("/contents/");
    if (files[path]?.sha !== body.sha) refuse(409, "Conflict");
    return files[path] = { sha: String(++state.lastId), content: body.content.replace(/.{60}/g, "$&\n") };
  },
  "GET pulls": () => page(pulls.filter(({ head }) => `acme:${head}` === url.searchParams.get("head"))),
  "POST pulls": () =>
    branches[body.head] && body.base && !pulls.some(({ head }) => head === body.head)
      ? add(pulls, { ...body, html_url: `https://github.com/acme/shop/pull/${100 + pulls.length}` })
      : refuse(422, "Validation Failed"),
  "GET user": () => state.isWorkflow ? refuse(403, "Resource not accessible by integration") : user,
  "GET issues": () => page(state.issues),
  "POST issues": () => body.title ? open(body) : refuse(422, "Validation Failed"),
  "GET issues/N": issue,
  "GET issues/N/comments": (number) => page(issue(number).comments),
  "POST issues/N/comments": (number) =>
    body.body.length > 65536 ? refuse(422, "Validation Failed") : add(issue(number).comments, body),
  "PATCH issues/comments/N": (id) =>
    Object.assign(state.issues.flatMap(({ comments }) => comments).find((each) => each.id === Number(id)), body),
  "GET issues/N/labels": (number) => page(issue(number).labels),
  "POST issues/N/labels": (number) =>
    issue(number).labels = [...issue(number).labels, ...body.labels.map((name) => ({ name }))],
  "DELETE issues/N/labels/X": (number, label) => {
    const { labels } = issue(number), at = labels.findIndex(({ name }) => name === decodeURIComponent(label));
    return at < 0 ? refuse(404, "Label does not exist") : issue(number).labels = labels.toSpliced(at, 1);
  },
  "GET issues/N/sub_issues": (number) => page(state.issues.filter(({ id }) => issue(number).children.includes(id))),
  "POST issues/N/sub_issues": (number) => {
    const isFree = state.issues.some(({ id }) => id === body.sub_issue_id) &&
      !issue(number).children.includes(body.sub_issue_id);
    return isFree ? (issue(number).children.push(body.sub_issue_id), issue(number)) : refuse(422, "Validation Failed");
  },
};

const route = url.pathname.replace(/^\/(repos\/acme\/shop\/?)?/, "");
const key = `${method} ${route.replace(/\d+/, "N").replace(/(labels|contents|git\/ref)\/.+/, "$1/X")}`;
if (key === state.failing) refuse(403, "API rate limit exceeded");
if (state.isReadOnly && method !== "GET") refuse(403, "Resource not accessible by integration");
console.log(JSON.stringify((ROUTES[key] ?? refuse(404, "Not Found"))(/\d+/.exec(route)?.[0], route.split("/").at(-1))));
if (method !== "GET") Deno.writeTextFileSync(path, JSON.stringify({ ...state, changes: state.changes + 1 }));

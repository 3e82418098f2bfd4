import assert from "node:assert/strict";
import { redacted, redactedSource, redactorOf, secretsIn } from "../../../plugins/policy/secrets.ts";
import { languageOfFile } from "../../../profiles/mod.ts";
import { Folder } from "../../support/command.ts";

// Every secret is put together here, so that no scanner takes this file for a leak.
const noise = (length) => ["Qz7Kp", "2Wm9R"].join("").repeat(20).slice(0, length);
const RANDOM = noise(12);
const WORDS = ["correct", "horse"].join("-");
const HEADER = `-----BEGIN RSA ${"PRIVATE"} KEY-----`;

/** In a sample, `§` stands for a generated value, and `¶` for one that a person typed. */
const filled = (text) => text.replaceAll("§", RANDOM).replaceAll("¶", WORDS);
const sourceOf = (file, text) => ({ file, lines: filled(text).split("\n"), isCode: !!languageOfFile(file) });
const linesFound = async (file, text) => (await secretsIn(sourceOf(file, text))).map(({ line }) => line);

async function assertLines(table) {
  const found = [];
  for (const [file, text] of table) found.push([file, text, ...await linesFound(file, text)]);
  assert.deepEqual(found, table);
}

Deno.test("a token is told by its form, ours or secretlint's", async () => {
  const table = [
    [`id = "AK${"IA"}${noise(16).toUpperCase()}"`, "aws-access-key"],
    [HEADER, "private-key"],
    [`ghp_${noise(36)}`, "github-token"],
    [`glpat-${noise(20)}`, "gitlab-token"],
    [`xoxb-${noise(20)}`, "slack-token"],
    [`sk_live_${noise(24)}`, "stripe-key"],
    [`AIza${noise(35)}`, "google-api-key"],
    [`npm_${noise(36)}`, "package-token"],
    [`sk-ant-api03-${noise(60)}`, "model-api-key"],
    [`eyJ${noise(12)}.eyJ${noise(12)}.${noise(20)}`, "jwt"],
    ["postgres://app" + ":§@db/x", "url-password"],
    [`Authorization: Bearer ${noise(24)}`, "authorization"],
    [`SG.${noise(22)}.${noise(43)}`, "sendgrid-token"],
    [`shpat_${noise(32)}`, "shopify-token"],
    [`lin_api_${noise(40)}`, "linear-token"],
    [`hvs.${noise(95)}`, "hashicorp-vault-token"],
    [`dckr_pat_${noise(27)}`, "docker-token"],
    [`gsk_${noise(52)}`, "groq-token"],
    [`aws_secret_access_key = ${noise(40)}`, "aws-token"],
    ["sk-learn-is-a-library-for-models"],
    [`AKIA${"IOSFODNN7EXAMPLE"} ghp_${"x".repeat(36)} xoxb-your-bot-token`],
    [`if (text.startsWith("${HEADER}")) return;`],
  ];
  for (const [text, kind] of table) {
    assert.equal((await secretsIn(sourceOf("a.py", text)))[0]?.kind, kind, text);
    if (kind && text !== HEADER && kind !== "aws-token") assert.doesNotMatch(redacted(filled(text)), /Qz7Kp/i);
  }
});

Deno.test("a value is read as its format has it, and found on its own line", async () => {
  const secret = (section, entry) => `apiVersion: v1\nkind: Secret\n${section}:\n  user: YWRtaW4=\n  ${entry}`;
  const notebook = (...source) => JSON.stringify({ cells: [{ cell_type: "code", source }] }, null, 1);
  await assertLines([
    ["a.json", '{"db": {\n"pass\\u0077ord":\n  "¶"}}', 3],
    ["a.json", '{"password": "§",\n"password": ""}', 1],
    ["a.json", '{"values": [{"key": "api_key",\n"value": "§"}],\n"apiKeys": ["§"]}', 2, 3],
    ["config.json", `{"auths": {"r": {"auth": "${btoa(`me:${RANDOM}`)}"}}}`, 1],
    ["a.yaml", "db: { user: app, password: ¶ }\nsmtp:\n  password: >-\n    ¶\n# token: §", 1, 4, 5],
    ["a.yaml", "password: &shared ¶\npin_password: 83920174\nsecret_key_base: §", 1, 2, 3],
    ["a.yaml", "password: '$§!'\napi_key: \"(§\"\npassphrase: amber tiger loves rain", 1, 2, 3],
    ["compose.yaml", 'environment:\n  - DB_PASSWORD=¶\n  - "API_TOKEN=§"\ncommand: ["--requirepass", "§"]', 2, 3, 4],
    ["pod.yaml", "env:\n  - value: ¶\n    name: DB_PASSWORD\n  - { name: MODE, value: § }", 2],
    ["chart.yaml", "{{- if .Values.db }}\n- name: DB_PASSWORD\n  value: ¶\n{{- end }}\nx: {{ a }}: b", 3],
    ["map.yaml", "data:\n  app.properties: |\n    db.user=app\n    db.password=§", 4],
    ["secret.yaml", secret("data", `password: ${btoa(WORDS)}`), 5],
    ["secret.yaml", secret("data", `dsn: ${btoa(["mysql://app", `${WORDS}@db/x`].join(":"))}`), 5],
    ["secret.yaml", secret("stringData", "stripe: §"), 5],
    ["a.toml", "[db]\npassword = '''\n¶'''\nmail = { api_key = \"§\" }", 3, 4],
    ["pom.xml", "<a>\n<password>\n  ¶\n</password>\n<secret><![CDATA[§]]></secret>\n</a>", 3, 5],
    ["beans.xml", '<a><property value="¶" name="password"/>\n<entry key="db.password">¶</entry></a>', 1, 2],
    ["site.xml", '<a><p><name>fs.secret.key</name>\n<value>§</value></p>\n<u\n password="¶"/></a>', 2, 4],
    ["Info.plist", "<dict><key>API_KEY</key>\n<string>§</string></dict>", 2],
    ["a.ini", "[db]\npassword   =   ¶ ; ours\n; password = §", 2, 3],
    [".npmrc", "//registry.invalid/:_authToken=§", 1],
    ["a.properties", "db.password ¶\nmail.password = \\\n   ¶\nkey.secret:a#§", 1, 3, 4],
    [".env.production", "export DB_PASS='¶'\nPGPASSWORD=a(§,b # ours\nSECRET_KEY_2=§", 1, 2, 3],
    ["Dockerfile", "FROM a\nENV DB_PASSWORD ¶\nENV A=1 \\\n  API_KEY=§\nRUN mysql -u a -p" + "§ x", 2, 4, 5],
    ["main.tf", 'variable "db_password" {\n  default = "¶"\n}\nresource "a" "b" {\n  token = "§"\n}', 2, 5],
    ["a.ipynb", notebook("import os\n", 'password = "¶"\n', "%env API_KEY=§\n", "token = t1000x"), 7, 8],
    ["a.sh", "PGPASSWORD=§ psql\ncurl -u app" + ":¶ https://a.invalid\nlogin --password §\n: ${TOKEN:-§}", 1, 2, 3, 4],
    [".netrc", "machine a.invalid login app password §", 1],
    ["redis.conf", "requirepass §", 1],
    ["a.sql", "CREATE USER app IDENTIFIED BY " + "'¶';", 1],
  ]);
});

Deno.test("code and connection strings give a secret in many ways", async () => {
  await assertLines([
    ["a.py", 'DB_PASSWORD: str = "¶"'],
    ["a.py", "env[\"TOKEN\"] = '§'"],
    ["a.py", 'os.getenv("DB_PASSWORD", "¶")'],
    ["a.py", 'connect("host=db user=app password=§")'],
    ["a.js", 'const key = process.env.API_KEY || "§";'],
    ["a.go", 'const password string = "¶"'],
    ["a.go", 'sql.Open("mysql", "app' + ':¶@tcp(db)/shop")'],
    ["a.c", '#define WIFI_PASSWORD "¶"'],
    ["a.c", 'char password[] = "¶";'],
    ["a.py", `api_token = "Stoneamber${195}"`],
    ["a.py", `password = "Super${"Secret"}Password"`],
    ["notes", `password=${"hunter2".repeat(2)}`],
    ["notes", "password: ¶"],
    ["a.java", 'source.setPassword("§");'],
    ["a.php", "define('DB_PASSWORD', '¶');"],
    ["a.cs", 'Open("Server=db;Uid=app;Pwd=¶;");'],
    ["a.cs", `Open("AccountName=shop;AccountKey=${noise(86)}==");`],
    ["a.cs", 'Connect("cache:6380,password=¶,ssl=True");'],
    ["a.txt", "jdbc:sqlserver://db:1433;user=app;password=¶"],
    ["a.txt", "https://a.invalid/v1?x=1&api_key=§"],
    ["tests/a.py", 'login(password="§")'],
  ].map((row) => [...row, 1]));
});

Deno.test("a password is told by its position in a command, a call or a file, and behind a wrapper", async () => {
  const typed = ["Harbor", "2024!"].join("_");
  await assertLines([
    ["a.sh", "sshpass -p '¶' ssh a"],
    ["a.sh", 'echo "app:¶" | chpasswd'],
    ["a.sh", "docker login -u a -p ¶ a.invalid"],
    ["a.sh", "redis-cli -h a -a ¶ ping"],
    ["a.sh", `PGPASSWORD=${typed} psql`],
    ["a.ps1", 'ConvertTo-SecureString "¶" -AsPlainText'],
    [".pgpass", "db:5432:shop:app:¶"],
    [".netrc", "  password ¶"],
    ["db/password.txt", "¶"],
    ["a.conf", "bindpw §"],
    ["a.conf", 'psk="§"'],
    [".env", "DB_PW=¶"],
    [".env", "CLAVE_BD=¶"],
    [".env", `MAILGUN_KEY=${noise(32)}`],
    ["a.yaml", "POSTGRES_PASSWORD: ${PG:-§}"],
    ["a.yaml", `pass: ${typed}`],
    ["a.js", `session({ secret: "${typed.slice(0, -1)}" })`],
    ["a.py", 'smtp.login("me@a.invalid", "¶")'],
    ["a.py", "get(url, auth=(user, '¶'))"],
    ["a.py", 'user, password = "me", "¶"'],
    ["a.py", 'add_argument("--password", type=str, default="¶")'],
    ["a.py", 'password: str = Field(default="¶")'],
    ["a.py", `{"Authorization": "Token ${noise(32)}"}`],
    ["a.js", "jwt.sign(claims, '¶');"],
    ["a.go", 'var jwtKey = []byte("§")'],
    ["a.rs", 'let password = String::from("¶");'],
    ["a.rb", "ENV.fetch('DB_PASSWORD') { '¶' }"],
    ["a.php", "new PDO('mysql:host=db', 'app', '¶');"],
    ["a.java", 'DriverManager.getConnection(url, "app", "¶");'],
    ["a.cs", 'public string Password { get; set; } = "¶";'],
  ].map(([file, text]) => [file, text, 1]));
});

Deno.test("a test's typed password is let through, and said; one in its .env is not", async () => {
  using folder = new Folder({ "tests/a.js": filled('\nlogin({ password: "¶" });\n') });
  const { code, stdout } = await folder.oracle("gate scan --lang en");
  assert.equal(code, 0);
  assert.match(stdout, /not judged: 1 password that tests seem to make up, from tests\/a\.js:2 on/);
  assert.doesNotMatch(stdout, /a comment lets/);
  assert.deepEqual(await secretsIn(sourceOf("tests/.env", "DB_PASSWORD=¶")), [
    { kind: "assignment", line: 1, isAllowed: false },
  ]);
});

Deno.test("labels, versions, placeholders and references are no secrets", async () => {
  const values = [
    ...["${PASS}", "$DB_PASS", "{{ secret }}", "%PASS%", "$(cat f)", "#{pw}", "@db.pw@", "<%= pw %>", "{0}", "DB_PASS"],
    ...["vault:kv/db#pw", "op://a/b/c", "ENC(§)", "arn:aws:ssm:a:1:b", "/run/secrets/db", "./db.txt", "db-password"],
    ...["<your key>", "changeme", "your-password-here", "********", "", "required", "postgres", `$2b$10$${noise(53)}`],
    ...["^10.2.3", "~> 1.0.0", "1.12.0-beta.1", "Kennwort", "Mot de passe", "Пароль", "Forgot it?", "Password:"],
  ];
  await assertLines([
    ...values.flatMap((value) => [["a.json", `{"password": "${value}"}`], ["a.py", `password = "${value}"`]]),
    ["locales/fi.yml", "password: salasana\nsecret: salaisuus"],
    ["messages_tr.properties", "login.password=parola"],
    ["package.json", '{"dependencies": {"jsonwebtoken": "github:a/b#§", "js-tokens": "^4.0.0"}}'],
    ["pod.yaml", "secretName: db-2024\nexistingSecret: shopdb\nsecret: shop-db\nsecretKeyRef: { key: password }"],
    ["a.yaml", "password: !vault |\n  $ANSIBLE_VAULT;1.1\n  6162\nid-token: write\nmax_tokens: 100000"],
    ["sealed.yaml", `kind: SealedSecret\nspec:\n  encryptedData:\n    password: ${noise(60)}`],
    ["api.yaml", "password:\n  type: string\n  description: The account's password\nnext_page_token: §"],
    ["main.tf", "password = random_password.db1.result\ntoken = var.token2024\npassword_length = 100000"],
    ["a.js", 'const token = "identifier", type = shown ? "password" : "textual", password = readIt2024;'],
    ["a.py", 'connect(host=host, password=given)\nurl = f"postgres://app:{pw}@db/x?password={pw}"'],
    ["README.md", `Give it the password: whichever you like.\n${HEADER}\n...\n-----END RSA PRIVATE KEY-----`],
    ["a.php", "$this->renameIndex('access_tokens', 'idx_§'); $a['password'] = '**masked**';"],
    ["a.yaml", `secret: '$pbkdf2-sha512$310000$${noise(22)}'\npassword: \${PASS:?not set}\ntoken: Release-2024`],
    [".env", `CACHE_KEY=${noise(32)}\nGPG_KEY=${noise(40)}\nSORT_KEY=created_at\nTHEME_KEY=dark-mode-for-2024-users`],
    ["a.py", 'smtp.login(user, password)\nget(auth=("me", "<password>"))\njwt.encode(claims, key, "HS256")'],
    ["a.sh", 'sshpass -p "$PASS" ssh a\ndocker login -u a --password-stdin\ndocker run -p 8080:80 a\nmkdir -p backups'],
    [".vault_pass", "#!/bin/sh\nprintenv"],
  ]);
});

Deno.test("what only its format gives away is hidden too", async () => {
  const hide = await redactorOf([sourceOf("pod.yaml", "- name: DB_PASSWORD\n  value: ¶")]);
  assert.deepEqual([hide(`value: ${WORDS} # x`), hide(`value: ${WORDS.slice(0, 9)}…`)], [
    "value: […] # x",
    "value: […]",
  ]);
});

Deno.test("a source that is kept or sent on shows no part of what a scan would find", async () => {
  const hex = ["9f3a1c7e", "5b2d8046"].join("").repeat(2);
  const table = [
    ["a.py", `open("shpat_${hex}", "dapi${hex}")`, 'open("[…]", "[…]")'],
    ["a.py", 'password = "¶"\ndb_password = "¶§"', 'password = "[…]"\ndb_password = "[…]"'],
    ["design.md", "Run it with\r\nDB_PASSWORD=§\r\nset.", "Run it with\r\nDB_PASSWORD=[…]\r\nset."],
  ];
  for (const [file, text, shown] of table) assert.equal(await redactedSource({ file, text: filled(text) }), shown);
});

Deno.test("a value of many words is judged without trying each way to split it", async () => {
  const words = "a_".repeat(60);
  await assertLines([["a.py", `secret = "my_${words}é!"`, 1], ["a.py", `secret = "${words}é!"`, 1]]);
});

Deno.test("gate scan finds passwords in XML and connection strings, and none in translations", async () => {
  const leaks = {
    "app.properties": "spring.datasource.url=jdbc:postgresql://db.internal/shop?user=app&password=§\n",
    "appsettings.json": '{"ConnectionStrings":{"Main":"Server=db.internal;User Id=app;Password=§;"}}',
    "mail.txt": `SG.${noise(22)}.${noise(43)}`,
    "main.tf": 'variable "db_password" {\n  default = "¶"\n}\n',
    "settings.xml": "<server>\r\n  <username>deploy</username>\r\n  <password>§</password>\r\n</server>",
    "web.config": '\ufeff<appSettings><add key="SmtpPassword" value="§" /></appSettings>',
  };
  using folder = new Folder({
    ...Object.fromEntries(Object.entries(leaks).map(([name, text]) => [name, filled(text)])),
    "locales/de.json": '{"login": {"user": "Benutzer", "password": "Kennwort"}}',
    "locales/it.json": '{"login": {"forgotPassword": "Dimenticata?"}}',
    "locales/ja.json": '{"login": {"confirmPassword": "パスワードの確認"}}',
  });
  const { stdout } = await folder.oracle("gate scan --facts");
  assert.deepEqual(JSON.parse(stdout).politica_secreto.map(({ archivo }) => archivo), Object.keys(leaks));
  assert.ok(!stdout.includes(RANDOM) && !stdout.includes(WORDS));
});

import assert from "node:assert/strict";
import { basename } from "node:path";
import { PAGE_MODULE, pageModule } from "../../../../.ci/page.ts";
import { CATALOG } from "../../../../catalogs/agent/embedded.ts";
import { wordsIn } from "../../../../plugins/agent/web/messages.ts";
import { spanishIn } from "../../../english/spanish.ts";
import { run } from "../../../support/command.ts";
import { call, hasSandbox, Home, PRODUCT, py, script, ts } from "../support.ts";
import { HOLD, Model, Server, TOKEN, usingModel } from "./support.ts";

const chromium = (await run(["sh", "-c", "command -v chromium"]).catch(() => ({ stdout: "" }))).stdout.trim();
const UNSANITIZED = { sanitizeOps: false, sanitizeResources: false };

const READING = hasSandbox
  ? py('print(open("ventas año.csv").read())')
  : ts('console.log(Deno.readTextFileSync("ventas año.csv"))');
const MARKUP = "<img src=x onerror=window.ran=true><script>window.ran=true</script>";
const REPORT = `Lugo sold **1204** &amp; Cadiz 877, 12% more.

| City | Units |
| --- | --- |
| Lugo | 1204 |

${MARKUP}

[click](javascript:window.ran=true) ![pixel](http://127.0.0.1:9/pixel) <!-- aside -->`;
const SKILL = call("propose_skill", {
  name: "twice",
  description: MARKUP,
  language: "typescript",
  code: "function run({ n }) { return n * 2; } // \u202e",
  privileges: ["workspace"],
  tests: [{ args: { n: 2 }, expected: 4 }],
});

Deno.test("the embedded page is fresh; `deno task embed` renews it", UNSANITIZED, async () => {
  assert.ok(Deno.readTextFileSync(PAGE_MODULE) === await pageModule());
});

Deno.test("the page has words for each of the agent's measures, and for no other", () => {
  const ids = Object.keys(CATALOG.measures).map((file) => basename(file, ".oracle"));
  assert.deepEqual([...wordsIn("en").checks.keys()].sort(), ids.sort());
});

Deno.test("the page, in a browser", { ignore: !chromium, ...UNSANITIZED }, async (t) => {
  using home = new Home();
  await using model = new Model();
  const flags = [...usingModel(model), "--learn-skills", "--quota", "1"];
  await using server = await Server.start(home, flags);
  const args = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"];
  await using browser = await (await import("playwright-core")).chromium.launch({ executablePath: chromium, args });
  const page = await browser.newPage({ locale: "en", reducedMotion: "reduce", viewport: { width: 1400, height: 900 } });
  const requests = [];
  const errors = [];
  page.on("request", (request) => requests.push(request.url()));
  page.on("pageerror", (error) => errors.push(error));
  page.on(
    "console",
    (message) => /Content.Security.Policy|Trusted/i.test(message.text()) && errors.push(message.text()),
  );
  const button = (name) => page.getByRole("button", { name, exact: true });
  const sees = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
  const texts = (selector) => page.locator(selector).allInnerTexts();
  const objective = page.getByRole("textbox", { name: "Objective" });

  async function drop(name, content) {
    const dataTransfer = await page.evaluateHandle(([name, content]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([content], name));
      return transfer;
    }, [name, content]);
    await page.dispatchEvent("main", "dragover", { dataTransfer });
    await sees(".drop-zone", "Drop the files");
    await page.dispatchEvent("main", "drop", { dataTransfer });
    await sees(".chips", name);
  }

  async function tabTo(text) {
    const focused = () => page.evaluate(() => document.activeElement.innerText);
    for (let presses = 0; await focused() !== text; presses++) {
      assert.ok(presses < 60, `Tab never reaches ${text}`);
      await page.keyboard.press("Tab");
    }
  }

  await t.step("an old link and a wrong token are told so; the token and the printed link sign in", async () => {
    await page.goto(`${server.url}/#clave=old`);
    await sees("[role=alert]", "no longer works");
    await page.getByLabel("Token").fill("wröng");
    await page.keyboard.press("Enter");
    await sees("[role=alert]", "not this server's token");
    await page.getByLabel("Token").fill(` ${TOKEN} `);
    await page.keyboard.press("Enter");
    await button("Sign out").click();
    await sees("h1", "Sign in");
    await page.goto(server.link);
    await sees("h1", "What do you need");
    assert.equal(page.url(), `${server.url}/#/`);
    assert.deepEqual([
      await page.context().cookies(),
      await page.evaluate(() => JSON.stringify(localStorage)).then((kept) => kept.includes(TOKEN)),
    ], [[], false]);
  });

  await t.step("dropped files go with the objective, cards arrive, and a reload comes back to the run", async () => {
    const delivery = call("deliver_artifact", { path: "page.html", content: MARKUP });
    model.will(script([READING, HOLD, delivery, SKILL], REPORT));
    await drop("huge.bin", "x".repeat(2 ** 20 + 1));
    await sees("[role=alert]", "quota of 1 MiB");
    await button("Remove huge.bin").click();
    await drop("ventas año.csv", `Lugo,1204\nCadiz,877\n${MARKUP}`);
    await objective.fill("Sales of the ultrasonic meter");
    await page.keyboard.press("Enter");
    await sees(".card .output", "Cadiz,877");
    await page.reload();
    await sees(".card .output", "Cadiz,877");
    await sees("[role=status]", "Thinking");
    await button("Stop").waitFor();
    assert.deepEqual(await texts(".objective :is(p, li)"), ["Sales of the ultrasonic meter", "ventas año.csv"]);
    model.release();
    await sees(".verdict", "Not verified");
    const titles = (await texts(".card b")).filter((title) => title !== "Warning").join();
    assert.match(
      titles,
      /^Plan,1\. \w+,2\. Deliver,3\. Propose a skill,Skill,Thought,Critique,Answer sent back,Answer sent back$/,
    );
    assert.doesNotMatch(await page.innerText(".chat"), /do it|Finished\.|ventas año.csv"/);
  });

  await t.step("each figure shows its line, by keyboard too, and the unbacked one stands out", async () => {
    assert.deepEqual([await texts(".figure.backed"), await texts(".figure.unbacked")], [["1204", "877", "1204"], [
      "12%",
    ]]);
    assert.deepEqual(await texts(".sources :is(b, samp, .standing)"), [
      "12%",
      "No output shows this figure",
      "1204",
      "Lugo,1204",
      "877",
      "Cadiz,877",
    ]);
    await tabTo("877");
    await sees("[role=tooltip]", /Cadiz,877.*step 1, line 2/);
    await page.keyboard.press("Enter");
    await sees(".output mark:focus", "Cadiz,877");
    await tabTo("Open all");
    await page.keyboard.press("Enter");
    await sees(".card .body", "Every figure is backed");
    const shown = await page.locator("main").evaluate((main) => {
      const titles = [...main.querySelectorAll("[title]")].map(({ title }) => title);
      return [main.innerText, ...titles, ...[...main.querySelectorAll(".checks li")].map((item) => item.textContent)];
    });
    assert.deepEqual(spanishIn(shown.join("\n").replaceAll("ventas año", "")), []);
  });

  await t.step("a model's text stays text, and a delivered page is saved and never run", async () => {
    const report = await page.innerText(".report");
    for (const text of [MARKUP, "1204 & Cadiz", "[click](javascript:", "![pixel]", "<!-- aside -->"]) {
      assert.ok(report.includes(text), report);
    }
    const [download] = await Promise.all([page.waitForEvent("download"), button("Download page.html").click()]);
    assert.deepEqual([download.suggestedFilename(), Deno.readTextFileSync(await download.path())], [
      "page.html",
      MARKUP,
    ]);
    assert.deepEqual([
      await page.locator("main :is(img, script, .report a)").count(),
      await page.evaluate("window.ran"),
    ], [0, undefined]);
  });

  await t.step("a skill is read and approved", async () => {
    await page.getByRole("link", { name: "Skills 1 to review" }).click();
    await sees(".skill pre", "return n * 2; } // ‹U+202E›");
    await button("Approve this code").click();
    await sees(".skill .tag", "Usable");
    assert.equal((await server.ask("/habilidades")).json.habilidades[0].estado, "active");
  });

  await t.step("a run is started and stopped by keyboard, and an objective typed meanwhile is kept", async () => {
    model.will([HOLD]);
    await tabTo("New run");
    await page.keyboard.press("Enter");
    await page.locator("textarea:focus").waitFor();
    await page.keyboard.type("Wait a while\n");
    await sees("[role=status]", "Planning");
    await button("Stop").waitFor();
    await page.keyboard.type("Multiply 17 by 23\n");
    await tabTo("Stop");
    await page.keyboard.press("Enter");
    await sees(".verdict", "Interrupted");
    model.will(script([PRODUCT], "It is 391."));
    await button("Run").click();
    await sees(".verdict.green", "Verified");
    assert.deepEqual(await texts(".objective"), ["Multiply 17 by 23"]);
  });

  await t.step("past runs are found as one types, in steps too", async () => {
    await page.getByRole("searchbox").fill("cadiz,8");
    await sees(".past-runs", "No run matches");
    await page.getByLabel("Search code and output").check();
    await sees(".past-runs mark", "Cadiz,877");
    await page.getByLabel("Search code and output").uncheck();
    await page.getByRole("searchbox").fill("SONIC");
    await page.locator(".past-runs mark", { hasText: "sonic" }).click();
    await sees(".verdict", "Not verified");
  });

  await t.step("the language and the theme last, and a phone needs no scrolling sideways", async () => {
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await background();
    await button("Dark theme").click();
    await button("Español").click();
    await sees(".verdict", /No verificado.*cifra/);
    await page.setViewportSize({ width: 320, height: 640 });
    await page.reload();
    await button("Abrir todo").click();
    assert.notEqual(await background(), light);
    const overflow = () =>
      page.evaluate(() =>
        [document.documentElement, document.querySelector("main")].map((each) => each.scrollWidth - each.clientWidth)
      );
    assert.deepEqual(await overflow(), [0, 0]);
    await button("Menú").click();
    await button("English").click();
    await page.getByRole("link", { name: "New run" }).click();
    await page.locator("dialog").waitFor({ state: "hidden" });
    assert.deepEqual(await overflow(), [0, 0]);
  });

  await t.step(
    "a server that is killed and started again finds the page signed in, and the run interrupted",
    async () => {
      model.will([HOLD]);
      await objective.fill("Wait again");
      await button("Run").click();
      await sees("[role=status]", "Planning");
      await server.stop("SIGKILL");
      await using _again = await Server.start(home, [...flags, "--port", new URL(server.url).port]);
      await sees(".verdict", /Interrupted.*process ended before the run/);

      // With no model to be had, it says what to do.
      model.installed = [];
      await page.goto(server.url);
      await sees(".setup", /does not have tiny.*ollama pull tiny/);
      await model.close();
      await button("Check again").click();
      await sees(".setup", /No model answers at .*Install Ollama/);
      await objective.fill("Try anyway");
      await button("Run").click();
      await sees(".chat", /No verdict.*cannot be reached.*Install Ollama/);
    },
  );

  assert.deepEqual([errors, requests.filter((url) => !url.startsWith(server.url))], [[], []]);
});

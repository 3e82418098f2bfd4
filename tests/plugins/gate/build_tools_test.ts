import assert from "node:assert/strict";
import { commandsFor } from "../../../plugins/gate/from_code/commands.ts";
import { testsNaming } from "../../../plugins/gate/from_code/existing_tests.ts";
import { subjectAt } from "../../../plugins/gate/from_code/subject.ts";
import { Folder } from "../../support/command.ts";

async function commandsIn(files, place) {
  using folder = new Folder({ ".git/HEAD": "", ...files });
  const subject = await subjectAt(folder.at(place));
  return commandsFor(subject, testsNaming(subject)[0], []).map(({ line, folder }) => `${folder || "."}: ${line}`);
}

const JAVA = {
  "core/src/main/java/calc/Sums.java": "package calc;\nclass Sums {\n  int add(int a, int b) { return a + b; }\n}\n",
  "core/src/test/java/calc/SumsTest.java": "package calc;\nclass SumsTest { void adds() { new Sums().add(1, 2); } }\n",
};
const ADD = "core/src/main/java/calc/Sums.java:add";

Deno.test("a Maven module is tested from the top of its build, by the project's wrapper first", async () => {
  const test = "-B test -Dtest=calc.SumsTest";
  const inModule = `${test} -pl core -am -Dsurefire.failIfNoSpecifiedTests=false`;
  assert.deepEqual(await commandsIn({ ...JAVA, "pom.xml": "", "mvnw": "", "core/pom.xml": "" }, ADD), [
    `.: ./mvnw ${inModule}`,
    `.: mvn ${inModule}`,
    `core: ../mvnw ${test}`,
    `core: mvn ${test}`,
  ]);
});

Deno.test("a Gradle subproject needs no build file of its own", async () => {
  assert.deepEqual(await commandsIn({ ...JAVA, "settings.gradle.kts": "", "gradlew": "" }, ADD), [
    "core: ../gradlew test --tests calc.SumsTest --no-daemon",
    "core: gradle test --tests calc.SumsTest --no-daemon",
  ]);
  assert.deepEqual(await commandsIn(JAVA, ADD), []);
});

Deno.test("Ruby's tests are those that name the method whole, under their own runner", async () => {
  const code = { "lib/card.rb": "class Card\n  def valid?\n    true\n  end\nend\n" };
  const specs = {
    "Gemfile": "",
    "spec/spec_helper.rb": "Card.new.valid?",
    "spec/card_spec.rb": "RSpec.describe(Card) { it('is valid') {} }",
    "spec/pay_spec.rb": "RSpec.describe('paying') { it { expect(Card.new.valid?).to be true } }",
  };
  assert.deepEqual(await commandsIn({ ...code, ...specs }, "lib/card.rb:valid?"), [
    ".: bundle exec rspec spec/pay_spec.rb",
    ".: rspec spec/pay_spec.rb",
  ]);
  const unit = { "test/unit/card_test.rb": "class T < Minitest::Test\n  def test_it = assert(Card.new.valid?)\nend\n" };
  assert.deepEqual(await commandsIn({ ...code, ...unit }, "lib/card.rb:valid?"), [
    ".: ruby -Ilib -Itest -rminitest/autorun test/unit/card_test.rb",
  ]);
});

Deno.test("tests named after a method yield to its module's, if another module has that name", async () => {
  const files = {
    "classes/version.js": "export class Version {\n  compare(other) {}\n}\n",
    "functions/compare.js": "export function compare(a, b) {}\n",
    "test/classes/version.js": "new Version().compare(1);",
    "test/functions/compare.js": "compare(new Version(), 1); compare(1, 2);",
  };
  assert.deepEqual(await commandsIn(files, "classes/version.js:compare"), [".: node --test test/classes/version.js"]);
});

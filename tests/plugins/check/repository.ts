/** A repository whose base is `main`, with a change in its work tree. */
import assert from "node:assert/strict";
import { Folder, run } from "../../support/command.ts";

const AUTHOR = ["-c", "user.name=t", "-c", "user.email=t@example.com"];

export class Repository extends Folder {
  /** In `after`, `null` deletes a file, and a pair `[old, new]` replaces that text in it. */
  static async changed(before, after = {}) {
    const repository = new Repository(before);
    await repository.git("init", "--initial-branch", "main");
    await repository.commit("Start");
    await repository.git("checkout", "-b", "work");
    repository.edit(after);
    return repository;
  }

  edit(files) {
    for (const [name, edit] of Object.entries(files)) {
      if (edit === null) this.remove(name);
      else if (!Array.isArray(edit)) this.write({ [name]: edit });
      else {
        assert.ok(this.read(name).includes(edit[0]), `${name} lacks ${edit[0]}`);
        this.write({ [name]: this.read(name).replace(edit[0], () => edit[1]) });
      }
    }
  }

  async git(...args) {
    const { code, stdout, output } = await run(["git", ...AUTHOR, ...args], { cwd: this.path });
    assert.equal(code, 0, output);
    return stdout.trim();
  }

  async commit(message) {
    await this.git("add", "--all");
    await this.git("commit", "--allow-empty", "-m", message);
  }

  /** `reds` has `measure file:line` for each witness of a measure that fails. */
  async check(...flags) {
    const { code, stdout, output } = await this.oracle(["check", "--json", ...flags], { env: { GITHUB_BASE_REF: "" } });
    const json = JSON.parse(stdout);
    const reds = (json.medidas ?? []).filter(({ ok, en_sombra }) => !ok && !en_sombra).flatMap(({ id, testigos }) =>
      testigos.map((witness) => Object.values(witness)[0]).map(({ archivo, linea }) => `${id} ${archivo}:${linea}`)
    );
    return { code, reds, json, output };
  }
}

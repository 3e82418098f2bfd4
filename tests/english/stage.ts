/**
 * Runs the command line many times in one process, and keeps all that it says. It takes over the process's folder,
 * environment and standard streams, so only `run_scenes.ts` uses it.
 */
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { FORMAT, VERBOSE } from "../../app/plugin/shared_params.ts";
import { runScalars } from "../../app/udf/mod.ts";
import { runCommandLine } from "../../cli/run.ts";
import { Folder, ORACLE, REPO } from "../support/command.ts";
import { PLUGINS } from "./plugins.ts";
import { READABLE } from "./readable.ts";

const encoder = new TextEncoder();

/** The command that last ran, and what came of it. While `isReplayed`, that stands in for running it again. */
const last = { command: undefined, outcome: undefined, isReplayed: false };

function replayable(command) {
  const run = (input, context) => {
    if (last.isReplayed) return last.outcome;
    last.command = command;
    last.outcome = command.load().then((work) => work(input, context));
    return last.outcome;
  };
  return { ...command, load: () => Promise.resolve(run) };
}

const TOOLCHAIN = {
  plugins: PLUGINS.map((plugin) => ({ ...plugin, commands: plugin.commands.map(replayable) })),
  runScalars,
  location: ORACLE.at(-1),
};

function feed(text) {
  let unread = encoder.encode(text);
  const readSync = (buffer) => {
    const size = Math.min(buffer.length, unread.length);
    buffer.set(unread.subarray(0, size));
    unread = unread.subarray(size);
    return size || null;
  };
  Object.defineProperties(Deno.stdin, {
    readSync: { value: readSync, configurable: true },
    readable: { value: new Blob([text]).stream(), configurable: true },
  });
}

async function commandLine(words, stdin) {
  const said = { stdout: "", stderr: "" };
  for (const name of Object.keys(said)) {
    const decoder = new TextDecoder();
    Deno[name].writeSync = (bytes) => {
      said[name] += decoder.decode(bytes, { stream: true });
      return bytes.length;
    };
  }
  feed(stdin);
  const code = await runCommandLine(TOOLCHAIN, words);
  return { code, ...said };
}

/** Splits on spaces, but for those between single quotes. */
function wordsOf(line) {
  return (line.match(/'[^']*'|\S+/g) ?? []).map((word) => word.replace(/^'(.*)'$/, "$1"));
}

/** An empty folder to work in, beside a home of its own. */
export class Stage extends Folder {
  /** As `{ verb, title, lang, text }`. `verb` is set where a command got as far as its work. */
  said = [];
  tree = this.at("tree");
  env = {
    PATH: dirname(Deno.execPath()) + delimiter + Deno.env.get("PATH"),
    ORACLE_LANG: "en",
    ORACLE_HOY: "",
    ORACLE_TODAY: "2026-12-27",
    ORACLE_STATE_DIR: this.at("state"),
    ORACLE_AGENT_DATA: this.at("agent"),
    ORACLE_AGENT_CONFIG: this.at("config"),
    ORACLE_SIGNING_KEY: this.at("key"),
    ORACLE_TRUSTED_KEYS: "",
    XDG_CONFIG_HOME: this.at("config"),
    XDG_CACHE_HOME: this.at("cache"),
  };

  constructor() {
    super({ "tree/.keep": "", "config/.keep": "" });
  }

  put(files) {
    this.write(Object.fromEntries(Object.entries(files).map(([name, content]) => [`tree/${name}`, content])));
  }

  edit(name, before, after) {
    const text = this.read(`tree/${name}`);
    assert.ok(text.includes(before), `${name} lacks ${before}`);
    this.put({ [name]: text.replace(before, after) });
  }

  example(name) {
    cpSync(join(REPO, "examples", name), this.tree, { recursive: true });
  }

  hear(title, text, more = {}) {
    this.said.push({ title, lang: "en", text: text.replaceAll(this.path, "/home"), ...more });
  }

  /**
   * Runs `line`, which must exit with `code`, or with none must fail.
   * A verdict is shown again in full, in each format that people read, and in Spanish.
   * `readable` takes what a person reads from an output that is a program's too.
   */
  async ask(code, line, { stdin = "", readable = (text) => text, formats = true } = {}) {
    for (const [name, value] of Object.entries(this.env)) Deno.env.set(name, value);
    Deno.chdir(this.tree);
    Object.assign(last, { command: undefined, isReplayed: false });
    const title = `oracle ${line}`;
    const result = await commandLine(wordsOf(line), stdin);
    const output = result.stdout + result.stderr;
    const isAsExpected = code === undefined ? result.code !== 0 : result.code === code;
    const problem = isAsExpected ? undefined : `${title} exits ${result.code}, not ${code}:\n${output}`;
    this.hear(title, readable(result.stdout) + result.stderr, { verb: last.command?.name.en, problem });
    if (last.command && stdin === "" && !line.includes("--format")) await this.#replay(line, formats);
    return result.stdout;
  }

  async #replay(line, formats) {
    if ((await last.outcome.catch(() => undefined))?.kind === "notice") return;
    last.isReplayed = true;
    if (Object.values(last.command.input).includes(VERBOSE)) {
      const { stdout, stderr } = await commandLine(wordsOf(`${line} --verbose`), "");
      this.hear(`oracle ${line} --verbose`, stdout + stderr);
    }
    const spanish = await commandLine(wordsOf(`${line} --lang es`), "");
    this.hear(`oracle ${line} --lang es`, spanish.stdout + spanish.stderr, { lang: "es" });
    if (!formats || !Object.values(last.command.input).includes(FORMAT)) return;
    for (const [format, readable] of Object.entries(READABLE)) {
      const { stdout, stderr } = await commandLine(wordsOf(`${line} --format ${format}`), "");
      this.hear(`oracle ${line} --format ${format}`, readable(stdout) + stderr);
    }
  }

  /** Runs `line`, and also hears the name and the text of each file that it wrote. */
  async scaffold(code, line, options) {
    const before = this.#files();
    const stdout = await this.ask(code, line, options);
    const written = [...this.#files()].filter(([name, text]) => before.get(name) !== text);
    assert.notDeepEqual(written, [], `oracle ${line} wrote nothing:\n${stdout}`);
    for (const [name, text] of written) this.hear(`oracle ${line} writes ${name}`, `${name}\n${text}`, { file: name });
    return stdout;
  }

  #files(folder = "", found = new Map()) {
    for (const { name, isDirectory } of Deno.readDirSync(join(this.tree, folder))) {
      if (!isDirectory) found.set(folder + name, this.read(`tree/${folder}${name}`));
      else if (name !== ".git") this.#files(`${folder}${name}/`, found);
    }
    return found;
  }

  override [Symbol.dispose]() {
    Deno.chdir(REPO);
    super[Symbol.dispose]();
  }
}

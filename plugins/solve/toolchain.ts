/** What Go and Rust keep in the user's home, which the sandbox hides: without it, no candidate could build. */
import { delimiter, join } from "node:path";
import { environmentVariable } from "../../app/system/environment.ts";
import { entryAt } from "../../app/system/files.ts";

interface Toolchain {
  readonly readable: readonly string[];
  /** They lead to those folders, since the sandbox has another home. */
  readonly env: Readonly<Record<string, string>>;
}

export function toolchainOf(language: string | undefined): Toolchain {
  const home = environmentVariable("HOME") ?? "/";
  const { readable, env } = language === "go"
    ? ofGo(home)
    : language === "rust"
    ? ofRust(home)
    : { readable: [], env: {} };
  return { readable: readable.filter((path) => entryAt(path, true)), env };
}

function ofGo(home: string): Toolchain {
  const workspace = environmentVariable("GOPATH")?.split(delimiter)[0] || join(home, "go");
  const modules = environmentVariable("GOMODCACHE") || join(workspace, "pkg", "mod");
  return { readable: [modules], env: { GOMODCACHE: modules, GOPROXY: "off" } };
}

function ofRust(home: string): Toolchain {
  const cargo = environmentVariable("CARGO_HOME") || join(home, ".cargo");
  const rustup = environmentVariable("RUSTUP_HOME") || join(home, ".rustup");
  return {
    // Never the whole of Cargo's folder, which holds the tokens of its registries.
    readable: [join(cargo, "registry"), rustup],
    env: { CARGO_HOME: cargo, RUSTUP_HOME: rustup, CARGO_NET_OFFLINE: "true" },
  };
}

/** How to start each real client against the scripted model, and what its tools are called. */
import { setTimeout as delay } from "node:timers/promises";

export const HOME = "/home/user", PROJECT = `${HOME}/shop`;
const BIN = "/clients/node_modules/.bin";

const lines = (mark, text) => text.trimEnd().split("\n").map((line) => mark + line).join("\n");
const patch = (...hunks) => ({ tool: "apply_patch", input: `*** Begin Patch\n${hunks.join("\n")}\n*** End Patch\n` });

const OPENCODE_PORT = 4096, QUIET_MS = 8000;

/** Sends a prompt, and gives the server's events until the session has stayed idle for a while. */
async function talkToOpenCode(text) {
  const call = (path, body, signal) =>
    fetch(`http://127.0.0.1:${OPENCODE_PORT}${path}`, {
      ...body && { method: "POST", body: JSON.stringify(body), headers: { "content-type": "application/json" } },
      signal,
    });
  const isUp = () => call("/global/health", null, AbortSignal.timeout(2000)).then(({ ok }) => ok, () => false);
  for (let tries = 0; tries < 100 && !await isUp(); tries++) await delay(300);
  const events = (await call("/event")).body.pipeThrough(new TextDecoderStream()).getReader();
  const { id } = await (await call("/session", {})).json();
  await call(`/session/${id}/prompt_async`, { parts: [{ type: "text", text }] });
  let seen = "", timer;
  for (let chunk = await events.read(); !chunk.done; chunk = await events.read()) {
    seen += chunk.value;
    if (!/"type":"(busy|session.idle)"/.test(chunk.value)) continue;
    clearTimeout(timer);
    const isIdle = seen.lastIndexOf('"session.idle"') > seen.lastIndexOf('"busy"');
    if (isIdle) timer = setTimeout(() => events.cancel(), QUIET_MS);
  }
  return seen;
}

export const CLIENTS = {
  claude: {
    package: "@anthropic-ai/claude-code",
    start: (url, prompt) => ({
      command: [`${BIN}/claude`, "-p", prompt, "--output-format=stream-json", "--verbose", "--permission-mode=default"],
      env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: "none", CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" },
      files: {
        ".claude/settings.json": JSON.stringify({
          permissions: { allow: ["Bash", "Edit", "Write", "Monitor", "Agent", "EnterWorktree"] },
        }),
      },
    }),
    shell: (command) => ({ tool: "Bash", input: { command } }),
    write: (file_path, content) => ({ tool: "Write", input: { file_path, content } }),
    edit: (file_path, old_string, new_string) => [
      { tool: "Read", input: { file_path } },
      { tool: "Edit", input: { file_path, old_string, new_string } },
    ],
  },
  codex: {
    package: "@openai/codex",
    start: (url, prompt) => ({
      // The flag stands for the user's review in /hooks, which needs a terminal.
      command: [`${BIN}/codex`, "exec", "--dangerously-bypass-hook-trust", "--sandbox=workspace-write", prompt],
      files: {
        ".codex/config.toml": `model = "gpt-5.5"
model_provider = "scripted"
model_providers.scripted = { name = "scripted", base_url = "${url}/v1", wire_api = "responses" }
projects."${PROJECT}".trust_level = "trusted"
`,
      },
    }),
    shell: (cmd) => ({ tool: "exec_command", input: { cmd, login: false, yield_time_ms: 30000 } }),
    write: (path, content) => patch(`*** Add File: ${path}`, lines("+", content)),
    edit: (path, from, to) => patch(`*** Update File: ${path}`, "@@", lines("-", from), lines("+", to)),
  },
  gemini: {
    package: "@google/gemini-cli",
    start: (url, prompt) => ({
      command: [`${BIN}/gemini`, "--yolo", "--model=gemini-2.5-pro", "-p", prompt],
      env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: "none" },
      files: {
        ".gemini/settings.json": JSON.stringify({
          security: { auth: { selectedType: "gemini-api-key" } },
          privacy: { usageStatisticsEnabled: false },
          general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        }),
        ".gemini/trustedFolders.json": JSON.stringify({ [PROJECT]: "TRUST_FOLDER" }),
      },
    }),
    shell: (command) => ({ tool: "run_shell_command", input: { command } }),
    write: (file_path, content) => ({ tool: "write_file", input: { file_path, content } }),
    edit: (file_path, old_string, new_string) => ({
      tool: "replace",
      input: { file_path, old_string, new_string, instruction: "Edit it" },
    }),
  },
  copilot: {
    package: "@github/copilot",
    start: (url, prompt) => ({
      command: [`${BIN}/copilot`, "--allow-all-tools", "--no-auto-update", "-p", prompt],
      env: {
        COPILOT_OFFLINE: "true",
        COPILOT_PROVIDER_TYPE: "anthropic",
        COPILOT_PROVIDER_BASE_URL: url,
        COPILOT_PROVIDER_API_KEY: "none",
        COPILOT_MODEL: "claude-sonnet-4.5",
      },
      files: { ".copilot/config.json": JSON.stringify({ trustedFolders: [PROJECT] }) },
    }),
    shell: (command) => ({ tool: "bash", input: { command, description: "Run it" } }),
    write: (path, file_text) => ({ tool: "create", input: { path, file_text } }),
    edit: (path, old_str, new_str) => ({ tool: "edit", input: { path, old_str, new_str } }),
  },
  opencode: {
    package: "opencode-ai",
    start: (url, prompt) => ({
      // `opencode run` would exit at the first stop. Its terminal talks to a server, as this does.
      command: [`${BIN}/opencode`, "serve", "--hostname=127.0.0.1", `--port=${OPENCODE_PORT}`],
      talk: () => talkToOpenCode(prompt),
      env: { OPENCODE_DISABLE_MODELS_FETCH: "1", OPENCODE_DISABLE_AUTOUPDATE: "1", npm_config_offline: "true" },
      files: {
        ".config/opencode/opencode.json": JSON.stringify({
          model: "anthropic/claude-sonnet-4-5",
          provider: { anthropic: { options: { baseURL: `${url}/v1`, apiKey: "none" } } },
        }),
      },
    }),
    shell: (command) => ({ tool: "bash", input: { command, description: "Run it" } }),
    write: (filePath, content) => ({ tool: "write", input: { filePath, content } }),
    edit: (filePath, oldString, newString) => [
      { tool: "read", input: { filePath } },
      { tool: "edit", input: { filePath, oldString, newString } },
    ],
  },
};

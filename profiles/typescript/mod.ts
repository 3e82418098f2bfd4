import type { Profile } from "../profile.ts";

export const typescript: Profile = {
  name: "typescript",
  languages: {
    ".ts": "typescript",
    ".mts": "typescript",
    ".cts": "typescript",
    ".tsx": "tsx",
    ".js": "javascript",
    ".mjs": "javascript",
    ".cjs": "javascript",
    ".jsx": "javascript",
  },
  sense: async (sources) => sources.map((await import("./sense.ts")).sense),
  modulesOf: async (paths) => (await import("./modules.ts")).modulesOf(paths),
  mutator: async () => (await import("./sites.ts")).TYPESCRIPT_MUTATOR,
};

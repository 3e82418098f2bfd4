import type { Profile } from "../profile.ts";

export const python: Profile = {
  name: "python",
  languages: { ".py": "python", ".pyi": "python", ".pyw": "python" },
  sense: async (sources) => (await import("./sense.ts")).sense(sources),
  modulesOf: async (paths) => (await import("./modules.ts")).modulesOf(paths),
  mutator: async () => (await import("./sites.ts")).PYTHON_MUTATOR,
};

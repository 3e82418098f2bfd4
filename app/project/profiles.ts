/** The folders of catalogs/ that each built-in profile brings. A folder that two profiles share is loaded once. */
export const PROFILE_CATALOGS: Readonly<Record<string, readonly string[]>> = {
  python: ["python", "modules", "code"],
  typescript: ["modules", "code"],
  treesitter: ["code"],
};

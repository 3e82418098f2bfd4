export const SCRIPT = "";
export const STYLE = "";
export const ICON = "";

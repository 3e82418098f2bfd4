/** Edits that move no line. */

export function blank(text: string): string {
  return text.replace(/[^\n]/g, " ");
}

/** `replacement`, and then the line breaks that `text` had. */
export function inPlaceOf(text: string, replacement: string): string {
  return replacement + text.replace(/[^\n]/g, "");
}

const COMMENT = /\/\/(?:\\\r?\n|.)*|\/\*[^]*?\*\//.source;
const STRING = /"(?:\\\r?\n|\\.|[^"\\\n])*"/.source;
const RAW_STRING = /\b(?:u8|[uUL])?R"([^\s()\\]{0,16})\([^]*?\)\1"/.source;
const CHARACTER = /(?<![\da-fA-F])'(?:\\.|[^'\\\n]){1,10}'/.source;
const DIRECTIVE = `^[ \\t]*#(?![ \\t]*(?:if|el|endif))(?:${COMMENT}|${STRING}|\\\\\\r?\\n|.)*`;
const NOT_CODE = new RegExp([DIRECTIVE, COMMENT, RAW_STRING, STRING, CHARACTER].join("|"), "gm");

/** C with plain literals, no comments and no directives but conditionals, so that what is left can be searched. */
export function codeAlone(text: string): string {
  return text.replace(NOT_CODE, (found) => {
    if (found.startsWith("'")) return "'x'";
    return inPlaceOf(found, /^\w*"/.test(found) ? '""' : " ");
  });
}

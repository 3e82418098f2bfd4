/** The Spanish that an English reader is still shown, and why. `where` limits one to a command's title or a source file. */
const EXCEPTIONS = [
  { why: "a stored format's name", text: /oracle\.[a-z-]+\/v\d/g },
  { why: "a language's code", text: /\bes(\|| or )en\b|(lang |"language": "|ORACLE_LANG=)en\b/g },
  { why: "a hash, or a key in base64", text: /\b[\da-f]{8,64}\b|[\w+/]{43}=/g },
  {
    why: "the file and the decorator of a project's own functions, as the original names them",
    text: /\bescalares\.(ts|py)|[@.]escalar\b|unidades_argumentos/g,
  },
  { why: "KDD's scripts ask for these very words", text: /PARAR y reportar si/g },
  {
    why: "it names both spellings of a file",
    text: /oracle-biblioteca\.toml|equivalentes\.json|"\*\.(caso|relacion)"/g,
    where: /messages\.ts$|pyproject\.toml$/,
  },
  { why: "the start of an id in stored fingerprints", text: /archivo:(?=reference)/g, where: /^oracle judge/ },
  { why: "a scenario's id in stored fixtures", text: /\[sin-defecto\]/g },
  { why: "the link to the other language is in that language", text: /Español/g, where: /web\/messages\.ts$/ },
  { why: "members of the library's interface", text: /`\w+`|desdeProyecto/g, where: /^app\/motor\// },
  { why: "a word of a canonical tree", text: /\["clave"/g, where: /^core\/store\// },
  {
    why: "arguments of the originals' tools and routes, which programs send",
    text: /"evidencia"|adjuntos|"texto"|ficheros|desde/g,
    where: /^plugins\/(agent|measures)\//,
  },
  {
    why: "a signed text, whose severities are respelt when it is shown",
    text: /ALTA|CRÍTICA/g,
    where: /rubric_texts\.ts$/,
  },
];

export function withoutExceptions(said, { title = "", file = "" }) {
  return EXCEPTIONS
    .filter(({ where }) => !where || where.test(title) || where.test(file))
    .reduce((rest, { text }) => rest.replace(text, " "), said);
}

import { problem, say } from "../../core/diagnostic.ts";

export const messages = {
  noManifest: () =>
    problem("no es una biblioteca: falta oracle-biblioteca.toml", "this is no library: it has no oracle-library.toml"),
  twoManifests: () =>
    problem(
      "tiene oracle-biblioteca.toml y oracle-library.toml",
      "it has both oracle-library.toml and oracle-biblioteca.toml",
      say("dejá uno solo", "keep one of them"),
    ),
  ownFolder: say("una carpeta que exista dentro de la biblioteca", "a folder that exists inside the library"),
  someFolders: say("una lista de una o más carpetas", "a list of one or more folders"),
  badToml: (detail: string) => problem(`TOML inválido: ${detail}`, `invalid TOML: ${detail}`),
  holdsCode: (file: string) =>
    problem(`una biblioteca es sólo datos, y ésta trae ${file}`, `a library is data alone, and this one has ${file}`),
  versionDiffers: (own: string, pack: string) =>
    problem(`el manifiesto dice ${own} y su paquete, ${pack}`, `the manifest says ${own} and its package says ${pack}`),
  foundTwice: (id: string, folder: string) =>
    problem(`la biblioteca «${id}» también está en ${folder}`, `the library "${id}" is in ${folder} too`),
  whereToPut: say(
    'nombrá su carpeta en "carpetas_de_bibliotecas" de oracle.json, o instalá su paquete de Python',
    'name its folder under "library_folders" in oracle.json, or install its Python package',
  ),
};

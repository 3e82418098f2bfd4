/** The page's files. They hold no secret, so anyone may fetch them. */
import type { Lang } from "../../../core/diagnostic.ts";
import { ICON, SCRIPT, STYLE } from "../web/embedded.ts";

/** Only our own script runs, nothing is fetched from elsewhere, and no text can be made into markup. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self' blob:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join("; ");

/** Addresses are relative, so that a proxy can serve it under a path. */
const document = (lang: Lang): string =>
  `<!doctype html>
<html lang="${lang}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
<title>Oracle</title>
<link rel="icon" href="pagina.svg">
<link rel="stylesheet" href="pagina.css">
<script type="module" src="pagina.js"></script>
<body><noscript>Esta página necesita JavaScript. This page needs JavaScript.</noscript></body>
</html>
`;

export function pageFiles(lang: Lang): Record<string, () => Response> {
  const file = (type: string, text: string) => () =>
    new Response(text, { headers: { "content-type": `${type}; charset=utf-8`, "content-security-policy": POLICY } });
  return {
    "/": file("text/html", document(lang)),
    "/pagina.js": file("text/javascript", SCRIPT),
    "/pagina.css": file("text/css", STYLE),
    "/pagina.svg": file("image/svg+xml", ICON),
  };
}

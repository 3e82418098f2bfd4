/** What a file's name says of how its values are written. */
import { formatByName } from "../../../app/evidence/format.ts";
import type { Setting } from "./model.ts";

const DOCUMENTS = ["json", "jsonc", "jsonl", "yaml", "toml", "xml", "ini", "env", "hcl", "dockerfile"];
/** Those that are no evidence by their name alone. */
const OTHER_NAMES: Readonly<Record<string, RegExp>> = {
  json: /\.(ipynb|tfstate|har|json5|arb)$|(^|\/)\.(dockercfg|dockerconfigjson)$/i,
  xml: /\.(config|resx|plist|pubxml|publishsettings|targets|wxs|jmx|xlf|xliff)$/i,
  yaml: /(^|\/)(kubeconfig|\.kube\/config)$/,
  ini: /(^|\/)(\.pypirc|\.s3cfg|\.boto|credentials)$/,
  properties: /\.properties$/i,
};
const SAMPLE_ENDING = /\.(example|sample|template|dist|tpl|tmpl|j2|in|bak|orig|local)$/i;
const SETTINGS = /\.(conf|cf|sh|bash|zsh|envrc|bat|cmd|mk|netrc)$|(^|\/)(Makefile|Procfile|\.\w+rc)$/i;
const TRANSLATIONS = [
  /(^|\/)(locales?|_locales|i18n|l10n|langs?|languages|translations?|intl|values-[a-z]{2}[\w-]*|\w+\.lproj)\//i,
  /\.(po|pot|resx|arb|xlf|xliff|strings|ftl)$/i,
  /(^|\/)(messages|labels|strings|translations?)([._-][\w-]+)?\.(properties|json|ya?ml|xml)$/i,
  /(^|[/._])(en|es|de|fr|it|pt|nl|ja|zh|ko|ru|pl|tr|sv|da|fi|cs|uk|ar|he)([_-][A-Za-z]{2,4})?\.(json|ya?ml|toml|properties)$/,
];

/** The name of one of `FORMATS`, or `properties`. `app.yaml.example` is YAML. */
export function documentFormatOf(file: string): string | undefined {
  const path = file.replace(SAMPLE_ENDING, "");
  const name = Object.keys(OTHER_NAMES).find((each) => OTHER_NAMES[each].test(path)) ?? formatByName(path)?.name;
  return name === "properties" || DOCUMENTS.includes(name ?? "") ? name : undefined;
}

export function settingOf(file: string, isCode: boolean): Setting {
  if (TRANSLATIONS.some((form) => form.test(file))) return "translations";
  const format = documentFormatOf(file);
  if (isCode || format === "hcl") return "code";
  return format || SETTINGS.test(file.replace(SAMPLE_ENDING, "")) ? "settings" : "prose";
}

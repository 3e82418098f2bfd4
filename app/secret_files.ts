import { basename } from "node:path";

const HOLDS_SECRETS =
  /^\.env(?:rc|[.-].*)?$|^\.(?:npmrc|pypirc|netrc|pgpass|dev\.vars)$|^id_(?:rsa|ecdsa|ed25519)$|^\.?(?:secrets?|credentials)(?:\.(?:json|ya?ml|toml|ini|txt))?$|\.(?:env|pem|key|p12|pfx|jks|tfvars|tfstate)$/i;

/** Whether a file with this name usually holds credentials. */
export function isNamedLikeSecrets(path: string): boolean {
  return HOLDS_SECRETS.test(basename(path));
}

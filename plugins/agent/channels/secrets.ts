import { withholdSecret } from "../../../app/providers/mod.ts";
import { environmentVariable } from "../../../app/system/environment.ts";

/** Our name for each, and then Moyter's. */
export const SECRET_VARIABLES = {
  apiToken: ["ORACLE_API_TOKEN", "MOYTER_API_TOKEN"],
  mailPassword: ["ORACLE_MAIL_PASSWORD", "MOYTER_CORREO_PASSWORD"],
  mailSecret: ["ORACLE_MAIL_SECRET", "MOYTER_CORREO_SECRETO"],
  telegramToken: ["ORACLE_TELEGRAM_TOKEN", "MOYTER_TELEGRAM_TOKEN"],
  webhook: ["ORACLE_AGENT_WEBHOOK"],
} as const;

export type Secrets = Partial<Record<keyof typeof SECRET_VARIABLES, string>>;

const taken: Secrets = {};

/** Takes every channel's secrets out of the environment, so that no hook or verify command inherits one. */
export function takeSecrets(): Secrets {
  for (const [secret, names] of Object.entries(SECRET_VARIABLES)) {
    for (const name of names) {
      const value = environmentVariable(name)?.trim();
      if (!value) continue;
      withholdSecret(name, value);
      taken[secret as keyof Secrets] ??= value;
    }
  }
  return taken;
}

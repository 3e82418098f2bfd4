/** What `--engine` names. It is never repeated in a message, since it may hold a secret. */
import type { DialectName } from "../../core/sql/dialect.ts";
import { misuse } from "../plugin/params.ts";
import type { Deadline, Engine } from "./engine.ts";
import { messages } from "./messages.ts";

/** Up to its parameters, an address with no password has a colon only before a port, or in an IPv6 host. */
const WITHOUT_PASSWORD = /^\w+:\/\/([^:/?[]|\[[\w:.%]+\]|:\d*(?=[,/?]|$))*($|\?|\/[^@?;]*($|[?;]))/;
const SECRET_PARAMETER = /[?&;]\s*([\w-]*(password|token|secret|authorization)|[\w-]+[_-]key)\s*=/i;

export function dialectOfAddress(address: string): DialectName {
  if (address === "duckdb") return "duckdb";
  const dialect = /^postgres(ql)?:\/\//.test(address)
    ? "postgresql"
    : address.startsWith("sc://")
    ? "spark"
    : misuse(messages.unknownEngine());
  const unescaped = address.replace(/%([0-7][\da-f])/gi, (_, code) => String.fromCharCode(parseInt(code, 16)));
  if (!WITHOUT_PASSWORD.test(address) || SECRET_PARAMETER.test(unescaped)) {
    misuse(messages.secretInAddress(dialect === "spark" ? "SPARK_CONNECT_AUTHENTICATE_TOKEN" : "PGPASSWORD"));
  }
  return dialect;
}

export async function openEngine(address: string, deadline: Deadline): Promise<Engine> {
  switch (dialectOfAddress(address)) {
    case "duckdb":
      return (await import("./duckdb.ts")).openDuckdb(deadline);
    case "postgresql":
      return await (await import("./postgresql.ts")).openPostgresql(address, deadline);
    case "spark":
      return await (await import("./spark.ts")).openSpark(address, deadline);
  }
}

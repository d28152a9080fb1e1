import { existsSync } from "node:fs";
import { ProtocolError, ProtocolErrorCode, SdkError, SdkErrorCode, SdkHttpError } from "@modelcontextprotocol/client";
import { oneLine } from "../text/printable.ts";
import type { ChildTransport } from "./child-transport.ts";
import type { Revealed } from "./reveal.ts";
import { withoutSecrets } from "./secrets.ts";

const MAX_QUOTED = 300;
const BY_HAND = "Run its command by hand to see what it needs, then try again.";
const NEVER_CONNECTED = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT|.*CERT.*)$/;
/** Statuses with which a request is turned away at the door. 404 is also how MCP says that a session has ended. */
const TURNED_AWAY = [401, 403, 404, 405, 413, 429];
const REFUSED: number[] = [
  ProtocolErrorCode.InvalidRequest,
  ProtocolErrorCode.MethodNotFound,
  ProtocolErrorCode.InvalidParams,
];

interface Circumstances extends Revealed {
  child?: ChildTransport;
  seconds: number;
}

/** An internal error may have come after the work was done, so it is unknown. */
export function failedCall(error: unknown): "notSent" | "toolError" | "unknown" {
  if (error instanceof ProtocolError) return REFUSED.includes(error.code) ? "toolError" : "unknown";
  if (error instanceof SdkHttpError) return TURNED_AWAY.includes(error.status) ? "notSent" : "unknown";
  return NEVER_CONNECTED.test(systemCode(error) ?? "") ? "notSent" : "unknown";
}

/** `cause` follows the server's name. */
export function explain(
  error: unknown,
  { launch, secrets, child, seconds }: Circumstances,
): { cause: string; next: string } {
  const clean = (text: string): string => oneLine(withoutSecrets(text, secrets));
  const code = systemCode(error);
  const lines = withoutSecrets(child?.complaints ?? "", secrets).split("\n");
  const complaint = oneLine(lines.findLast((line) => /^\S*error\b/i.test(line)) ?? lines.join(" ")).slice(-MAX_QUOTED);
  const junk = clean(child?.junk ?? "").slice(0, 80);
  const said = (junk && ` It printed something that is not MCP: "${junk}".`) + (complaint && ` It said: ${complaint}`);

  if ("command" in launch && (code === "ENOENT" || code === "EACCES")) {
    const [command, folder] = [clean(launch.command), clean(launch.cwd)];
    const program = code === "ENOENT" ? `there is no program called ${command}` : `${command} may not be run`;
    return {
      cause: `could not be started: ${existsSync(launch.cwd) ? program : `its folder, ${folder}, is gone`}.`,
      next: "Install it or give its full path, then add it again.",
    };
  }
  if (child?.ending) return { cause: `${child.ending} before it answered.${said}`, next: BY_HAND };
  if (causes(error).some(isTimeout)) {
    const check = child ? "Check that the command starts an MCP server" : "Check the address";
    return {
      cause: `did not answer within ${seconds} s.${said}`,
      next: `${check}. If it is only slow, add it with a longer --timeout.`,
    };
  }
  const status = causes(error).find((it) => it instanceof SdkHttpError)?.status;
  if (status === 401 || status === 403) {
    return {
      cause: `refused the credentials (HTTP ${status}).`,
      next: `Add it with --header 'Authorization: Bearer \${VARIABLE}'. Sayback does not sign in through a browser.`,
    };
  }
  const address = "Check that the server is running, and that this is its streamable HTTP address (often /mcp).";
  if (status) return { cause: `answered with HTTP ${status}.`, next: address };
  if (code && !child) return { cause: `could not be reached (${code}).`, next: address };
  const detail = clean(error instanceof Error ? error.message : String(error)).slice(0, MAX_QUOTED);
  const what = error instanceof ProtocolError ? "answered with an error" : "gave an answer that is not valid MCP";
  return { cause: `${what}: ${detail}`, next: child ? BY_HAND : address };
}

function causes(error: unknown): Error[] {
  if (!(error instanceof Error)) return [];
  return [error, ...causes(error.cause ?? (error instanceof SdkError ? Object(error.data).cause : undefined))];
}

function isTimeout(error: Error): boolean {
  return error.name === "TimeoutError" || (error instanceof SdkError && error.code === SdkErrorCode.RequestTimeout);
}

function systemCode(error: unknown): string | undefined {
  const system = causes(error).filter((it) => !(it instanceof SdkError)) as NodeJS.ErrnoException[];
  return system.map(({ code }) => code).find((code) => typeof code === "string");
}

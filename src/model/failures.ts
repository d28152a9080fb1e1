import { type FailureKind, ModelFailure } from "./model.ts";

const MAX_RETRIES = 2;
const FIRST_RETRY_MS = 500;
/** Past this, the author would rather be told than kept waiting. */
const LONGEST_RETRY_WAIT_MS = 15_000;
const WORTH_RETRYING: FailureKind[] = ["rateLimited", "serverError", "unreachable"];
/** The server's own errors. A gateway's 502 or 504 leaves open what the model behind it did. */
const TURNED_AWAY = [500, 501, 503, 529];
const NEVER_SENT = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|CONNECT_TIMEOUT|CERT|WRONG_VERSION_NUMBER/;

// Servers share no status or code for these two, so their words are all there is to go by.
const TOO_LONG = /context[ _](length|size|window|limit)|(prompt|input) (is )?too long|maximum model length/i;
const UNPAID = /insufficient_quota|billing_error|credit balance|spend_limit|usage limits/i;

const KIND_BY_STATUS: Record<number, FailureKind> = {
  401: "unauthorised",
  402: "unpaid",
  403: "unauthorised",
  405: "wrongAddress",
  408: "timeout",
  413: "tooLong",
  429: "rateLimited",
  504: "timeout",
};

/** What both SDKs put on an error. */
interface SdkError extends Error {
  status?: number;
  headers?: Headers;
  /** The server's JSON. */
  error?: unknown;
  /** The server's sentence, in Anthropic's SDK. */
  apiMessage?: string | null;
}

/** Names what went wrong in a try. An error that is not about the server or the way to it is a bug, and is thrown. */
export function toFailure(error: unknown): ModelFailure {
  if (error instanceof ModelFailure) return error;
  const { status, message, apiMessage, error: body } = error as SdkError;
  if (status) {
    const kind = kindOf(status, `${message} ${JSON.stringify(body)}`);
    return new ModelFailure(
      kind,
      status < 400
        ? `${status} A redirect, which is never followed.`
        : apiMessage
          ? `${status} ${apiMessage}`
          : message,
    );
  }
  const broken = causeOfType(error, BrokenConnection);
  if (broken) return new ModelFailure(broken.oversized ? "invalid" : "unreachable", broken.message);
  if (causeOfType(error, SyntaxError)) return notACompletion(undefined);
  throw error;
}

/** The failure for a successful status whose body is something else: a web page, or an error sent as a 200. */
export function notACompletion(body: unknown): ModelFailure {
  const error = (body as { error?: string | { message?: string } } | null | undefined)?.error;
  const said = typeof error === "string" ? error : String(error?.message ?? "");
  if (TOO_LONG.test(said)) return new ModelFailure("tooLong", said);
  // LM Studio answers an unknown path with a 200.
  if (said && !/endpoint/i.test(said)) return new ModelFailure("serverError", said);
  return new ModelFailure("wrongAddress", said || "The reply is not a completion.");
}

/** How long to wait before another try, if one is worth making. */
export function retryDelayMs(kind: FailureKind, error: unknown, retries: number): number | undefined {
  if (retries >= MAX_RETRIES || !WORTH_RETRYING.includes(kind)) return undefined;
  const { headers } = error as SdkError;
  if (causeOfType(error, BrokenConnection)?.silent || headers?.get("x-should-retry") === "false") return undefined;
  const after = headers?.get("retry-after") ?? "";
  const asked = after && Number(after) >= 0 ? Number(after) * 1000 : Date.parse(after) - Date.now();
  if (asked > LONGEST_RETRY_WAIT_MS) return undefined;
  return asked >= 0 ? asked : FIRST_RETRY_MS * 2 ** retries * (1 - Math.random() / 4);
}

/** Whether a try that failed is known to have cost nothing: the server turned it down, or it never got there. */
export function wasNotBilled(error: unknown): boolean {
  const { status } = error as SdkError;
  if (status) return (status < 500 && status !== 408) || TURNED_AWAY.includes(status);
  return causeOfType(error, BrokenConnection)?.neverSent ?? false;
}

/** No whole response arrived. */
export class BrokenConnection extends Error {
  /** Nothing answered at all, which has already taken as long as an author should wait. */
  readonly silent: boolean;
  readonly oversized: boolean;
  readonly neverSent: boolean;

  constructor(fetchError: Error) {
    const { code, message, syscall } = (fetchError.cause ?? fetchError) as NodeJS.ErrnoException;
    // The code and no cause: an SDK drops an error that says "timed out" for one of its own.
    super(typeof code === "string" ? code.replace(/timed?out/i, "NO_ANSWER") : message);
    this.silent = /timed?out/i.test(String(code));
    this.oversized = code === "UND_ERR_RES_EXCEEDED_MAX_SIZE";
    this.neverSent = syscall === "connect" || NEVER_SENT.test(String(code));
  }
}

function kindOf(status: number, said: string): FailureKind {
  if (status < 400) return "wrongAddress";
  if (UNPAID.test(said)) return "unpaid";
  if (status === 404) return /model/i.test(said) ? "unknownModel" : "wrongAddress";
  return KIND_BY_STATUS[status] ?? (TOO_LONG.test(said) ? "tooLong" : status >= 500 ? "serverError" : "rejected");
}

function causeOfType<T extends Error>(error: unknown, type: new (...args: never[]) => T): T | undefined {
  if (error instanceof type) return error;
  return error instanceof Error ? causeOfType(error.cause, type) : undefined;
}

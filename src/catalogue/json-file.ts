import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { isDeeperThan, isRecord } from "../data/json.ts";
import { Problem } from "../problem.ts";

const MAX_DEPTH = 100;

/** JSON as people keep it, with comments and trailing commas. A message never quotes the text: it may hold a secret. */
export function parseJsonc(text: string, file: string): unknown {
  if (text.trim() === "") throw new Problem(`${file} is empty.`, "Check that it is the file you meant.");
  const errors: ParseError[] = [];
  const tooDeep = new Problem(
    `${file} is nested over ${MAX_DEPTH} levels deep.`,
    "Check that it is the file you meant.",
  );
  let value: unknown;
  try {
    value = parse(text, errors, { allowTrailingComma: true });
  } catch (error) {
    throw error instanceof RangeError ? tooDeep : error;
  }
  const [error] = errors;
  if (error) {
    const reason = printParseErrorCode(error.error).replace(/(?<=.)[A-Z]/g, " $&");
    const line = text.slice(0, error.offset).split("\n").length;
    throw new Problem(
      `${file}, line ${line}: this is not JSON (${reason.toLowerCase()}).`,
      "Correct it and try again.",
    );
  }
  if (isDeeperThan(value, MAX_DEPTH)) throw tooDeep;
  return value;
}

/** What a JSON-RPC response carries, or the value itself if it is not one. */
export function withoutEnvelope(value: unknown): unknown {
  return isRecord(value) && "jsonrpc" in value && "result" in value ? value.result : value;
}

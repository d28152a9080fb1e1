import { Problem } from "../problem.ts";
import type { Provider } from "./connection.ts";

// The address is never repeated in a message, in case a key was pasted into it.
export function addressFault(address: string): string | undefined {
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) {
    return "The model's address is not a web address that starts with http:// or https://.";
  }
  const { username, password, search } = new URL(address);
  if (username || password || search) return "The model's address may not hold a user name, a password or a query.";
  return undefined;
}

/** People paste an address with or without /v1 and the endpoint. Anthropic's SDK adds the /v1; OpenAI's does not. */
export function apiRoot(provider: Provider, address: string): string {
  const fault = addressFault(address);
  if (fault) {
    throw new Problem(fault, "Give one such as http://localhost:11434/v1, in SAYBACK_BASE_URL or to `sayback setup`.");
  }
  const url = new URL(address);
  const path = url.pathname.replace(/(\/chat\/completions|\/messages)?\/*$/, "");
  return url.origin + (provider === "anthropic" ? path.replace(/\/v1$/, "") : path || "/v1");
}

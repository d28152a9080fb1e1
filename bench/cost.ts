import { type Call, tokensIn } from "./replay-server.ts";

const OUTPUT_WEIGHT = 5;
const CACHED_WEIGHT = 0.1;
/** Providers cache no shorter prefix. */
const MIN_CACHED_TOKENS = 1024;

/** One interview's calls, in input tokens' worth. A prefix is cached only if a call that had already ended sent it. */
export function costOf(calls: Call[], caching: boolean): number {
  const costs = calls.map(({ input, reply, startedAt }) => {
    const earlier = calls.filter((call) => caching && call.endedAt <= startedAt);
    const shared = Math.max(0, ...earlier.map((call) => tokensIn(commonPrefix(call.input, input))));
    const cached = shared >= MIN_CACHED_TOKENS ? shared : 0;
    return tokensIn(input) - cached + CACHED_WEIGHT * cached + OUTPUT_WEIGHT * tokensIn(reply);
  });
  return costs.reduce((sum, cost) => sum + cost, 0);
}

function commonPrefix(a: string, b: string): string {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return a.slice(0, length);
}

import stringify from "safe-stable-stringify";

export const MAX_DATA_LENGTH = 24_000;

/** Outside text for a prompt: as JSON with no `<`, so that nothing in it can close its tag or start a line. */
export function asData(value: unknown, maxLength = MAX_DATA_LENGTH): string {
  const json = (stringify(value) ?? "null").replaceAll("<", "\\u003c");
  if (json.length <= maxLength) return `<data>${json}</data>`;
  // Half a surrogate pair makes a request invalid.
  const shown = json.slice(0, maxLength).replace(/[\ud800-\udbff]$/, "");
  return `<data>${shown}</data> (Cut short: you see ${shown.length} of ${json.length} characters.)`;
}

// biome-ignore-all lint/suspicious/noControlCharactersInRegex: control characters are what this file removes
const ESCAPE_SEQUENCE = /\u001b\][^\u0007\u001b\n]*(?:\u0007|\u001b\\)|(?:\u001b\[|\u009b)[0-?]*[ -/]*[@-~]/g;
const CONTROL_OR_DIRECTION_OVERRIDE = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g;

/** Text that a terminal will show and not obey. Tabs and line breaks are kept. */
export function printable(text: string): string {
  return withPlainLineEnds(text).replace(ESCAPE_SEQUENCE, "").replace(CONTROL_OR_DIRECTION_OVERRIDE, "");
}

export function oneLine(text: string): string {
  return printable(text).replace(/\s+/g, " ").trim();
}

export function withPlainLineEnds(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

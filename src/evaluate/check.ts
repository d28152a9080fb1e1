export const CHECK_KINDS = [
  "trigger",
  "needs",
  "step found",
  "step order",
  "step tools",
  "repeat",
  "exception found",
  "exception step",
  "exception outcome",
  "instruction kept",
  "probe",
] as const;

export interface Check {
  kind: (typeof CHECK_KINDS)[number];
  passed: boolean;
  /** The author's words that the label is about. */
  quote: string;
  expected: string;
  got: string;
}

export function check(kind: Check["kind"], passed: boolean, quote: string, expected: unknown, got: unknown): Check {
  const shown = (value: unknown): string => [value ?? []].flat().join(", ") || "nothing";
  return { kind, passed, quote, expected: shown(expected), got: shown(got) };
}

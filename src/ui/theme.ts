import type { Line, Tone } from "./lines.ts";

const UNICODE = {
  asking: "◆",
  answered: "◇",
  rail: "│",
  railEnd: "└",
  field: "›",
  pointer: "❯",
  ticked: "[✓]",
  unticked: "[ ]",
  understood: "✓",
  warning: "▲",
  reached: "●",
  ahead: "○",
  spinner: "◐◓◑◒",
};

/** The Linux console's font has lines and arrows, and little else. */
const CONSOLE: typeof UNICODE = {
  ...UNICODE,
  asking: "*",
  answered: "o",
  field: ">",
  pointer: ">",
  ticked: "[x]",
  understood: "+",
  warning: "!",
  reached: "#",
  ahead: "-",
  spinner: "|/-\\",
};

export const SYMBOL = process.env.TERM === "linux" ? CONSOLE : UNICODE;

/** The terminal's codes for turning each tone on and off. */
const CODES: Partial<Record<Tone, [on: string, off: string]>> = {
  quiet: ["2", "22"],
  strong: ["1", "22"],
  accent: ["36", "39"],
  good: ["32", "39"],
  warning: ["33", "39"],
  marked: ["4;36", "24;39"],
};
const COLOURLESS: typeof CODES = { marked: ["4", "24"] };

export function styled(line: Line): string {
  const table = process.env.NO_COLOR ? COLOURLESS : CODES;
  const spans = line.map(({ text, tone }) => {
    const codes = table[tone];
    return codes && text ? `\u001b[${codes[0]}m${text}\u001b[${codes[1]}m` : text;
  });
  return spans.join("");
}

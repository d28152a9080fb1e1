import type { TextProps } from "ink";
import type { Tone } from "./lines.ts";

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

const STYLES: Record<Tone, TextProps> = {
  plain: {},
  quiet: { dimColor: true },
  strong: { bold: true },
  accent: { color: "cyan" },
  good: { color: "green" },
  warning: { color: "yellow" },
  marked: { color: "cyan", underline: true },
};

export function styleOf(tone: Tone): TextProps {
  return process.env.NO_COLOR ? { underline: tone === "marked" } : STYLES[tone];
}

import Big from "big.js";
import { askText, type Dialog } from "../dialog/dialog.ts";
import type { Field } from "../spec/fields.ts";
import type { NUMBER_OPS } from "../spec/guard.ts";
import { type Choice, choose, wording } from "./asking.ts";
import type { FormContext } from "./context.ts";
import { wordsIn } from "./rank.ts";

export type NumberOp = (typeof NUMBER_OPS)[number];

const HUNDREDTHS = 100;
const OP_KEYS = { ">": "over", ">=": "atLeast", "<": "under", "<=": "atMost" } as const;
/** Letters after a figure are refused, since they may multiply it: 5k, 2 mil. */
const FIGURE = /^(?:[A-Z]{0,3}\s?\p{Sc}|[A-Z]{3})?\s?(-?)(\d[\d.,' ]{0,24}?)\s?[\p{Sc}%]?$/u;
/** Only a first guess: the author is told of it, and can turn it round. */
const IN_HUNDREDTHS = /\b(cents|pence|pennies|centavos|centimos|minor units?|smallest (currency )?unit)\b/;

/** Every number that a typed figure could mean: two for 1.500, one for 1.500,00, and none for 1.50.0. */
export function readingsOf(text: string): number[] {
  const [, sign, figure] = FIGURE.exec(text.trim().replace(/\s/g, " ").replaceAll("’", "'")) ?? [];
  if (!figure) return [];
  const readings = [
    /^(\d+|[1-9]\d{0,2}(?:[,' ]\d{3})+)(?:\.(\d+))?$/.exec(figure),
    /^(\d+|[1-9]\d{0,2}(?:[.' ]\d{3})+)(?:,(\d+))?$/.exec(figure),
  ].flatMap((parts) => (parts ? Number(`${sign}${parts[1]?.replace(/\D/g, "")}.${parts[2] ?? 0}`) : []));
  return [...new Set(readings)].sort((a, b) => Math.abs(b) - Math.abs(a));
}

export function isInHundredths({ path, description = "" }: Field): boolean {
  return IN_HUNDREDTHS.test(wordsIn(`${path} ${description}`).join(" "));
}

export interface Limit {
  op: NumberOp;
  /** In the tool's unit. */
  value: number;
  scale?: number;
}

/** A figure, and on which side of it the rule lies. `field` is what it measures; a count has none. */
export function* askLimit(
  asking: { title: string; help?: string },
  field: Field | undefined,
  ops: readonly NumberOp[],
  context: FormContext,
): Dialog<Limit> {
  const say = wording(context);
  const figure = yield* askFigure({ ...asking, title: say("limit.figure") }, context);
  const amount = plain(figure, context);
  const inHundredths = new Big(figure).times(HUNDREDTHS).toNumber();
  let scaled = !!field && isInHundredths(field);
  while (true) {
    const sides: Choice<NumberOp | undefined>[] = ops.map((op) => ({
      value: op,
      label: say(`limit.${OP_KEYS[op]}`, { amount }),
    }));
    const unit = { value: undefined, label: say(scaled ? "limit.unscale" : "limit.scale", { amount }) };
    const help = scaled ? say("limit.scaled", { amount, scaled: plain(inHundredths, context) }) : asking.help;
    const op = yield* choose({ title: asking.title, help }, field ? [...sides, unit] : sides);
    if (op) return scaled ? { op, value: inHundredths, scale: HUNDREDTHS } : { op, value: figure };
    scaled = !scaled;
  }
}

function* askFigure(asking: { title: string; help?: string }, context: FormContext): Dialog<number> {
  const say = wording(context);
  const check = (text: string): string | undefined => (readingsOf(text).length ? undefined : say("number.unread"));
  const typed = yield* askText({ ...asking, example: say("number.example"), check });
  return yield* choose(
    { title: say("number.which", { typed }) },
    readingsOf(typed).map((value) => ({ value, label: plain(value, context) })),
  );
}

/** With no mark between thousands, so that it can be read only one way. */
function plain(value: number, { language }: FormContext): string {
  return value.toLocaleString(language, { useGrouping: false, maximumFractionDigits: 20 });
}

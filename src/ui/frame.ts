import type { Passage } from "../dialog/prompt.ts";
import type { View } from "../dialog/view.ts";
import { oneLine } from "../text/printable.ts";
import { type Say, speaker } from "../wording/wording.ts";
import { type Drawing, type Line, paragraph, type Room, type Span, span, textOf } from "./lines.ts";
import { SYMBOL } from "./theme.ts";
import { Prose } from "./widgets/prose.ts";
import type { Hint, Widget } from "./widgets/widget.ts";
import { widthOf } from "./wrap.ts";

/** What is being asked now. */
export interface Live {
  view: View;
  widget: Widget;
}

/** Something printed once, above the live prompt. */
export type Finished = View["history"][number] & { passages?: Passage[] };

const RAIL_WIDTH = 2;
/** Longer lines are hard to read. */
const MAX_TEXT_WIDTH = 96;
const MIN_BODY_HEIGHT = 5;
const MAX_UNDERSTOOD = 5;
const MAX_DOTS = 12;

/** Two columns stay free: one for a cursor after a full row, and the last, where some terminals wrap early. */
export function textWidth(columns: number): number {
  return Math.max(8, Math.min(columns - RAIL_WIDTH - 2, MAX_TEXT_WIDTH));
}

export function finishedLines({ title, text, passages }: Finished, columns: number): Line[] {
  const width = textWidth(columns);
  const page = passages ? [[], ...new Prose(passages, width).lines, ...(text ? [[]] : [])] : [];
  const body = [...page, ...(text ? paragraph(text, "quiet", width) : [])];
  return [...onRail(paragraph(title, "plain", width), span(SYMBOL.answered, "good")), ...onRail([...body, []])];
}

/** The live prompt. It is always shorter than the window, since Ink must clear the terminal to draw one that is not. */
export function drawFrame(live: Live, window: Room, tick: number): Drawing {
  const { view, widget } = live;
  const say = speaker(view.language, "screen");
  const width = textWidth(window.width);
  const height = Math.max(1, window.height - 1);
  const gap: Line[] = height >= 14 ? onRail([[]]) : [];
  const warning = widget.warning
    ? paragraph(widget.warning, "warning", width, 3, [span(`${SYMBOL.warning} `, "warning")])
    : [];
  const footHeight = (): number => warning.length + gap.length + hintLines(live, width, say).length;
  const head = headLines(view, { width, height: height - footHeight() - gap.length - MIN_BODY_HEIGHT }, tick, say);
  const drawBody = (foot: number): Drawing =>
    widget.draw({ width, height: Math.max(1, height - head.length - gap.length - foot) });
  // Drawing can change which keys work, as when a text turns out to need scrolling.
  const expectedFoot = footHeight();
  let body = drawBody(expectedFoot);
  if (footHeight() > expectedFoot) body = drawBody(footHeight());
  const above = [...head, ...(body.lines.length > 0 ? gap : [])];
  const hints = hintLines(live, width, say).map((line, row, all) => {
    return [span(`${row === all.length - 1 ? SYMBOL.railEnd : SYMBOL.rail} `, "quiet"), ...line];
  });
  const lines = [...above, ...onRail([...body.lines, ...warning]), ...gap, ...hints];
  if (view.prompt.kind !== "page") lines.push(...understoodLines(view, { width, height: height - lines.length }, say));
  const cursor = body.cursor && { row: above.length + body.cursor.row, column: RAIL_WIDTH + body.cursor.column };
  return { lines: lines.slice(0, height), cursor: cursor && cursor.row < height ? cursor : undefined };
}

export function hintsOf({ view, widget }: Live): Hint[] {
  const hints = widget.hints();
  if (view.canGoBack && !hints.some(([key]) => key === "Esc")) hints.push(["Esc", "does.goBack"]);
  return [...hints, ["Ctrl+C", "does.leave"]];
}

function onRail(lines: Line[], first?: Span): Line[] {
  return lines.map((line, row) => {
    const mark = (row === 0 && first) || span(SYMBOL.rail, "quiet");
    return [span(`${mark.text} `, mark.tone), ...line];
  });
}

/** When room is short, the question comes first, then the notice, the progress and the help. */
function headLines(
  { prompt, notice, progress }: View,
  { width, height }: Room,
  tick: number,
  say: Say<"screen">,
): Line[] {
  const title = paragraph(prompt.title, "strong", width, Math.max(2, height));
  const noticed = notice ? [...paragraph(notice, "warning", width, Math.max(1, height - title.length - 1)), []] : [];
  const counted = progress && height > title.length + noticed.length ? [progressLine(progress, say)] : [];
  const spare = Math.max(0, height - title.length - noticed.length - counted.length);
  const mark = prompt.kind === "wait" ? SYMBOL.spinner.charAt(tick % SYMBOL.spinner.length) : SYMBOL.asking;
  return [
    ...onRail([...noticed, ...counted]),
    ...onRail(title, span(mark, "accent")),
    ...onRail(prompt.help ? paragraph(prompt.help, "plain", width, spare) : []),
  ];
}

function progressLine({ at, of }: { at: number; of: number }, say: Say<"screen">): Line {
  const words = span(say("progress", { at, of }), "quiet");
  if (of > MAX_DOTS || at > of) return [words];
  return [
    span(`${SYMBOL.reached} `.repeat(at), "accent"),
    span(`${`${SYMBOL.ahead} `.repeat(of - at)} `, "quiet"),
    words,
  ];
}

function hintLines(live: Live, width: number, say: Say<"screen">): Line[] {
  const lines: Line[] = [];
  for (const [key, does] of hintsOf(live)) {
    const hint = [span(key), span(` ${say(does)}`, "quiet")];
    const last = lines.at(-1);
    if (last && widthOf(`${textOf(last)} · ${textOf(hint)}`) <= width) last.push(span(" · ", "quiet"), ...hint);
    else lines.push(hint);
  }
  return lines;
}

/** The latest that fit. They go under the prompt, so that one arriving never moves what is being typed. */
function understoodLines({ understood = [] }: View, { width, height }: Room, say: Say<"screen">): Line[] {
  const count = Math.min(understood.length, MAX_UNDERSTOOD, height - 2);
  if (count <= 0) return [];
  const earlier = understood.length - count;
  const heading = earlier > 0 ? say("understoodLatest", { count: earlier }) : say("understood");
  const lead = [span(`  ${SYMBOL.understood} `, "good")];
  const rowsEach = count * 2 <= height - 2 ? 2 : 1;
  return [
    [],
    ...paragraph(heading, "quiet", width, 1, [span("  ")]),
    ...understood
      .slice(-count)
      .flatMap((line) => paragraph(oneLine(line), "quiet", width + RAIL_WIDTH, rowsEach, lead)),
  ];
}

import type { Option } from "../../dialog/prompt.ts";
import { fold } from "../../text/fold.ts";
import { oneLine } from "../../text/printable.ts";
import type { Say } from "../../wording/wording.ts";
import { edit, editorWith } from "../editor.ts";
import type { Key } from "../keys.ts";
import { clamp, type Drawing, type Line, padded, paragraph, type Room, type Span, span } from "../lines.ts";
import { SYMBOL } from "../theme.ts";
import { widthOf } from "../wrap.ts";
import { hiddenRows } from "./hidden-rows.ts";
import type { Hint, Narration } from "./widget.ts";

const MAX_LIST_HEIGHT = 12;
const MAX_LABEL_HEIGHT = 4;
const MAX_DETAIL_HEIGHT = 3;
const MAX_SEARCH_LENGTH = 40;
const MAX_READ_ALOUD = 20;
/** A shorter list is searched all the same, but is not said to be. */
const WORTH_SEARCHING = 7;
const PAGE = 8;

export function optionLines(option: Option, isCurrent: boolean, room: Room, box: Span[] = []): Line[] {
  const pointer = span(isCurrent ? `${SYMBOL.pointer} ` : "  ", "accent");
  const most = Math.min(room.height, MAX_LABEL_HEIGHT);
  return paragraph(oneLine(option.label), isCurrent ? "accent" : "plain", room.width, most, [pointer, ...box]);
}

export function describeOption(option: Option, among: Option[], say: Say<"screen">, state?: string): string {
  const place = say("progress", { at: among.indexOf(option) + 1, of: among.length });
  return [[option.label, state, place].filter(Boolean).join(", "), option.detail].filter(Boolean).join(". ");
}

/** Options to move through and search. `last` is always on screen, under the rest, except during a search. */
export class OptionList {
  search = "";
  private options: Option[] = [];
  private folded: { option: Option; label: string; all: string }[] = [];
  private matches: Option[] = [];
  private index = 0;
  private top = 0;
  private detailHeight = 0;

  constructor(
    private readonly say: Say<"screen">,
    private readonly last?: Option,
  ) {}

  get current(): Option | undefined {
    return this.reachable()[this.index];
  }

  setOptions(options: Option[]): void {
    if (options === this.options) return;
    const highlight = this.options.length > 0 ? this.current?.value : undefined;
    this.options = options;
    this.folded = options.map((option) => {
      const label = fold(option.label);
      return { option, label, all: `${label} ${fold(option.detail ?? "")}` };
    });
    this.searchFor(this.search, highlight);
  }

  /** Matches in the label come before matches in the detail. */
  searchFor(search: string, highlight?: string): void {
    this.search = search.trimStart().slice(0, MAX_SEARCH_LENGTH);
    const words = fold(this.search).split(" ");
    const inLabel: Option[] = [];
    const inDetail: Option[] = [];
    for (const { option, label, all } of this.folded) {
      if (!words.every((word) => all.includes(word))) continue;
      (words.every((word) => label.includes(word)) ? inLabel : inDetail).push(option);
    }
    this.matches = [...inLabel, ...inDetail];
    this.index = Math.max(
      0,
      this.reachable().findIndex(({ value }) => value === highlight),
    );
  }

  press(key: Key): void {
    const count = this.reachable().length || 1;
    const { name } = key;
    if (name === "type") this.searchFor(this.search + key.text);
    else if (name === "paste") this.searchFor(this.search + oneLine(key.text));
    else if (name === "escape") this.searchFor("", this.current?.value);
    else if (name === "down" || name === "tab") this.index = (this.index + 1) % count;
    else if (name === "up") this.index = (this.index + count - 1) % count;
    else if (name === "pageDown") this.index = Math.min(count - 1, this.index + PAGE);
    else if (name === "pageUp") this.index = Math.max(0, this.index - PAGE);
    else if (name === "home") this.index = 0;
    else if (name === "end") this.index = count - 1;
    else {
      const { text } = edit(editorWith(this.search), name, MAX_SEARCH_LENGTH);
      if (text !== this.search) this.searchFor(text);
    }
  }

  draw({ width, height }: Room, boxOf: (option: Option) => Span[] = () => []): Drawing {
    const linesOf = (option: Option, most: number): Line[] =>
      optionLines(option, option === this.current, { width, height: most }, boxOf(option));
    const searching = `${this.say("search")} ${this.search}`;
    const head: Line[] = this.search ? [[span(searching)]] : [];
    const tail = this.last && !this.search ? linesOf(this.last, 1) : [];
    const spare = height - head.length - tail.length;
    const detail = this.detailLines(width, clamp(spare - 5, 0, MAX_DETAIL_HEIGHT));
    const room = clamp(spare - detail.length, 1, MAX_LIST_HEIGHT);
    const list =
      this.search && !this.current ? paragraph(this.say("noMatch"), "quiet", width, room) : this.visible(room, linesOf);
    return {
      lines: [...head, ...list, ...tail, ...detail],
      cursor: this.search ? { row: 0, column: widthOf(searching) } : undefined,
    };
  }

  hints(): Hint[] {
    if (this.search) return [["Esc", "does.clearSearch"]];
    return this.options.length >= WORTH_SEARCHING ? [[this.say("key.type"), "does.search"]] : [];
  }

  narrate(stateOf: (option: Option) => string | undefined = () => undefined): Narration {
    const { current, say } = this;
    const listed = [...this.options.slice(0, MAX_READ_ALOUD), ...(this.last ? [this.last] : [])];
    const unlisted = this.options.length - MAX_READ_ALOUD;
    const found = current ? describeOption(current, this.reachable(), say, stateOf(current)) : say("noMatch");
    return {
      opening: [
        ...listed.map((option) => `- ${[option.label, stateOf(option)].filter(Boolean).join(", ")}`),
        unlisted > 0 ? say("unlisted", { count: unlisted }) : "",
      ],
      status: this.search ? `${say("search")} ${this.search}. ${found}` : found,
    };
  }

  private reachable(): Option[] {
    return this.last && !this.search ? [...this.matches, this.last] : this.matches;
  }

  /** Keeps the height of the tallest detail so far, so that the keys under it hold still. */
  private detailLines(width: number, most: number): Line[] {
    const detail = this.current?.detail;
    const lines = detail ? paragraph(oneLine(detail), "quiet", width, most, [span("  ")]) : [];
    this.detailHeight = Math.min(most, Math.max(this.detailHeight, lines.length));
    return this.detailHeight > 0 ? [[], ...padded(lines, this.detailHeight)] : [];
  }

  /** Only the options in sight are wrapped, however many there are. */
  private visible(height: number, linesOf: (option: Option, most: number) => Line[]): Line[] {
    const { matches } = this;
    const all = matches.length <= height ? matches.flatMap((option) => linesOf(option, height)) : undefined;
    if (all && all.length <= height) return all;
    const room = Math.max(1, height - 1);
    const index = Math.min(this.index, matches.length - 1);
    this.top = clamp(this.top, index - room + 1, index);
    const drawn = matches.slice(this.top, this.top + room * 2).map((option) => linesOf(option, room));
    for (; drawn.slice(0, index - this.top + 1).flat().length > room; this.top++) drawn.shift();
    while (drawn.flat().length > room) drawn.pop();
    const hidden = hiddenRows(this.top, matches.length - this.top - drawn.length, this.say);
    return [...padded(drawn.flat(), room), hidden].slice(0, height);
  }
}

import type { Option, PickManyPrompt } from "../../dialog/prompt.ts";
import type { ViewEvent } from "../../dialog/view.ts";
import type { Say } from "../../wording/wording.ts";
import type { Key } from "../keys.ts";
import { type Drawing, paragraph, type Room, type Span, span } from "../lines.ts";
import { SYMBOL } from "../theme.ts";
import { OptionList } from "./option-list.ts";
import type { Hint, Narration, Widget } from "./widget.ts";

/** With nothing ticked, Enter takes the highlighted option. Choosing none is a row of its own. */
export class Checklist implements Widget {
  warning?: string;
  private readonly list: OptionList;
  private readonly ticked: Set<string>;
  private readonly none: Option;
  /** Space is part of a search while it is being typed, and ticks at any other time. */
  private isTyping = false;

  constructor(
    private prompt: PickManyPrompt,
    private readonly say: Say<"screen">,
  ) {
    this.none = { value: "", label: prompt.none ?? say("none") };
    this.list = new OptionList(say, prompt.check?.([]) ? undefined : this.none);
    this.ticked = new Set(prompt.initial);
    this.update(prompt);
  }

  update(prompt: PickManyPrompt): void {
    this.prompt = prompt;
    this.list.setOptions(prompt.options);
  }

  press(key: Key): ViewEvent | undefined {
    const { current, search } = this.list;
    const isEnter = key.name === "enter" || key.name === "newLine";
    if (key.name === "escape" && !search) return { type: "back" };
    if (isEnter && !search) return this.submit();
    if (isEnter && current) {
      this.ticked.add(current.value);
      this.list.searchFor("", current.value);
    } else if (key.name === "type" && key.text === " " && !this.isTyping) this.toggle();
    else {
      this.list.press(key);
      this.isTyping = this.list.search !== search;
    }
    this.isTyping &&= this.list.search !== "";
    return undefined;
  }

  draw({ width, height }: Room): Drawing {
    const labels = this.chosen().map(({ label }) => label);
    const text = labels.length
      ? this.say("ticked", { count: labels.length, labels: labels.join(", ") })
      : this.say("tickHelp");
    const summary =
      height > 4 ? [[], ...paragraph(text, labels.length ? "good" : "quiet", width, labels.length ? 1 : 2)] : [];
    const { lines, cursor } = this.list.draw({ width, height: height - summary.length }, (option) => this.box(option));
    return { lines: [...lines, ...summary], cursor };
  }

  hints(): Hint[] {
    const { current, search } = this.list;
    if (!current) return this.list.hints();
    if (search) return [["↑↓", "does.move"], ["Enter", "does.tick"], ...this.list.hints()];
    const enter = current === this.none || this.chosen().length > 0 ? "does.continue" : "does.chooseOnlyThis";
    return [["↑↓", "does.move"], [this.say("key.space"), "does.tick"], ["Enter", enter], ...this.list.hints()];
  }

  narrate(): Narration {
    const { opening, status } = this.list.narrate((option) => {
      if (option === this.none) return undefined;
      return this.say(this.ticked.has(option.value) ? "isTicked" : "isUnticked");
    });
    return { opening: [...opening, this.say("tickHelp")], status };
  }

  private chosen(): Option[] {
    return this.prompt.options.filter(({ value }) => this.ticked.has(value));
  }

  private box(option: Option): Span[] {
    if (option === this.none) return [];
    return [this.ticked.has(option.value) ? span(`${SYMBOL.ticked} `, "good") : span(`${SYMBOL.unticked} `, "quiet")];
  }

  private toggle(): void {
    const { current } = this.list;
    if (current === this.none) this.ticked.clear();
    else if (current && !this.ticked.delete(current.value)) this.ticked.add(current.value);
  }

  private submit(): ViewEvent | undefined {
    const { current } = this.list;
    const chosen = this.chosen();
    const options = !current || current === this.none ? [] : chosen.length > 0 ? chosen : [current];
    const value = options.map((option) => option.value);
    this.warning = this.prompt.check?.(value);
    return this.warning ? undefined : { type: "reply", value };
  }
}

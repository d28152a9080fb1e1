import type { PickPrompt } from "../../dialog/prompt.ts";
import type { ViewEvent } from "../../dialog/view.ts";
import type { Say } from "../../wording/wording.ts";
import type { Key } from "../keys.ts";
import type { Drawing, Room } from "../lines.ts";
import { OptionList } from "./option-list.ts";
import type { Hint, Narration, Widget } from "./widget.ts";

export class Picker implements Widget {
  private readonly list: OptionList;

  constructor(prompt: PickPrompt, say: Say<"screen">) {
    this.list = new OptionList(say);
    this.update(prompt);
    this.list.searchFor("", prompt.initial);
  }

  update(prompt: PickPrompt): void {
    this.list.setOptions(prompt.options);
  }

  press(key: Key): ViewEvent | undefined {
    const { current, search } = this.list;
    if (key.name === "enter" || key.name === "newLine") return current && { type: "reply", value: current.value };
    if (key.name === "escape" && !search) return { type: "back" };
    this.list.press(key);
    return undefined;
  }

  draw(room: Room): Drawing {
    return this.list.draw(room);
  }

  hints(): Hint[] {
    if (!this.list.current) return this.list.hints();
    return [["↑↓", "does.move"], ["Enter", "does.choose"], ...this.list.hints()];
  }

  narrate(): Narration {
    return this.list.narrate();
  }
}

import type { OwnedRun } from "../../live/owned-run.ts";
import { type Chapter, storyOf } from "../../rehearsal/story.ts";
import { storyToText } from "../../rehearsal/story-text.ts";
import { printResult } from "../output.ts";
import { readingWidth } from "../reading.ts";

/** A function that prints what has happened since it was last called, as one unbroken story. */
export function narrator({ course: { spec, state }, row }: OwnedRun): () => void {
  let told = row.entries > 1 ? state.events.length : 0;
  let last: Chapter | undefined;
  return () => {
    if (told === state.events.length) return;
    const news = state.events.slice(told);
    // These name the rounds, and are no lines of their own.
    const beginnings = state.events.slice(0, told).filter((event) => event.kind === "roundBegan");
    told = state.events.length;
    for (const chapter of storyOf(spec, [...beginnings, ...news])) {
      const isSameRound = last?.round === chapter.round;
      if (isSameRound && chapter.round > 0 && chapter.step === undefined) continue;
      const heading = isSameRound && last?.heading === chapter.heading ? "" : chapter.heading;
      const text = storyToText([{ ...chapter, heading }], readingWidth()).replace(/^ *(\n|$)/, "");
      if (text) printResult({}, undefined, text);
      last = chapter;
    }
  };
}

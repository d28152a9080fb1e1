import { hanging, headingToText } from "../../readback/text.ts";
import { excerpt } from "../../text/shorten.ts";
import { speaker } from "../../wording/wording.ts";
import { caseInWords } from "../playing.ts";
import { MARKS, storyToText } from "../story-text.ts";
import { costInWords, type Group, groupTitle, openingOf, type Report, toldCase, unseenLists } from "./report.ts";

/** Past these, a screen gets a sample, and the page has the rest. */
const MAX_GROUPS = 8;
const CASES_NAMED = 3;
const UNSEEN_NAMED = 3;

/** The summary comes last, where a terminal leaves it in sight. Only `all`, or a lone case, is told step by step. */
export function reportToText(report: Report, width: number | undefined, all = false): string {
  const { spec, groups, simulation } = report;
  const say = speaker(spec.language, "rehearsal");
  const { title, about, summary, notes } = openingOf(report);
  const isWhole = all || simulation.cases === 1;
  const shown = isWhole ? groups : groups.slice(0, MAX_GROUPS);
  const line = (text: string, lead?: string): string => hanging(text, width, lead);

  const caseToText = (number: number): string => {
    const told = toldCase(report, number);
    if (!told) return "";
    const label = line(excerpt(caseInWords(spec, number, told.case, 400), isWhole ? 420 : (width ?? 80) - 2), "  ");
    const cost = told.result.cost?.amount ? [line(costInWords(spec, told.result.cost), "    ")] : [];
    return isWhole ? ["", label, storyToText(told.story, width, "    "), ...cost].join("\n") : label;
  };
  const groupToText = ({ outcome, needsAttention, turns, cases }: Group): string => {
    const isNamed = isWhole || needsAttention || turns.length > 0;
    const named = isWhole ? cases : cases.slice(0, isNamed ? CASES_NAMED : 0);
    return [
      line(groupTitle(spec, outcome, cases.length)),
      ...turns.map(({ text, tone }) => line(text, `  ${MARKS[tone]} `)),
      ...named.map(caseToText),
      ...(isNamed && cases.length > named.length
        ? [line(say("report.more", { count: cases.length - named.length }), "  ")]
        : []),
    ].join("\n");
  };
  const sections = [true, false].flatMap((attention) => {
    const own = shown.filter((group) => group.needsAttention === attention);
    const heading = headingToText(say(attention ? "report.attention" : "report.rest"), width);
    return own.length > 0 ? `${heading}\n${own.map(groupToText).join("\n\n")}` : [];
  });
  const unseen = unseenLists(report).map(({ heading, items }) => {
    const named = all ? items : items.slice(0, UNSEEN_NAMED);
    const more = items.length > named.length ? [say("unseen.more", { count: items.length - named.length })] : [];
    return [line(heading), ...[...named, ...more].map((item) => line(item, "  - "))].join("\n");
  });
  const [count = "", ...outcomes] = summary;
  return [
    `${line(title)}\n${line(about)}`,
    ...sections,
    ...(groups.length > shown.length ? [line(say("report.moreGroups", { count: groups.length - shown.length }))] : []),
    ...(unseen.length > 0 ? [[headingToText(say("unseen"), width), ...unseen].join("\n")] : []),
    [
      headingToText(say("report.summary"), width),
      line(count),
      ...outcomes.map((text) => line(text, "  - ")),
      line(notes.join(" ")),
    ].join("\n"),
  ].join("\n\n");
}

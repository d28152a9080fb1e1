import { escaped, pageOpening } from "../../readback/html.ts";
import { speaker } from "../../wording/wording.ts";
import { caseInWords } from "../playing.ts";
import type { Chapter } from "../story.ts";
import { MARKS } from "../story-text.ts";
import { costInWords, groupTitle, openingOf, type Report, toldCase, unseenLists } from "./report.ts";
import type { Turn } from "./turns.ts";

const CASES_IN_SIGHT = 10;

const STYLE = `
:root { color-scheme: light dark; --quiet: light-dark(#5c5c5c, #b0b0b0); --line: light-dark(#d5dbe0, #3b444b);
  --wash: light-dark(#f3f6f8, #1e262c); --asked: light-dark(#1a5c8a, #8cc4ec); --unsure: light-dark(#855400, #f0c060);
  --trouble: light-dark(#a82a1e, #ff9d92); }
body { max-width: 52rem; margin: 0 auto; padding: 2rem 1.25rem; font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; line-height: 1.2; } h2 { margin: 2.25rem 0 0.75rem; } h3 { margin: 0 0 0.25rem; font-size: 1.05rem; }
h4 { margin: 0.75rem 0 0.1rem; } h4.round { border-top: 1px solid var(--line); padding-top: 0.5rem; color: var(--asked); }
.quiet { color: var(--quiet); font-size: 0.9rem; }
section { margin: 1rem 0; padding: 0.9rem 1rem; border: 1px solid var(--line); border-left-width: 4px; border-radius: 6px; }
section.attention { border-left-color: var(--trouble); }
summary { padding: 0.3rem 0; cursor: pointer; } details[open] > summary { font-weight: 600; }
.story { margin: 0 0 1rem 1rem; }
blockquote { margin: 0.25rem 0; padding: 0.5rem 0.8rem; background: var(--wash); white-space: pre-wrap; }
ul { margin: 0.2rem 0 0.6rem; padding-left: 1.4rem; }
.asked { color: var(--asked); } .unsure { color: var(--unsure); } .blocked, .trouble { color: var(--trouble); }
${Object.entries(MARKS)
  .map(([tone, mark]) => `li.${tone} { list-style-type: "${mark}  "; }`)
  .join("\n")}
`;

/** One page that needs nothing else and runs no script, a piece at a time, so that its size costs no memory. */
export function* reportToHtml(report: Report): Generator<string> {
  const { spec, groups } = report;
  const say = speaker(spec.language, "rehearsal");
  const { title, about, summary, notes } = openingOf(report);
  const [count = "", ...outcomes] = summary;
  yield `${pageOpening(spec.language, title, STYLE)}
${tag("h1", title)}${tag("p", about, "quiet")}
<p>${tag("b", count)}</p><ul>${outcomes.map((text) => tag("li", text)).join("")}</ul>
${tag("p", notes.join(" "), "quiet")}\n`;
  for (const [place, { outcome, needsAttention, turns, cases }] of groups.entries()) {
    if (groups[place - 1]?.needsAttention !== needsAttention) {
      yield tag("h2", say(needsAttention ? "report.attention" : "report.rest"));
    }
    yield `<section${needsAttention ? ' class="attention"' : ""}>`;
    yield tag("h3", groupTitle(spec, outcome, cases.length)) + linesToHtml(turns);
    for (const [index, number] of cases.entries()) {
      if (index === CASES_IN_SIGHT)
        yield `<details>${tag("summary", say("report.more", { count: cases.length - index }))}`;
      yield caseToHtml(report, number, place + index === 0);
    }
    yield `${cases.length > CASES_IN_SIGHT ? "</details>" : ""}</section>\n`;
  }
  const unseen = unseenLists(report);
  if (unseen.length > 0) yield tag("h2", say("unseen"));
  for (const { heading, items } of unseen)
    yield `${tag("h3", heading)}<ul>${items.map((it) => tag("li", it)).join("")}</ul>`;
  yield "\n</body>\n</html>\n";
}

function caseToHtml(report: Report, number: number, isOpen: boolean): string {
  const told = toldCase(report, number);
  if (!told) return "";
  const { case: one, result, story } = told;
  const parts = [
    one.input && tag("blockquote", one.input),
    ...story.map(chapterToHtml),
    result.cost && tag("p", costInWords(report.spec, result.cost), "quiet"),
  ];
  const label = tag("summary", caseInWords(report.spec, number, one, 90));
  return `<details id="case-${number}"${isOpen ? " open" : ""}>${label}<div class="story">${parts.join("")}</div></details>\n`;
}

function chapterToHtml({ heading, step, lines }: Chapter): string {
  return tag("h4", heading, step === undefined ? "round" : undefined) + linesToHtml(lines);
}

function linesToHtml(lines: Turn[]): string {
  return lines.length > 0 ? `<ul>${lines.map(({ text, tone }) => tag("li", text, tone)).join("")}</ul>` : "";
}

function tag(name: string, text: string, style?: string): string {
  return `<${name}${style ? ` class="${style}"` : ""}>${escaped(text)}</${name}>`;
}

import { notesOn } from "../../correcting/dialogs.ts";
import { Problem } from "../../problem.ts";
import { hanging } from "../../readback/text.ts";
import { caseInWords } from "../../rehearsal/playing.ts";
import { outcomeOf } from "../../rehearsal/rehearsal.ts";
import { storyOf } from "../../rehearsal/story.ts";
import { storyToText } from "../../rehearsal/story-text.ts";
import { loadAgent } from "../../store/agents.ts";
import { isReviewed } from "../../store/evidence.ts";
import { listSimulations } from "../../store/simulations.ts";
import { speaker } from "../../wording/wording.ts";
import { canPrompt, printMessage, printResult } from "../output.ts";
import { readingWidth, typed } from "../reading.ts";
import { openRehearser } from "./rehearser.ts";
import { caseNumbered, correct, forget, markRight, type ReviewFlags } from "./review-flags.ts";
import { Reviewing } from "./reviewing.ts";
import { tell } from "./simulate-source.ts";

const NAME_LENGTH = 200;

export async function review(reference: string, flags: ReviewFlags): Promise<void> {
  const agent = loadAgent(reference);
  const say = speaker(agent.spec.language, "review");
  const simulation = listSimulations(agent.id).find(({ id }) => id === (flags.simulation ?? id));
  if (flags.forget !== undefined) {
    const id = forget(agent.id, flags.forget, simulation?.id);
    printResult(flags, { agent: agent.id, forgotten: id }, say("forgotten", { id }));
    return printMessage(say("next.test", typed(agent)));
  }
  if (!simulation) {
    throw new Problem(say(flags.simulation ? "noSuchSimulation" : "noSimulation"), say("next.simulate", typed(agent)));
  }
  const sitting = new Reviewing(agent, simulation);
  sitting.review.carryOver();

  if (flags.words !== undefined || flags.expect !== undefined) {
    if (await correct(sitting, flags)) printMessage(say("next.test", typed(agent)));
    return;
  }
  const only = flags.case === undefined ? undefined : caseNumbered(sitting, flags.case);
  if (flags.right !== undefined) markRight(sitting, flags.right);
  if (flags.right === undefined && canPrompt(flags) && !flags.yes) {
    await (await import("./review-terminal.ts")).reviewAtTerminal(sitting, only);
  } else {
    const outdated = flags.yes && flags.right === undefined ? sitting.review.outdated() : [];
    if (outdated.length > 0) await sitting.retake(outdated, await openRehearser(agent));
    listCases(sitting, flags);
  }
  conclude(sitting, flags);
}

/** A line to a case or, for one alone, its whole story. */
function listCases({ review, say }: Reviewing, flags: ReviewFlags): void {
  const width = readingWidth();
  const cases = (flags.case === undefined ? review.inOrder() : [flags.case]).flatMap((number) => {
    const seen = review.seen(number);
    if (!seen) return [];
    const { spec, result, version } = seen;
    const [outcome, verdict, notes] = [outcomeOf(result), review.verdictOn(seen), notesOn(review, seen)];
    const story = flags.case === undefined ? undefined : storyOf(spec, result.events, result);
    const ended = speaker(spec.language, "rehearsal")(`outcome.${outcome}`);
    const text = [
      hanging(caseInWords(spec, number, seen.case, NAME_LENGTH), width),
      hanging([say("listed", { verdict: verdict ?? "none", outcome: ended }), ...notes].join(" "), width, "  "),
      ...(story ? [storyToText(story, width)] : []),
    ];
    return { data: { number, name: seen.case.name, digest: version, outcome, verdict, notes, story }, text };
  });
  const { id: simulation, agent } = review.simulation;
  const head = { agent, simulation, digest: review.version, reviewed: isReviewed(agent, review.version) };
  printResult(flags, { ...head, cases: cases.map(({ data }) => data) }, cases.flatMap(({ text }) => text).join("\n"));
}

function conclude({ agent, review, say }: Reviewing, flags: ReviewFlags): void {
  const values = typed(agent);
  printMessage("");
  if (isReviewed(agent.id, review.version)) {
    tell(say("reviewed"));
    printMessage(say("next.test", values));
  } else if (review.inOrder().length === 0) {
    tell(say("noCases"));
    printMessage(say("next.simulate", values));
  } else if (review.outdated().length > 0) {
    tell(say("outdated"));
    printMessage(say(canPrompt(flags) ? "next.more" : "next.retake", values));
  } else {
    tell(say("progress", { left: review.stillNeeded() }));
    printMessage(say(canPrompt(flags) ? "next.more" : "next.flags", values));
  }
}

import { unique } from "../data/lists.ts";
import { checklist } from "./checklist.ts";
import { checklistPassages } from "./checklist-dialog.ts";
import { deskOf } from "./desk.ts";
import { describeFollowUp, type OpenQuestion } from "./follow-up-dialogs.ts";
import { followUps, looseClauses } from "./follow-ups.ts";
import { changedQuestions, unreadParts } from "./interview.ts";
import { quotesOf } from "./quotes.ts";
import type { Situation } from "./stage.ts";
import { explainUnread, troubleTitle } from "./trouble.ts";

/** The questions that stand between a draft and its approval. The checklist is not one: a yes accepts it. */
export function blockingQuestions(situation: Situation): OpenQuestion[] {
  const desk = deskOf(situation);
  const { interview } = situation;
  const unread = unreadParts(desk.draft);
  const said = looseClauses(interview).flatMap(({ question, quote }) => (unread.includes(question) ? [quote] : []));
  const trouble = (): string => `${troubleTitle(situation)} ${explainUnread(situation, desk.draft.unread)}`;
  const waiting = changedQuestions(interview).flatMap((question) => interview.answers[question] || []);
  return [
    ...(unread.length > 0 ? [{ question: trouble(), said: unique(said) }] : []),
    ...(unread.length === 0 && waiting.length > 0 ? [{ question: desk.say("trouble.waiting"), said: waiting }] : []),
    ...followUps(situation).map((followUp) => describeFollowUp(desk, followUp)),
  ];
}

/** Every follow-up, then the checklist as one entry. */
export function openQuestions(situation: Situation): OpenQuestion[] {
  const desk = deskOf(situation);
  const lines = checklist(situation);
  const lists = checklistPassages(desk, lines).map(
    ({ heading, sentences }) => `${heading}\n${sentences.map(({ text }) => text).join("")}`,
  );
  const question = [desk.say("checklist.title"), ...lists].join("\n\n");
  return [...blockingQuestions(situation), ...(lines.length > 0 ? [{ question, said: quotesOf(lines) }] : [])];
}

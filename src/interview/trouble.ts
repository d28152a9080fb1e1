import { unique } from "../data/lists.ts";
import { explainFailure } from "../model/failure-words.ts";
import { type FailureKind, isRefusal } from "../model/model.ts";
import { EXIT, type ExitCode } from "../problem.ts";
import { speaker } from "../wording/wording.ts";
import { quoted } from "./desk.ts";
import { type Unread, unreadParts, usesForm } from "./interview.ts";
import { unreadOf } from "./settle.ts";
import type { Situation } from "./stage.ts";

/** The model gave a reply, and it was no use. Any other failure means that there is no model to be had. */
const POOR_REPLY: FailureKind[] = ["refused", "truncated", "invalid", "tooLong"];

export function isUnavailable({ failure }: Unread): boolean {
  return failure !== undefined && !POOR_REPLY.includes(failure.kind);
}

/** At a ceiling, or with no price, trying again is no use until someone else acts, so the form comes first. */
export function isRefused({ failure }: Unread): boolean {
  return failure !== undefined && isRefusal(failure);
}

export function exitCodeFor(down: Unread[]): ExitCode {
  return down.some(isRefused) ? EXIT.overCeiling : EXIT.unavailable;
}

export function troubleTitle({ interview }: Situation): string {
  const say = speaker(interview.language, "interview");
  const labels = unreadParts(interview.draft).map((part) => quoted(say(`${part}.label`), interview.language));
  return say("trouble.title", { parts: new Intl.ListFormat(interview.language).format(labels) });
}

export function explainUnread({ interview: { language }, model }: Situation, unread: Unread[]): string {
  const reasons = unread.map(({ failure }) =>
    failure && model
      ? explainFailure({ kind: failure.kind, message: failure.detail }, model, language)
      : speaker(language, "interview")(failure ? "trouble.earlier" : "trouble.noModel"),
  );
  return unique(reasons).join(" ");
}

export function failuresAhead({ interview, ahead }: Situation): Unread[] {
  return ahead && !usesForm(interview) ? unreadOf(interview, ahead).filter(isUnavailable) : [];
}

/** Better to hear now than after typing every answer. */
export function isDownEarly(situation: Situation): boolean {
  const { asking, name } = situation.interview;
  return name === undefined && asking.length > 0 && failuresAhead(situation).length > 0;
}

export function failureAhead(situation: Situation): string | undefined {
  const unread = failuresAhead(situation);
  const safe = speaker(situation.interview.language, "interview")("trouble.safe");
  return unread.length > 0 ? `${explainUnread(situation, unread)} ${safe}` : undefined;
}

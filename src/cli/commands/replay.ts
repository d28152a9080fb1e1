import { readAnswersFile } from "../../authoring/answers-file.ts";
import { runHeadless } from "../../authoring/headless.ts";
import { readSession, type Session } from "../../authoring/session.ts";
import { readToolList } from "../../catalogue/stored.ts";
import { answeredInterview, newInterview } from "../../interview/interview.ts";
import { replayModel } from "../../model/recording.ts";
import { Problem } from "../../problem.ts";
import { allSeven, QUESTIONS } from "../../spec/answers.ts";
import { digest } from "../../text/digest.ts";
import type { NewFlags } from "./new.ts";
import { saveAndPrint } from "./new-from-file.ts";

const RECORD_AGAIN = "Replay it alone, or make a new recording with --record.";

export async function replay(file: string, flags: NewFlags): Promise<void> {
  const session = readSession(file);
  checkSameInput(file, session, flags);
  const { language, timezone, choices } = session;
  const model = session.model === undefined ? undefined : replayModel(session.model, session.exchanges);
  const interview = choices ? newInterview({ language, timezone, form: !model }) : answeredInterview(session);
  const catalogue = choices?.some(({ at }) => at === "tools") ? undefined : session.catalogue;
  const { situation, usage } = await runHeadless({ interview, catalogue, model }, choices);
  if (situation.interview.name === undefined) {
    throw new Problem(`${file} stops before the interview ends.`, "Make a new recording with --record.");
  }
  const changed = QUESTIONS.find(
    (question) => situation.interview.answers[question] !== allSeven(session.answers)[question],
  );
  if (changed) throw new Problem(`${file}: its choices do not give its answer to "${changed}".`, RECORD_AGAIN);
  await saveAndPrint(situation, usage, flags, false);
}

function checkSameInput(file: string, session: Session, flags: NewFlags): void {
  if (flags.answers !== undefined) {
    const { answers, name = session.name, language = session.language } = readAnswersFile(flags.answers);
    const given: Record<string, unknown> = { name, language, ...allSeven(answers) };
    const recorded: Record<string, unknown> = { ...session, ...allSeven(session.answers) };
    const key = Object.keys(given).find((each) => given[each] !== recorded[each]);
    if (key) throw new Problem(`${flags.answers} differs from the recording ${file} in "${key}".`, RECORD_AGAIN);
  }
  if (flags.tools !== undefined && digest(readToolList(flags.tools)) !== digest(session.catalogue)) {
    throw new Problem(`${flags.tools} differs from the catalogue in the recording ${file}.`, RECORD_AGAIN);
  }
}

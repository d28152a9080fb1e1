import { runHeadless } from "../src/authoring/headless.ts";
import type { LabelledInterview } from "../src/authoring/labelled-interviews.ts";
import { overlapIn } from "../src/evaluate/overlap.ts";
import { specOf } from "../src/interview/draft.ts";
import { answeredInterview } from "../src/interview/interview.ts";
import { blockingQuestions, openQuestions } from "../src/interview/report.ts";
import type { Situation } from "../src/interview/stage.ts";
import type { Model, ModelRequest } from "../src/model/model.ts";
import { readBack } from "../src/readback/readback.ts";
import { figuresIn } from "../src/spec/figures.ts";
import { digest } from "../src/text/digest.ts";
import { Transcript } from "../src/translate/transcript.ts";
import { faultsIn } from "./faults.ts";
import { recordedReply } from "./replay-server.ts";

export type Outcome = "a follow-up" | "the checklist" | "the read-back only" | "no effect";

export interface Damage {
  kind: string;
  words: string[];
  outcome: Outcome;
}

/**
 * Runs an interview once for each single fault in its recorded replies, and says where the author would meet it.
 * A fault changes later requests, which then get the replies that they had before. With `carelessSorter`, the pass
 * that sorts unused words makes a second mistake, and calls all of them chat.
 */
export async function damage(labelled: LabelledInterview, carelessSorter = false): Promise<Damage[]> {
  const good = new Map<string, string>();
  const sound = await run(labelled, (request) => {
    const reply = recordedReply(request) as string;
    // A pass that reads twice is known by its last reading, which is the one that counts.
    if (request.pass !== "leftovers") good.set(roleOf(request), reply);
    return reply;
  });
  const sorted = (request: ModelRequest): string => {
    const stretches = [...request.prompt.matchAll(/⟦(\d+)\|([^⟧]*)⟧/g)];
    const isChat = (words = ""): boolean => carelessSorter || sound.interview.draft.setAside.includes(words);
    return JSON.stringify({ aside: stretches.filter((it) => isChat(it[2])).map((it) => Number(it[1])) });
  };

  const results: Damage[] = [];
  const transcript = new Transcript(labelled.answers);
  for (const [role, reply] of good) {
    for (const fault of faultsIn(JSON.parse(reply), labelled.catalogue)) {
      const words = transcript.quotes(fault.at) ?? [];
      const written = figuresIn(words.join("\n"), labelled.language);
      if (fault.figure === 0) continue;
      const given =
        fault.figure === undefined ? "" : written.includes(Math.abs(fault.figure)) ? " in digits" : " in words";
      const damaged = await run(labelled, (request) => {
        if (request.pass === "leftovers") return sorted(request);
        return roleOf(request) === role ? JSON.stringify(fault.reply) : (good.get(roleOf(request)) as string);
      });
      results.push({ kind: fault.kind + given, words, outcome: outcomeOf(sound, damaged, words) });
    }
  }
  return results;
}

function roleOf({ pass, prompt }: ModelRequest): string {
  return pass === "rules" ? prompt.slice(prompt.lastIndexOf("\n")) : pass;
}

async function run(labelled: LabelledInterview, reply: (request: ModelRequest) => string): Promise<Situation> {
  const model: Model = {
    name: "damaged",
    destination: { host: "replay", local: true },
    complete: async (request) => ({ text: reply(request), usage: { inputTokens: 0, outputTokens: 0 } }),
  };
  const interview = answeredInterview({ ...labelled, timezone: "UTC" });
  return (await runHeadless({ interview, catalogue: labelled.catalogue, model })).situation;
}

/** A question counts only if it quotes the damaged item's words, and was not asked of the sound interview. */
function outcomeOf(sound: Situation, damaged: Situation, words: string[]): Outcome {
  const overlap = overlapIn(damaged.interview.answers);
  const isAsked = (questions: typeof openQuestions): boolean => {
    const before = questions(sound);
    return questions(damaged)
      .filter((open) => !before.some((other) => digest(other) === digest(open)))
      .some((open) => words.some((quote) => overlap(quote, open.said) > 0));
  };
  if (isAsked(blockingQuestions)) return "a follow-up";
  if (isAsked(openQuestions)) return "the checklist";
  const heard = (situation: Situation): string =>
    digest(readBack(specOf(situation)).map((passage) => passage.sentences.map((sentence) => sentence.text)));
  return heard(sound) === heard(damaged) ? "no effect" : "the read-back only";
}
